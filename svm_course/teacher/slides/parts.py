"""Take a lesson apart, into the named things that a slide can show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html import escape
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode

from svm_course.teacher.markdown import (
    Span,
    blocks_in,
    name_in,
    nothing,
    picture_html,
    rewritten,
    spans_in,
    with_inline_links,
)
from svm_course.teacher.slides.macros import definitions_in, only_defines, unseen
from svm_course.teacher.slides.markup import prose_html, python_html
from svm_course.teacher.slides.syntax import DeckError
from svm_course.teacher.units.pictures import attachment_name

SHOWN = ["formula", "figure", "picture", "table", "list", "paragraph", "code", "output"]
SMALLEST_OUTPUT = 21  # pixels, as code is
LARGEST_OUTPUT = 40
FOLD = re.compile(r"(?:\s*(?:</?details>|<summary>(.*?)</summary>))+")
WRAPPERS = {"center", "div", "figure", "p"}  # tags that show nothing of their own
OPENING_COMMENT = re.compile(r"# *(?:(?:Figure|Sliders?): )?(.+)")
DEFINITION = re.compile(r"(?m)^(?:def |class |(?=\w+ = ))(\w+)")


@dataclass(frozen=True)
class Part:
    """One block of Markdown; or a code cell's code, or one of its outputs."""

    kind: str
    source: str  # Markdown, Python, printed text, or a figure's HTML
    names: tuple[str, ...] = ()
    fold: str = ""  # the title of the fold that holds it, such as "Solution"
    heading: str = ""  # the last one before it
    given: tuple[str, ...] = ()  # those of its names that a comment or metadata gives
    section: tuple[str, ...] = ()  # every name of its heading
    attachments: dict[str, Any] = field(default_factory=dict)
    macros: tuple[str, ...] = ()  # those that its lesson has defined before it

    def html(self) -> str:
        if self.kind == "code":
            return python_html(self.source)
        if self.kind == "output":
            size = f"font-size: {output_size(self.source)}px"
            return f'<pre class="output" style="{size}">{escape(self.source)}</pre>'
        if self.kind == "figure":
            return self.source
        macros = self.macros if spans_in(self.source, "formula") else ()
        markdown = rewritten(self.source, picture=self.embedded)
        return unseen(macros) + prose_html(markdown)

    def embedded(self, picture: Span) -> str:
        forms = self.attachments.get(attachment_name(picture))
        if not forms:
            return picture.source
        return picture_html(picture, data_url(*next(iter(forms.items()))))


@dataclass(eq=False)
class Cell:
    place: int  # in its lesson
    is_prose: bool
    tags: list[str]
    parts: list[Part]
    macros: tuple[str, ...] = ()  # those that its lesson has defined by its end


def output_size(text: str) -> int:
    """The largest letters, in pixels, in which a result fills at most half a slide."""
    lines = text.split("\n")
    # In the smallest letters, 88 columns just fit.
    to_fit_width = 88 * SMALLEST_OUTPUT // max(1, *map(len, lines))
    to_fit_height = 230 // len(lines)
    return max(SMALLEST_OUTPUT, min(LARGEST_OUTPUT, to_fit_width, to_fit_height))


def data_url(kind: str, data: str) -> str:
    if data.lstrip().startswith("<"):  # an SVG may be stored as text
        return f"data:{kind},{quote(data)}"
    return f"data:{kind};base64,{data.strip()}"


def shows_nothing(markdown: str) -> bool:
    def unless_wrapper(tag: Span) -> str:
        return "" if tag.tag.lstrip("/") in WRAPPERS else tag.source

    return not rewritten(markdown, tag=unless_wrapper).strip()


def markdown_parts(markdown: str) -> Iterator[Part]:
    """Each block, named by a comment before it and by its heading or bold opening."""
    fold = ""
    given: list[str] = []
    for block in blocks_in(with_inline_links(markdown)):
        source = block.source
        if source.startswith("<"):
            given += filter(None, map(name_in, spans_in(source, "comment")))
            source = rewritten(source, comment=nothing).strip()
        if tags := FOLD.fullmatch(source):
            fold = tags[1] or ""
        elif not shows_nothing(source):
            kind = "macros" if only_defines(source) else block.kind
            names = list(given)
            if kind == "heading":
                names.append(block.content)
            elif source.startswith("**"):
                names.append(source.split("**")[1].removesuffix("."))
            elif kind == "picture":
                source = " ".join(each.source for each in spans_in(source, "picture"))
            shown = block.content if kind == "code" else source
            yield Part(kind, shown, tuple(names), fold, given=tuple(given))
            given = []


