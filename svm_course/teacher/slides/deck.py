"""Carry out the lines of a deck, and so make its slides."""

import re
from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from svm_course.layout import NOTEBOOKS, notebooks
from svm_course.teacher.book.errors import BookError
from svm_course.teacher.markdown import nothing, rewritten
from svm_course.teacher.slides.demonstration import (
    check_sliders,
    settings_in,
    with_step,
)
from svm_course.teacher.slides.markup import prose_html
from svm_course.teacher.slides.notes import add_all_prose, add_own_prose
from svm_course.teacher.slides.parts import (
    SHOWN,
    Cell,
    Part,
    cells_of,
    find,
    lines_between,
    markdown_parts,
    plain,
)
from svm_course.teacher.slides.records import is_ours
from svm_course.teacher.slides.slide import Slide
from svm_course.teacher.slides.syntax import (
    DeckError,
    Line,
    is_called,
    lesson_and_name,
    lines_of,
)
from svm_course.teacher.slides.usual import Entry, map_entries, usual_entries
from svm_course.teacher.units import Lesson, Unit, byline
from svm_course.teacher.units.pictures import attach_pictures

TAKING = [*SHOWN, "notes", "slides", "usual"]  # the commands that name part of a lesson
ON_NOTE = (
    'what follows "Note:" goes to the speaker. Write "Notes:" if that is right, '
    'or "**Note:**" to show it to the class.'
)


class LessonLeftOut(Exception):
    """A deck names one of the course's lessons, which the unit does not have."""


