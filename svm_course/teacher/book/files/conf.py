"""Sphinx's settings, by which a notebook means in the book what it does in Jupyter."""

import re
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx

HERE = Path(__file__).parent
WHOLE_DISPLAY = re.compile(r"\s*\\begin\{(align|eqnarray|equation|gather|multline)\*?}")

html_title = (HERE / "title.txt").read_text(encoding="utf-8")
extensions = ["myst_nb", "sphinx-mathjax-offline"]
nb_execution_mode = "off"
nb_render_markdown_format = "myst"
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
html_css_files = ["book.css", "sliders.css", "playground.css"]
html_js_files = ["sliders.js", "zoom.js", "playground.js"]
html_copy_source = html_show_copyright = False
html_show_search_summary = False  # a page opened from a folder may not fetch another


def give_one_title(app: Sphinx, page: nodes.document) -> None:
    """Put all under the first heading, so that the sidebar lists a page once."""
    sections = [node for node in page.children if isinstance(node, nodes.section)]
    if not sections:
        title = nodes.title(text=app.env.docname.replace("_", " "))
        page.insert(0, nodes.section("", title, ids=["title"]))
    for section in sections[1:]:
        page.remove(section)
        sections[0].append(section)


def add_anchors(app: Sphinx, page: nodes.document) -> None:
    """Jupyter's anchor for a heading is its own words, joined by hyphens."""
    for section in page.findall(nodes.section):
        anchor = escape(section[0].astext().replace(" ", "-"))  # docutils does not
        if anchor not in section["ids"]:
            section["ids"].append(anchor)


def leave_displays_alone(app: Sphinx, page: nodes.document) -> None:
    """Sphinx would put `align` inside `split`, which MathJax refuses, and number it."""
    for formula in page.findall(nodes.math_block):
        formula["number"] = None
        if WHOLE_DISPLAY.match(formula.astext()):
            formula["nowrap"] = formula["no-wrap"] = True


def setup(app: Sphinx) -> None:
    app.set_html_assets_policy("always")  # a page may have formulas only within HTML
    for step in [give_one_title, add_anchors, leave_displays_alone]:
        app.connect("doctree-read", step, priority=100)  # before titles are collected