def code_parts(cell: NotebookNode) -> Iterator[Part]:
    """Code and outputs, named by the opening comment and by what the code defines."""
    comment = OPENING_COMMENT.match(cell.source)
    names = (*(comment.groups() if comment else ()), *DEFINITION.findall(cell.source))
    yield Part("code", cell.source, names)
    printed = ""
    for output in cell.outputs:
        data = output.get("data", {})
        pictures = [kind for kind in ("image/png", "image/jpeg") if kind in data]
        if html := data.get("text/html") or data.get("image/svg+xml"):
            yield Part("figure", html, names)
        elif pictures:
            source = data_url(pictures[0], data[pictures[0]])
            alt = escape(data.get("text/plain", ""))
            yield Part("figure", f'<img alt="{alt}" src="{source}">', names)
        else:
            if tex := data.get("text/latex"):  # as SymPy and %%latex give
                yield Part("macros" if only_defines(tex) else "formula", tex, names)
            printed += output.get("text", data.get("text/plain", ""))
    if printed:
        yield Part("output", printed.rstrip(), names)


def cells_of(page: NotebookNode) -> list[Cell]:
    cells = []
    heading = ""
    section: tuple[str, ...] = ()
    macros: tuple[str, ...] = ()
    for place, cell in enumerate(page.cells):
        is_prose = cell.cell_type != "code"
        attachments = cell.get("attachments", {})
        former = tuple(cell.metadata.get("former_names", []))
        parts = []
        for part in markdown_parts(cell.source) if is_prose else code_parts(cell):
            if part.kind == "heading":
                heading = part.names[-1]
                section = (heading, *part.given)
            if not is_prose:
                part = replace(part, names=(*part.names, *former), given=former)
            part = replace(part, heading=heading, section=section)
            parts.append(replace(part, attachments=attachments, macros=macros))
            if part.kind not in ("code", "output", "figure"):
                macros += tuple(definitions_in(part.source))
        tags = cell.metadata.get("tags", [])
        cells.append(Cell(place, is_prose, tags, parts, macros))
    return cells


def plain(name: str) -> str:
    """A name as it is compared: capitals and punctuation do not count."""
    return "-".join(re.findall(r"\w+", name.lower()))


def named(cells: list[Cell], kind: str, name: str) -> list[tuple[Cell, Part]]:
    """The parts with this name, or else under this heading. "cell" is any kind.

    A name that was given to a part comes before one that its words or code imply.
    """

    def is_among(names: tuple[str, ...]) -> bool:
        return plain(name) in map(plain, names)

    parts = [(cell, part) for cell in cells for part in cell.parts]
    alike = [(cell, part) for cell, part in parts if kind in (part.kind, "cell")]
    called = [each for each in alike if is_among(each[1].names)]
    headings = [each for each in called if each[1].kind == "heading"]
    given = [each for each in called if is_among(each[1].given)]
    if kind == "cell":
        return list(dict(headings or given or called).items())
    return given or called or [each for each in alike if is_among(each[1].section)]


def find(cells: list[Cell], kind: str, name: str) -> tuple[Cell, Part]:
    """The one part that a deck means, and its cell."""
    found = named(cells, kind, name)
    if len(found) == 1:
        return found[0]
    parts = [part for cell in cells for part in cell.parts]
    alike = [part for part in parts if kind in (part.kind, "cell")]
    names = dict.fromkeys((*part.names, part.heading)[0] for part in alike)
    raise DeckError(
        f'The lesson has {"more than one" if found else "no"} {kind} called "{name}". '
        f"Its names are: {'; '.join(filter(None, names)) or 'none'}. To give a name, "
        "put <!-- name: my-name --> on the line before a block of Markdown, or begin "
        "a code cell with # my-name."
    )


def lines_between(code: str, stretch: str) -> str:
    """For "a ... b": from the line that begins with a to the next with b."""
    first, _, last = stretch.partition(" ... ")
    lines = code.split("\n")

    def place_of(beginning: str, start: int) -> int:
        for index in range(start, len(lines)):
            if lines[index].strip().startswith(beginning):
                return index
        raise DeckError(f"No line of that code begins with {beginning!r}.")

    top = place_of(first, 0)
    return "\n".join(lines[top : place_of(last or first, top) + 1])
