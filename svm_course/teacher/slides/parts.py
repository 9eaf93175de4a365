"""Take a lesson apart, into the named things that a slide can show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html import escape
from typing import Any

from nbformat import NotebookNode

from svm_course.teacher.slides.markup import MARKDOWN, prose_html, python_html
from svm_course.teacher.slides.syntax import COMMENT, DeckError

KINDS = {
    "bullet_list_open": "list",
    "fence": "code",
    "heading_open": "heading",
    "math_block": "formula",
    "ordered_list_open": "list",
    "table_open": "table",
}
SHOWN = ["formula", "figure", "picture", "table", "list", "paragraph", "code", "output"]
SMALLEST_OUTPUT = 21  # pixels, as code is
LARGEST_OUTPUT = 40
DISPLAY = re.compile(
    r"(?ms)^```.*?^```|^\$\$(?P<tex>.*?)\$\$"
    r"|^(?P<environment>\\begin(?P<which>\{\w+\*?\}).*?\\end(?P=which))"
    r"|^(?P<picture>!\[[^\n]*\))$"
)
PICTURES = re.compile(r"(?:\s*(?:!\[.*\]\(.*\)|<img[^>]*>))+")
FOLD = re.compile(r"(?:\s*(?:</?details>|<summary>(.*?)</summary>))+")
NAME = re.compile(r"<!-- *name: *(.+?) *-->")
OPENING_WORDS = re.compile(r"(?:#+ |\*\*)(.+?)(?:\.?\*\*|$)")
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

    def html(self) -> str:
        if self.kind == "code":
            return python_html(self.source)
        if self.kind == "output":
            size = f"font-size: {output_size(self.source)}px"
            return f'<pre class="output" style="{size}">{escape(self.source)}</pre>'
        if self.kind == "figure":
            return self.source
        html = prose_html(self.source)
        for name, forms in self.attachments.items():
            kind, data = next(iter(forms.items()))
            for address in (name, MARKDOWN.normalizeLink(name)):
                html = html.replace(f"attachment:{address}", data_url(kind, data))
        return html


@dataclass(eq=False)
class Cell:
    place: int  # in its lesson
    is_prose: bool
    tags: list[str]
    parts: list[Part]


def output_size(text: str) -> int:
    """The largest letters, in pixels, in which a result fills at most half a slide."""
    lines = text.split("\n")
    to_fit_width = (
        88 * SMALLEST_OUTPUT // max(1, *map(len, lines))
    )  # 88 columns just fit
    to_fit_height = 230 // len(lines)
    return max(SMALLEST_OUTPUT, min(LARGEST_OUTPUT, to_fit_width, to_fit_height))


def data_url(kind: str, data: str | list[str]) -> str:
    return f"data:{kind};base64,{''.join(data).strip()}"


def set_apart(match: re.Match[str]) -> str:
    """A displayed formula, or a line with just a picture, as a block of its own."""
    if match["picture"]:
        return f"\n{match[0]}\n"
    tex = match["tex"] or match["environment"]
    return f"\n$${tex}$$\n" if tex else match[0]


def markdown_parts(markdown: str) -> Iterator[Part]:
    """Each block, named by a comment before it and by its heading or bold opening."""
    markdown = DISPLAY.sub(set_apart, markdown)
    lines = markdown.split("\n")
    fold = ""
    names: list[str] = []
    for token in MARKDOWN.parse(markdown):
        if token.level > 0 or token.map is None:
            continue
        source = "\n".join(lines[slice(*token.map)]).strip()
        if token.type == "html_block":
            names += NAME.findall(source)
            source = COMMENT.sub("", source).strip()
        if tags := FOLD.fullmatch(source):
            fold = tags[1] or ""
        elif source:
            kind = KINDS.get(token.type, "paragraph")
            if PICTURES.fullmatch(source):
                kind = "picture"
            given = tuple(names)
            if opening := OPENING_WORDS.match(source):
                names.append(opening[1])
            shown = token.content if kind == "code" else source
            yield Part(kind, shown, tuple(names), fold, given=given)
            names = []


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
            printed += output.get("text", data.get("text/plain", ""))
    if printed:
        yield Part("output", printed.rstrip(), names)


def cells_of(page: NotebookNode) -> list[Cell]:
    cells = []
    heading = ""
    section: tuple[str, ...] = ()
    for place, cell in enumerate(page.cells):
        is_prose = cell.cell_type != "code"
        attachments = cell.get("attachments", {})
        former = tuple(cell.metadata.get("former_names", []))
        parts = []
        for part in markdown_parts(cell.source) if is_prose else code_parts(cell):
            if part.kind == "heading":
                heading = part.source.lstrip("# ")
                section = (heading, *part.given)
            if not is_prose:
                part = replace(part, names=(*part.names, *former), given=former)
            parts.append(
                replace(part, heading=heading, section=section, attachments=attachments)
            )
        cells.append(Cell(place, is_prose, cell.metadata.get("tags", []), parts))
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
