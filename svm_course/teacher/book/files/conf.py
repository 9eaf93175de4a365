"""Sphinx's settings for the book."""

import sys
from pathlib import Path

HERE = Path(__file__).parent
sys.path.append(str(HERE))

html_title = (HERE / "title.txt").read_text(encoding="utf-8")
extensions = ["myst_nb", "sphinx-mathjax-offline", "like_jupyter"]
nb_execution_mode = "off"
nb_code_prompt_show = "Show the code"
nb_code_prompt_hide = "Hide the code"

# Read Markdown as Jupyter does, and let pass what it lets pass.
myst_enable_extensions = ["amsmath", "dollarmath", "strikethrough"]
myst_dmath_double_inline = True
myst_all_links_external = True
smartquotes = False
suppress_warnings = [
    "docutils",  # such as a rule just under a heading
    "misc.highlighting_failure",
    "myst.header",
    "myst.strikethrough",
    "mystnb.unknown_mime_type",
]

html_theme = "furo"
html_static_path = ["static"]
html_extra_path = ["extra"]
html_css_files = ["book.css", "panels.css", "sliders.css", "playground.css"]
html_js_files = ["sliders.js", "panels.js", "playground.js"]
html_copy_source = html_show_copyright = False
html_show_search_summary = False  # a page opened from a folder may not fetch another
