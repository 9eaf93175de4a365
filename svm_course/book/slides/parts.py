"""Take a cell apart, into the things that a slide can show."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from nbformat import NotebookNode

from svm_course.book.frames import FRAMES
from svm_course.book.guide import Step
from svm_course.book.slides.markup import MARKDOWN, prose_html, python_html

KINDS = {
    "blockquote_open": "paragraph",
    "bullet_list_open": "list",
    "fence": "code",
    "heading_open": "heading",
    "html_block": "tags",
    "math_block": "formula",
    "ordered_list_open": "list",
    "paragraph_open": "paragraph",
    "table_open": "table",
}
SUMMARY = re.compile(r"<summary>(.*?)</summary>")
FRAME = re.compile(rf"{FRAMES}/[0-9a-f]+\.png")


@dataclass(frozen=True)
class Part:
    """One block of a markdown cell; or a code cell's code, or one of its outputs."""

    kind: str  # as a script names it
    source: str  # markdown, Python, printed text, or a figure's HTML
    fold: str = ""  # the title of the fold that holds it, such as "Solution"

    def html(self) -> str:
        if self.kind == "code":
            return python_html(self.source)
        if self.kind == "output":
            return f'<pre class="output">{escape(self.source)}</pre>'
        if self.kind == "figure":
            return self.source
        return prose_html(self.source)


def markdown_parts(markdown: str) -> Iterator[Part]:
    lines = markdown.split("\n")
    fold = ""
    for token in MARKDOWN.parse(markdown):
        if token.level > 0 or token.map is None or token.type not in KINDS:
            continue
        kind = KINDS[token.type]
        source = "\n".join(lines[slice(*token.map)]).strip()
        if kind == "tags":
            summary = SUMMARY.search(source)
            fold = summary[1] if summary else ""
        elif kind == "code":
            yield Part(kind, token.content, fold)
        else:
            yield Part(kind, source, fold)


def with_demonstration(film: str, steps: list[Step]) -> str:
    """A film as seen from the slides' folder, with the teacher's guide's settings."""
    settings = json.dumps([step.settings for step in steps if step.settings])
    moved = FRAME.sub(r"../\g<0>", film)
    return moved.replace("<div ", f'<div data-steps="{escape(settings)}" ', 1)


def code_parts(cell: NotebookNode, steps: list[Step]) -> Iterator[Part]:
    yield Part("code", cell.source)
    printed = ""
    for output in cell.outputs:
        data = output.get("data", {})
        html = data.get("text/html", "")
        if "data-film=" in html:
            yield Part("figure", with_demonstration(html, steps))
        elif html:
            yield Part("figure", html)
        elif "image/png" in data:  # from `plt.show`
            source = f"data:image/png;base64,{data['image/png'].strip()}"
            alt = escape(data.get("text/plain", ""))
            yield Part("figure", f'<img alt="{alt}" src="{source}">')
        else:
            printed += output.get("text", data.get("text/plain", ""))
    if printed:
        yield Part("output", printed.rstrip())


def parts_of(cell: NotebookNode, steps: list[Step]) -> list[Part]:
    """The parts of a cell of the book, in order. `steps` demonstrate its sliders."""
    if cell.cell_type == "code":
        return list(code_parts(cell, steps))
    return list(markdown_parts(cell.source))


def lines_between(code: str, first: str, last: str) -> str:
    """The lines from the first that begins with `first` to the next with `last`."""
    lines = code.split("\n")

    def find(beginning: str, start: int) -> int:
        for index in range(start, len(lines)):
            if lines[index].strip().startswith(beginning):
                return index
        raise LookupError(f"no line of its code begins with {beginning!r}")

    top = find(first, 0)
    return "\n".join(lines[top : find(last, top) + 1])


def pick(parts: list[Part], reference: str) -> Part:
    """The part meant by words such as "formula 2", or "code eta = ... r -=".

    Raises:
        LookupError: The cell has no such part.
    """
    kind, _, detail = reference.partition(" ")
    is_stretch = kind == "code" and detail != "" and not detail.isdecimal()
    position = "1" if is_stretch or not detail else detail
    alike = [part for part in parts if part.kind == kind]
    if not (position.isdecimal() and 1 <= int(position) <= len(alike)):
        raise LookupError(f"the cell has no {reference}")
    part = alike[int(position) - 1]
    if not is_stretch:
        return part
    first, _, last = detail.partition(" ... ")
    return Part(kind, lines_between(part.source, first, last or first))
