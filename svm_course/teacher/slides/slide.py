"""One slide, and its HTML."""

from dataclasses import dataclass, field

from svm_course.teacher.slides.markup import prose_html
from svm_course.teacher.slides.parts import Cell, Part
from svm_course.teacher.slides.syntax import Line


@dataclass(eq=False)
class Slide:
    title: str  # Markdown
    line: Line | None = None  # where it begins in its deck's file
    items: list[tuple[Part, bool]] = field(default_factory=list)  # and if each waits
    notes: list[str] = field(default_factory=list)  # HTML
    cells: list[Cell] = field(default_factory=list)  # that it shows or speaks of
    typed: str = ""  # all the words that do not come from a lesson
    is_cover: bool = False
    lacks: str = ""  # why it is left out, if it is
    former_titles: list[str] = field(default_factory=list)  # by which decks may take it

    def html(self) -> str:
        tag = "h1" if self.is_cover else "h2"
        items = [
            f'<div class="is-{part.kind}{" fragment" * waits}">{part.html()}</div>'
            for part, waits in self.items
        ]
        return (
            f"<section>\n<{tag}>{prose_html(self.title, is_title=True)}</{tag}>\n"
            f'<div class="body">{"".join(items)}</div>\n'
            f'<aside class="notes">{"".join(self.notes)}</aside>\n'
            "</section>"
        )
