"""Follow the cells' scripts through a lesson, and give the prose to the speaker."""

from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from svm_course.book import guide
from svm_course.book.errors import BookError
from svm_course.book.slides.markup import MARKDOWN
from svm_course.book.slides.parts import Part, parts_of, pick
from svm_course.book.slides.script import script_of

OPENING = ""  # the section that comes before the first heading


@dataclass
class Slide:
    title: str  # markdown
    section: str  # the lesson's heading above it
    items: list[str] = field(default_factory=list)  # HTML
    notes: list[str] = field(default_factory=list)  # HTML
    is_cover: bool = False

    def add(self, part: Part, waits: bool = False) -> None:
        """Show a part: at once, or at the next press of a key."""
        classes = f"is-{part.kind} fragment" if waits else f"is-{part.kind}"
        self.items.append(f'<div class="{classes}">{part.html()}</div>')


def notes_from(parts: list[Part]) -> list[str]:
    """A markdown cell's words, with the title of each fold before its contents."""
    notes = []
    fold = ""
    for part in parts:
        if part.fold not in (fold, ""):
            notes.append(f"<h4>{part.fold}</h4>")
        fold = part.fold
        if part.kind != "heading":
            notes.append(part.html())
    return notes


class Deck:
    """The slides of one notebook, as the book shows it."""

    def __init__(self, path: Path, cells: list[NotebookNode]) -> None:
        self.name = path.stem
        self.number = path.name[:2]
        self.slides = [Slide(self.name, OPENING, is_cover=True)]
        self.section = OPENING
        self.heading = self.name  # the latest, of any level
        self.waiting_notes: list[str] = []  # for the next slide that is added to
        self.follows_a_result = False
        self.steps = guide.demonstration(self.number)
        for cell in cells:
            try:
                self.read(cell)
            except LookupError as error:
                first_line = cell.source.partition("\n")[0][:60]
                raise BookError(
                    f'In {path.name}, the metadata "slide" does not fit the cell that '
                    f"begins {first_line!r}: {error}. Mend it, or delete it to get "
                    "the usual slides."
                ) from error
        self.slides[-1].notes += self.waiting_notes
        self.add_from_guide()

    @property
    def cover(self) -> Slide:
        return self.slides[0]

    def read(self, cell: NotebookNode) -> None:
        """Add what one cell shows and says."""
        parts = parts_of(cell, self.steps)
        notes = notes_from(parts) if cell.cell_type == "markdown" else []
        headings = [part.source for part in parts if part.kind == "heading"]
        script = script_of(cell, parts, self.heading)
        for heading in headings:
            self.enter(heading, parts)

        touched = self.follow(script, parts)
        is_opening = self.section == OPENING and not touched
        is_comment = self.follows_a_result and not (touched or headings)
        if is_opening or is_comment:
            self.slides[-1].notes += notes
        elif touched:
            touched[0].notes += self.waiting_notes
            self.waiting_notes = []
            for slide in touched:
                slide.notes += notes
        else:
            self.waiting_notes += notes
        if cell.cell_type == "code" or not is_comment:
            self.follows_a_result = bool(touched) and cell.cell_type == "code"

    def enter(self, heading: str, parts: list[Part]) -> None:
        """Pass a heading. The lesson's own goes on the cover, with its question."""
        marks, _, self.heading = heading.partition(" ")
        if marks == "#":
            self.cover.title = self.heading
            questions = [part for part in parts if part.source.startswith("**")]
            for question in questions[:1]:
                self.cover.add(question)
        elif marks == "##":
            self.section = self.heading
            self.slides[-1].notes += self.waiting_notes
            self.waiting_notes = []

    def follow(self, script: list[str], parts: list[Part]) -> list[Slide]:
        """Carry out a script, and return the slides that it made or added to."""
        touched: list[Slide] = []
        for line in script:
            words = line.removeprefix("+ ")
            waits = words != line
            if line.startswith("# "):
                self.slides.append(Slide(line.removeprefix("# "), self.section))
            elif words.startswith("@"):
                self.slides[-1].add(pick(parts, words.removeprefix("@")), waits)
            else:
                self.slides[-1].add(Part("paragraph", words), waits)
            if not touched or touched[-1] is not self.slides[-1]:
                touched.append(self.slides[-1])
        return touched

    def add_from_guide(self) -> None:
        """Add the teacher's guide's advice to the cover, and its exit questions."""
        self.cover.notes += map(MARKDOWN.render, guide.advice(self.number))
        questions = guide.exit_questions(self.number)
        for place, (question, answer) in enumerate(questions, start=1):
            slide = Slide("Exit question", section=f"Exit question {place}")
            slide.notes.append(MARKDOWN.render(answer))
            slide.add(Part("paragraph", question))
            slide.add(Part("answer", answer), waits=True)
            self.slides.append(slide)
