"""Markdown, mathematics and Python as HTML."""

import re
from textwrap import dedent

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from svm_course.teacher.markdown import Span, formula_html, nothing, rewritten, spans_in

COLOURS = HtmlFormatter(style="xcode").get_style_defs(".highlight")
RENDERER = MarkdownIt().enable(["table", "strikethrough"])
# A formula's number, between two characters for private use, and any stop after it.
SET_ASIDE = re.compile(r"\ue000(\d+)\ue001([.,;:?)]*)")


def prose_html(markdown: str, is_title: bool = False) -> str:
    """Markdown as HTML, with no link to a file and no stop parted from its formula."""
    formulas: list[Span] = []

    def set_aside(formula: Span) -> str:
        formulas.append(formula)
        return f"\ue000{len(formulas) - 1}\ue001"

    def put_back(place: re.Match[str]) -> str:
        formula = formulas[int(place[1])]
        html = formula_html(formula) + place[2]
        is_joined = place[2] and not formula.is_display
        return f'<span class="unbroken">{html}</span>' if is_joined else html

    def link_or_words(link: Span) -> str:
        is_on_web = link.address.startswith(("http:", "https:", "mailto:"))
        return link.source if is_on_web else link.unlinked()

    text = rewritten(markdown, formula=set_aside, link=link_or_words, comment=nothing)
    html = RENDERER.renderInline(text) if is_title else RENDERER.render(text)
    if spans_in(text, "tag"):  # one that is left unpaired would close the whole deck
        html = str(BeautifulSoup(html, "html.parser"))
    return SET_ASIDE.sub(put_back, html)


def python_html(code: str) -> str:
    """Some lines of Python, in colour."""
    return highlight(dedent(code), PythonLexer(), HtmlFormatter())
