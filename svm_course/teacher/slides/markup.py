"""Markdown, mathematics and Python as HTML."""

import re
from html import escape
from textwrap import dedent
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

COLOURS = HtmlFormatter(style="xcode").get_style_defs(".highlight")
FORMULA_AND_STOP = re.compile(r'<span class="math inline">[^<]*</span>[.,;:?)]+')
LINK_TO_FILE = re.compile(r'(?s)<a href="(?!https?:|mailto:)[^>]*>(.*?)</a>')


def for_mathjax(tex: str, options: dict[str, Any]) -> str:
    """A formula between the marks that MathJax looks for."""
    if options["display_mode"]:
        return rf"\[{escape(tex)}\]"
    return rf"\({escape(tex)}\)"


MARKDOWN = MarkdownIt().enable("table")
MARKDOWN.use(dollarmath_plugin, renderer=for_mathjax, double_inline=True)


def prose_html(markdown: str) -> str:
    """Markdown as HTML, with no link to a file and no stop parted from its formula."""
    html = LINK_TO_FILE.sub(r"\1", MARKDOWN.render(markdown))
    return FORMULA_AND_STOP.sub(r'<span class="unbroken">\g<0></span>', html)


def python_html(code: str) -> str:
    """Some lines of Python, in colour."""
    return highlight(dedent(code), PythonLexer(), HtmlFormatter())
