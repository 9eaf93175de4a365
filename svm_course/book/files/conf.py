"""Sphinx's settings for the book."""

project = html_title = "SVMs as an optimisation problem"
extensions = ["myst_nb", "sphinx-mathjax-offline"]
nb_execution_mode = "off"
nb_code_prompt_show = "Show the code"
nb_code_prompt_hide = "Hide the code"
myst_enable_extensions = ["dollarmath"]
html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["book.css", "sliders.css", "playground.css"]
html_js_files = ["sliders.js", "playground.js"]
html_copy_source = html_show_copyright = False
html_show_search_summary = False  # a page opened from a folder may not fetch another