class Deck:
    """The slides of a lesson, or of a file that belongs to none."""

    def __init__(
        self, source: Lesson | Path, unit: Unit, lessons: dict[Lesson, list[Cell]]
    ) -> None:
        self.unit = unit
        self.lesson = source if isinstance(source, Lesson) else None
        self.path = source.deck if isinstance(source, Lesson) else source
        self.name = source.name if isinstance(source, Lesson) else source.stem
        self.lessons = lessons
        self.cells = lessons[self.lesson] if self.lesson else []
        title = self.lesson.title if self.lesson else ""
        self.slides = [Slide(title, is_cover=True)]
        self.earlier: dict[Lesson | None, Deck] = {}
        self.is_in_notes = False
        self.places_notes = False  # whether it says where the lesson's prose goes
        self.notices: list[str] = []
        self.hidden: list[Slide] = []
        self.minute = 0.0
        self.clock: list[str] = []  # the note that slides get under `@minutes`

    @property
    def title(self) -> str:
        return self.slides[0].title or self.name

    @property
    def macros(self) -> list[str]:
        """The unit's definitions, for words that the deck types. Its lesson's win."""
        lessons = [*self.lessons.values(), self.cells]
        return [tex for cells in lessons if cells for tex in cells[-1].macros]

    def make(self, earlier: list["Deck"]) -> None:
        """Make the slides. `@slides` can take them from the `earlier` decks."""
        self.earlier = {deck.lesson: deck for deck in earlier}
        cover = self.slides[0]
        opening = [part for cell in self.cells[:1] for part in cell.parts]
        questions = [part for part in opening if part.source.startswith("**")]
        cover.items += [(question, False) for question in questions[:1]]
        if self.path:
            cover.line = Line(self.path, 1, "", "")
            for line in lines_of(self.path):
                with line.blamed():
                    self.follow(line)
        else:
            for cell in self.cells:
                self.enter(usual_entries(cell), cell)
        for slide in self.hidden:
            slide.lacks = "it is marked as hidden"
        cover.items.append((Part("byline", byline(self.unit)), False))
        if self.places_notes:
            add_own_prose(self.slides, self.cells)
        else:
            add_all_prose(self.slides, self.cells)

    def follow(self, line: Line) -> None:
        commands = dict.fromkeys(SHOWN, self.take_part) | {
            "answer": self.add_answer,
            "map": self.take_map,
            "minutes": self.add_minutes,
            "notes": self.take_notes,
            "prints": self.add_note,
            "show": self.set_sliders,
            "slides": self.take_slides,
            "stops": self.set_sliders,
            "usual": self.take_usual,
            "was": self.add_former_title,
        }
        marks = {
            "": self.add_markdown,
            "#": self.add_title,
            "title:": self.name_cover,
            "notes:": self.open_notes,
            "end of notes": self.close_notes,
            "hidden:": lambda line: self.hidden.append(self.slides[-1]),
        }
        if line.command not in commands | marks:
            raise DeckError(
                f"@{line.command} means nothing. There are: @{', @'.join(commands)}. "
                "To begin a line with @ itself, write \\@."
            )
        try:
            (commands | marks)[line.command](line)
        except LessonLeftOut as lesson:
            self.leave_out(line, f"the unit has no lesson {lesson}")
        except DeckError:
            if not self.asks_of_own_version(line):
                raise
            self.leave_out(line, f'your version of the lesson lacks "{line.text}"')

    def leave_out(self, line: Line, reason: str) -> None:
        if line.command in ("slides", "usual"):
            self.begin(Slide("", line))
        self.slides[-1].lacks = reason

    def asks_of_own_version(self, line: Line) -> bool:
        """Whether a deck of ours takes from a teacher's lesson, which may be older."""
        if not is_ours(line.path) or line.command not in TAKING:
            return False
        lesson, _ = self.source_of(line)
        has_own_deck = lesson.deck is not None and not is_ours(lesson.deck)
        return lesson.path.parent != NOTEBOOKS or has_own_deck

    def begin(self, slide: Slide) -> None:
        slide.notes = [*self.clock, *slide.notes]
        self.slides.append(slide)
        self.is_in_notes = False

    def show(self, part: Part, waits: bool) -> None:
        if self.is_in_notes:
            self.slides[-1].notes.append(part.html())
        else:
            self.slides[-1].items.append((part, waits))

    def enter(
        self, entries: Iterable[Entry], cell: Cell, line: Line | None = None
    ) -> None:
        for entry in entries:
            if isinstance(entry, str):
                self.begin(Slide(entry, line))
            else:
                self.show(*entry)
                self.slides[-1].cells.append(cell)

    def source_of(self, line: Line) -> tuple[Lesson, str]:
        """The lesson that a line takes from, and the rest of the line."""
        called, name = lesson_and_name(line.text)
        if self.lesson and not called:
            return self.lesson, name
        for lesson in self.lessons:
            if is_called(lesson, called):
                return lesson, name
        if any(is_called(Lesson(path, ""), called) for path in notebooks()):
            raise LessonLeftOut(called)
        numbers = ", ".join(lesson.number for lesson in self.lessons)
        raise DeckError(
            f"Name a lesson first, as in @{line.command} 01/{name}. "
            f"The unit has {numbers}."
        )

    def add_title(self, line: Line) -> None:
        """Begin a slide. The cover takes the first title, if it has that or none."""
        last = self.slides[-1]
        if len(self.slides) == 1 and not last.title:
            last.title = line.text
        elif len(self.slides) > 1 and not (last.title or last.items or last.lacks):
            last.title = last.typed = line.text  # a heading straight after ---
        elif len(self.slides) > 1 or plain(line.text) != plain(last.title):
            self.begin(Slide(line.text, line, typed=line.text))

    def name_cover(self, line: Line) -> None:
        self.slides[0].title = self.slides[0].title or line.text

    def add_former_title(self, line: Line) -> None:
        self.slides[-1].former_titles.append(line.text)

    def open_notes(self, line: Line) -> None:
        self.is_in_notes = True
        if line.text.lower() == "note:":  # it may be meant for the class
            self.notices.append(f"{line}: {ON_NOTE}")

    def close_notes(self, line: Line) -> None:
        self.is_in_notes = False

    def add_markdown(self, line: Line) -> None:
        self.slides[-1].typed += rewritten(line.text, comment=nothing).rstrip()
        for place, part in enumerate(markdown_parts(line.text)):
            above = line.text.partition(part.source.partition("\n")[0])[0]
            with replace(line, number=line.number + above.count("\n")).blamed():
                self.show(with_pictures(part, line.path), line.waits and place == 0)

    def add_answer(self, line: Line) -> None:
        self.show(Part("answer", line.text), waits=True)
        self.add_note(line)

    def add_note(self, line: Line) -> None:
        self.slides[-1].notes.append(prose_html(line.text))
        self.slides[-1].typed += f"\n{line.text}"

    def add_minutes(self, line: Line) -> None:
        minutes = re.fullmatch(r"(\d+(?:\.\d+)?)(?::(.*))?", line.text)
        if not minutes:
            raise DeckError("Write, for example, @minutes 10: any remarks")
        start = self.minute
        self.minute += float(minutes[1])
        span = f"**Minutes {start:g} to {self.minute:g}.**"
        self.clock = [prose_html(span + (minutes[2] or ""))]

    def take_part(self, line: Line) -> None:
        lesson, name = self.source_of(line)
        stretch = ""
        if line.command == "code":
            name, _, stretch = name.partition(": ")
        cell, part = find(self.lessons[lesson], line.command, name)
        if stretch:
            try:
                part = replace(part, source=lines_between(part.source, stretch))
            except DeckError as fault:  # the lesson's code may have been corrected
                self.notices.append(f"{line}: {fault} The whole cell is shown.")
        self.enter([(part, line.waits)], cell)

    def take_notes(self, line: Line) -> None:
        self.places_notes = True
        lesson, name = self.source_of(line)
        try:
            self.slides[-1].cells.append(find(self.lessons[lesson], "cell", name)[0])
        except DeckError:
            if not self.asks_of_own_version(line):  # a slide can do without its notes
                raise

    def take_usual(self, line: Line) -> None:
        lesson, stretch = self.source_of(line)
        cells = self.lessons[lesson]
        ends = [find(cells, "cell", name)[0] for name in stretch.split(" ... ")]
        chosen = cells[ends[0].place : ends[-1].place + 1]
        if not any(map(usual_entries, chosen)):
            raise DeckError("That gives no slide. Write one, under a heading.")
        for cell in chosen:
            self.enter(usual_entries(cell), cell, line)

    def take_map(self, line: Line) -> None:
        for cells in self.lessons.values():
            for cell in (cell for cell in cells if "map" in cell.tags):
                self.enter(map_entries(cell), cell, line)

    def take_slides(self, line: Line) -> None:
        lesson, stretch = self.source_of(line)
        if lesson not in self.earlier:
            raise DeckError("A lesson's deck takes slides only from earlier lessons.")
        for slide in slides_between(self.earlier[lesson].slides, stretch):
            self.begin(replace(slide, items=copy(slide.items), cells=[], typed=""))
            self.slides[-1].line = line

    def set_sliders(self, line: Line) -> None:
        slide = self.slides[-1]
        if slide.lacks:
            return
        figures = [item for item in slide.items if item[0].kind == "figure"]
        if not (figures and slide.cells):
            raise DeckError(f"@{line.command} must follow a @figure, on its slide.")
        figure, waits = figures[-1]
        settings = settings_in(line.text)
        code = [cell for cell in slide.cells if not cell.is_prose]
        check_sliders(code[-1], settings)
        if line.command == "show":
            place = slide.items.index(figures[-1])
            slide.items[place] = (with_step(figure, settings), waits)
            self.add_note(line)


