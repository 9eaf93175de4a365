"""Read notebooks and their Markdown, for the handout, the book and the slides.

`spans_in` finds the links, pictures, formulas, comments, code and HTML tags of a text,
and `rewritten` changes them and nothing else. `blocks_in` cuts a text into blocks.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from html import escape
from html.parser import HTMLParser
from itertools import accumulate
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

PARSER = MarkdownIt(options_update={"inline_definitions": True}).enable("table")

# Jupyter sets formulas aside before it reads any Markdown. One that is left open does
# not reach past a heading or a rule. A comment that is left open hides all the rest.
DISPLAY = re.compile(
    r"(?s)(?:\$\$|\\begin(?P<name>\{\w+\*?\}))(?:(?!\n#+ |\n---+\n).)+?"
    r"(?(name)\\end(?P=name)|\$\$)"
)
FORMULA = re.compile(r"(?s)\$(?:\\.|[^$\\])+\$|\\(?:eq)?ref\{[^{}]*\}")
COMMENT = re.compile(r"""(?s)<!--.*?(?:-->|\Z)|\[[^]\n]*\]: *(?:#|<>) +[("'][^\n]*""")
# People type a file's name with its spaces, which CommonMark does not allow.
SPACED_NAME = re.compile(r'\([^()"\n]+\.\w+\)')

KINDS = {
    "bullet_list_open": "list",
    "fence": "code",
    "heading_open": "heading",
    "ordered_list_open": "list",
    "table_open": "table",
}
ADDRESSES = {"a": ("link", "href"), "img": ("picture", "src")}  # by HTML tag


def read_notebook(path: Path) -> dict[str, Any]:
    """A notebook in today's format, with each text as one string."""
    from nbformat import convert, reader  # slow to import, and `mark` seldom needs it

    # `nbformat.read` would give a random id to each cell that has none.
    notebook = convert(reader.reads(path.read_text(encoding="utf-8-sig")), 4)
    for cell in notebook.cells:
        cell.source = cell.source.replace("\r\n", "\n")
    return notebook


@dataclass(frozen=True)
class Span:
    """A link, picture, formula, comment, piece of code, or other HTML tag."""

    kind: str
    start: int
    opening: str  # all of it, unless it is a link or picture in Markdown
    words: str = ""  # what stands between the brackets of those
    closing: str = ""
    inside: tuple["Span", ...] = ()  # the spans of a link's words
    tag: str = ""  # if it is HTML: "img" or "/span", say
    attributes: dict[str, Any] = field(default_factory=dict)
    is_in_html: bool = False  # in a block of HTML, where Markdown means nothing

    @property
    def source(self) -> str:
        return self.opening + self.words + self.closing

    @property
    def end(self) -> int:
        return self.start + len(self.source)

    @property
    def address(self) -> str:
        """Where a link or a picture leads."""
        return self.attributes["href" if self.kind == "link" else "src"]

    @property
    def path(self) -> str:
        """The file that it leads to. Nothing, for the web or a place on this page."""
        if re.match(r"[a-zA-Z]{2,}:|//", self.address):
            return ""
        return unquote(self.address.partition("#")[0].partition("?")[0])

    @property
    def anchor(self) -> str:
        return "".join(self.address.partition("#")[1:])

    @property
    def is_display(self) -> bool:
        return self.kind == "formula" and bool(DISPLAY.fullmatch(self.source))

    def leading_to(self, address: str) -> str:
        """This link or picture, with another address."""
        if self.tag:
            attributes = self.attributes | {ADDRESSES[self.tag][1]: address}
            pairs = [f'{name}="{escape(x or "")}"' for name, x in attributes.items()]
            return f"<{self.tag} {' '.join(pairs)}>"
        title = self.attributes.get("title")
        ending = f' "{escape(title)}"' if title else ""
        address = address.replace("(", "%28").replace(")", "%29")
        return f"{self.opening}{self.words}]({address}{ending})"

    def unlinked(self) -> str:
        """A link's plain words. In HTML they follow the tag, which is left empty."""
        return "<a>" if self.tag else self.words


class Tag(HTMLParser):
    """The name and attributes of one HTML tag."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.name = ""
        self.attributes: dict[str, Any] = {}
        self.feed(source)

    def handle_startendtag(self, tag: str, attrs: list) -> None:
        self.name = tag
        self.attributes = dict(attrs)

    handle_starttag = handle_startendtag

    def handle_endtag(self, tag: str) -> None:
        self.name = f"/{tag}"


def html_span(source: str, start: int) -> Span:
    tag = Tag(source)
    kind, attribute = ADDRESSES.get(tag.name, ("tag", ""))
    if not tag.attributes.get(attribute):
        kind = "tag"
    return Span(kind, start, source, tag=tag.name, attributes=tag.attributes)


def link_at(state: StateInline, start: int, end: int) -> Span | None:
    """The link or picture that begins here. The parser took it to reach to `end`."""
    text = state.src
    opening = "![" if text[start] == "!" else "["
    bracket = parseLinkLabel(state, start + len(opening) - 1)
    if bracket < 0:
        return None
    words = text[start + len(opening) : bracket]
    closing = valid = text[bracket:end]
    if end <= bracket and (name := SPACED_NAME.match(text, bracket + 1)):
        closing = f"]{name[0]}"
        valid = f"](<{name[0][1:-1]}>)"
    (line,) = PARSER.parseInline(opening + words + valid, state.env)
    token = (line.children or [line])[0]
    if token.type == "image":
        return Span("picture", start, opening, words, closing, attributes=token.attrs)
    if token.type == "link_open":
        inside = tuple(scan(words, 0, len(words), state.env))
        return Span("link", start, opening, words, closing, inside, "", token.attrs)
    return None


def span_at(state: StateInline, text: str) -> Span | None:
    """What begins at the parser's place, which moves on. `text` may go on further."""
    start = state.pos
    PARSER.inline.skipToken(state)
    source = state.src[start : state.pos]
    if comment := COMMENT.match(text, start):
        return Span("comment", start, comment[0])
    if formula := DISPLAY.match(text, start) or FORMULA.match(state.src, start):
        return Span("formula", start, formula[0])
    if source.startswith("`") and source.strip("`"):
        return Span("code", start, source)
    if source.startswith("<") and source.endswith(">"):
        return html_span(source, start)
    if state.src.startswith(("[", "!["), start):
        return link_at(state, start, state.pos)
    return None


def scan(text: str, start: int, end: int, env: Any) -> Iterator[Span]:
    """The spans that begin within one block. `env` has the text's link definitions."""
    state = StateInline(text[:end], PARSER, env, [])
    state.pos = start
    while state.pos < end:
        if span := span_at(state, text):
            state.pos = span.end
            yield span


def tokens_of(text: str, env: Any) -> Iterator[tuple[Token, int, int]]:
    """Each token of a block, with the places at which its lines begin and end."""
    tokens: list[Token] = []
    PARSER.block.parse(text, PARSER, env, tokens)
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    for token in tokens:
        if token.map:
            yield token, starts[token.map[0]], min(starts[token.map[1]], len(text))


@lru_cache(maxsize=4096)
def outer_spans(text: str) -> tuple[Span, ...]:
    env: dict[str, Any] = {}
    spans: list[Span] = []
    done = 0
    for token, start, end in tokens_of(text, env):
        start = max(start, done)
        if token.nesting or start >= end:
            continue
        if token.type in ("fence", "code_block"):
            spans.append(Span("code", start, text[start:end]))
        elif token.type != "definition" or COMMENT.match(text, start):
            found = scan(text, start, end, env)
            spans += [replace(x, is_in_html=token.type == "html_block") for x in found]
        done = max(end, spans[-1].end if spans else 0)
    return tuple(spans)


def spans_in(text: str, kind: str) -> list[Span]:
    """The spans of one kind, in order."""
    spans = [each for span in outer_spans(text) for each in (span, *span.inside)]
    return [span for span in spans if span.kind == kind]


def rewritten(text: str, **changes: Callable[[Span], str]) -> str:
    """The text, in which each span of a kind that is named has been changed."""

    def joined(text: str, spans: Sequence[Span]) -> str:
        pieces = []
        done = 0
        for span in spans:
            new = replace(span, words=joined(span.words, span.inside))
            change = changes.get(span.kind)
            pieces += [text[done : span.start], change(new) if change else new.source]
            done = span.end
        return "".join(pieces) + text[done:]

    return joined(text, outer_spans(text))


def nothing(span: Span) -> str:
    """The change that removes a span."""
    return ""


def formula_html(formula: Span) -> str:
    """A formula between the marks that MathJax looks for."""
    is_in_dollars = formula.source.startswith("$")
    marks = 2 if formula.is_display else 1
    tex = formula.source[marks:-marks] if is_in_dollars else formula.source
    if tex.count("\n>") == tex.count("\n"):  # it is within a quotation
        tex = tex.replace("\n>", "\n")
    if formula.is_display:
        return rf'<span class="math block">\[{escape(tex.strip())}\]</span>'
    return rf'<span class="math inline">\({escape(tex)}\)</span>'


def picture_html(picture: Span, address: str) -> str:
    """A picture as HTML, since Markdown refuses an SVG's data as an address."""
    attributes = picture.attributes if picture.tag else {"alt": picture.words}
    return replace(picture, tag="img", attributes=attributes).leading_to(address)


def name_in(comment: Span) -> str:
    """The name that <!-- name: my-name --> gives to a block, for the slides."""
    name = re.fullmatch(r"<!-- *name: *(.+?) *-->", comment.source)
    return name[1] if name else ""


def without_comments(text: str) -> str:
    """The text without a teacher's comments, which no page shows. Names stay."""
    return rewritten(text, comment=lambda span: span.source if name_in(span) else "")


def with_inline_links(text: str) -> str:
    """Write out each [words][label], so that a piece of the text can stand alone."""

    def inline(span: Span) -> str:
        is_inline = span.tag or span.closing.endswith(")")
        return span.source if is_inline else span.leading_to(span.address)

    return rewritten(text, link=inline, picture=inline)


@dataclass(frozen=True)
class Block:
    """A heading, paragraph, list, table, formula, picture or piece of code."""

    kind: str
    source: str
    content: str = ""  # the words of a heading, or the code within a fence


def is_only_pictures(text: str) -> bool:
    rest = rewritten(text, picture=nothing, tag=nothing, comment=nothing)
    return bool(spans_in(text, "picture")) and not rest.strip()


def plain_blocks(text: str) -> Iterator[Block]:
    """The blocks that CommonMark finds in a text."""
    # Lines of a formula may look like a list or a heading.
    masked = rewritten(text, formula=lambda span: re.sub(".", "x", span.source))
    for token, first, last in tokens_of(masked, {}):
        source = text[first:last].strip()
        if token.level > 0 or token.type == "definition":
            continue
        kind = KINDS.get(token.type, "paragraph")
        content = token.content if kind == "code" else ""
        if kind == "heading":
            content = PARSER.parse(source)[1].content
        if kind == "paragraph" and is_only_pictures(source):
            kind = "picture"
        yield Block(kind, source, content)


def blocks_in(text: str) -> Iterator[Block]:
    """A display that begins a line, or a line of pictures, needs no blank line."""
    done = 0
    for span in outer_spans(text):
        if span.start < done or text[span.start - 1 : span.start] not in ("", "\n"):
            continue
        rest_of_line = text[span.end :].partition("\n")[0]
        if span.is_display:
            block = Block("formula", span.source)
        elif span.kind == "picture" and is_only_pictures(span.source + rest_of_line):
            block = Block("picture", span.source + rest_of_line)
        else:
            continue
        yield from plain_blocks(text[done : span.start])
        yield block
        done = span.start + len(block.source)
    yield from plain_blocks(text[done:])


def title_of(texts: Iterable[str]) -> str:
    """The words of the first heading in these texts, if there is one."""
    blocks = (block for text in texts for block in blocks_in(text))
    return next((block.content for block in blocks if block.kind == "heading"), "")


def items_in(text: str) -> list[str]:
    """The items of a list, each with its bullet."""
    tokens = tokens_of(text, {})
    return [
        text[start:end].rstrip() for token, start, end in tokens if token.level == 1
    ]


def rows_in(text: str) -> list[list[str]]:
    """The cells of each row of a text's tables."""
    rows: list[list[str]] = []
    tokens = PARSER.parse(text)
    for place, token in enumerate(tokens):
        if token.type == "tr_open":
            rows.append([])
        elif token.type in ("th_open", "td_open"):
            rows[-1].append(tokens[place + 1].content)
    return rows