def with_pictures(part: Part, deck: Path) -> Part:
    """Some typed Markdown, with the pictures that it takes from beside its deck."""
    if part.kind == "code":
        return part
    cell: dict[str, Any] = {"source": part.source, "attachments": {}}
    attach_pictures(cell, deck)
    return replace(part, **cell)


def places_of(slides: list[Slide], title: str) -> list[int]:
    """Where the slides are that have this title, or once had it."""
    return [
        place
        for place, slide in enumerate(slides)
        if plain(title) in map(plain, [slide.title, *slide.former_titles])
    ]


def slides_between(slides: list[Slide], stretch: str) -> list[Slide]:
    """For "A ... B": from the slide called A to the next called B. For "", all."""
    if not stretch:
        return slides
    ends = stretch.split(" ... ")
    firsts = places_of(slides, ends[0])
    lasts = [at for at in places_of(slides, ends[-1]) if firsts and at >= firsts[0]]
    if len(firsts) != 1 or not lasts:
        raise DeckError(
            f'"{stretch}" must begin with a title that just one slide has, and may '
            f"end with a later one. They are: {'; '.join(s.title for s in slides)}."
        )
    return slides[firsts[0] : lasts[0] + 1]


def decks_of(unit: Unit, pages: dict[Lesson, NotebookNode]) -> list[Deck]:
    """A deck for each lesson, and then the unit's others."""
    lessons = {lesson: cells_of(page) for lesson, page in pages.items()}
    sources: list[Lesson | Path] = [*lessons, *unit.decks]
    decks: list[Deck] = []
    for source in sources:
        deck = Deck(source, unit, lessons)
        if deck.name.lower() in ["index", *(each.name.lower() for each in decks)]:
            raise BookError(f"The name of {deck.path} is taken. Give it another.")
        deck.make(decks)
        decks.append(deck)
    return decks
