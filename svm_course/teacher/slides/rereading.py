"""Tell which typed words may have gone stale.

A deck's record holds the lessons as they were when it was last read: a digest of each
cell, and the symbols of the deck's own lesson.
"""

import re
import unicodedata
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from svm_course.layout import RUBRICS
from svm_course.teacher.markdown import Span, rewritten, spans_in
from svm_course.teacher.slides.deck import Deck
from svm_course.teacher.slides.parts import Cell
from svm_course.teacher.slides.records import (
    our_deck,
    own_record,
    read_record,
    write_record,
)
from svm_course.teacher.slides.syntax import text_of
from svm_course.teacher.units import adapted, text_for_class
from svm_course.teacher.units.unit import Notebook, students_notebook

WORTH_A_SLIDE = ("heading", "formula", "figure", "picture", "table", "list")
TIME = re.compile(r"[\d.,]+ (?:s|ms|µs|times)\b")
GREEK = {
    unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}


def words_of(span: Span) -> str:
    return span.source if span.tag else span.opening.removesuffix("[") + span.words


def digest(cell: Cell) -> str:
    """Of a cell's words, but for links and times, which vary with the unit and run."""
    sources = [part.source for part in cell.parts if part.kind != "figure"]
    if cell.is_prose:
        sources = [rewritten(x, link=words_of, picture=words_of) for x in sources]
    steady = TIME.sub("", " ".join(sources)).split()
    return sha256(" ".join(steady).encode()).hexdigest()[:6]


def symbols(markdown: str) -> set[str]:
    """The Greek letters, however they are written, and the letters of formulas."""
    tex = " ".join(formula.source for formula in spans_in(markdown, "formula"))
    tex = re.sub(r"\\(?:text|begin|end)\{.*?\}", "", tex)
    tex = re.sub(r"\\(?:var)?([a-zA-Z]+)", lambda name: GREEK.get(name[1], " "), tex)
    greek = re.findall("[α-ω]", markdown + tex)
    return {*greek, *re.findall(r"\b[A-Za-z](?![a-z])", tex)}


def present_state(deck: Deck) -> set[str]:
    used = [cell for slide in deck.slides for cell in slide.cells]
    own = [cell for cell in deck.cells if "map" not in cell.tags]
    prose = [part.source for cell in own + used if cell.is_prose for part in cell.parts]
    return set(map(digest, own + used)).union(*map(symbols, prose))


def to_reread(deck: Deck) -> Iterator[str]:
    """A line for each slide with typed words whose cells or symbols have changed."""
    if deck.path is None:
        return
    known = last_reading(deck)
    if not known:
        if any(slide.typed and slide.cells for slide in deck.slides):
            yield f"{deck.path}: all of it, since no reading is recorded yet."
        return
    # The symbols of a lesson that the unit leaves out are absent, but not lost.
    is_whole = not any(slide.lacks for slide in deck.slides)
    gone = known - present_state(deck) if is_whole else set()
    for slide in deck.slides:
        cells = [cell for cell in slide.cells if not is_generated(cell)]
        if lost := ", ".join(sorted(symbols(slide.typed) & gone)):
            yield f'{slide.line}: "{slide.title}" has {lost}, which the lesson lost.'
        elif slide.typed and not known.issuperset(map(digest, cells)):
            yield f'{slide.line}: the lesson has changed under "{slide.title}".'
    for cell in deck.cells[1:]:
        is_used = any(cell in slide.cells for slide in deck.slides)
        if is_used or is_generated(cell) or digest(cell) in known:
            continue
        for part in cell.parts:
            if part.kind in WORTH_A_SLIDE:
                yield (
                    f"{deck.path}: no slide shows the new or changed {part.kind} "
                    f'under "{part.heading}".'
                )


def prose_of(notebook: Notebook) -> str:
    return "\n".join(cell["source"] for cell in notebook["cells"])


def other_texts(deck: Deck) -> Iterator[tuple[Path, str]]:
    """Each other file that the unit really uses, with its text."""
    unit = deck.unit
    for lesson in unit.lessons:
        if lesson != deck.lesson:
            yield lesson.path, prose_of(adapted(lesson, unit))
    for number, path in unit.problem_sets.items():
        yield path, prose_of(students_notebook(path, is_problem_set=True))
        for rubric in sorted(RUBRICS.glob(f"set{number}_*.md")):
            yield rubric, text_of(rubric)
    yield unit.path, "\n".join(f"{each.text}\n{each.rubric}" for each in unit.questions)
    for page in (unit.reference, unit.glossary):
        yield page, text_for_class(page)


def lost_letters(deck: Deck) -> dict[str, list[Path]]:
    """Each Greek letter that a deck's lesson has lost, and the other files with it."""
    # Replacing a letter throughout a copy of a deck replaces it in the record too.
    known = last_reading(deck) | own_record(our_deck(deck.name))
    gone = set(GREEK.values()) & known - present_state(deck)
    if not (deck.lesson and gone):
        return {}
    others = {path: symbols(text) for path, text in other_texts(deck)}
    places = {x: [path for path in others if x in others[path]] for x in sorted(gone)}
    return {letter: paths for letter, paths in places.items() if paths}


def left_behind(deck: Deck) -> Iterator[str]:
    """Where else the class or its marker will meet a letter that a lesson has lost."""
    for letter, paths in lost_letters(deck).items():
        heading = f"{deck.name} has lost {letter}, which is still in:"
        yield "\n  ".join([heading, *map(str, paths)])


def last_reading(deck: Deck) -> set[str]:
    return read_record(deck.path, deck.unit) if deck.path else set()


def is_generated(cell: Cell) -> bool:
    return bool({"map", "navigation"} & set(cell.tags))


def record_reading(deck: Deck) -> Path:
    """Record that a deck agrees with the lessons. Returns the file that says so.

    A lost Greek letter stays on record while a slide or another file has it, so that
    they are listed again.
    """
    assert deck.path
    typed = symbols(" ".join(slide.typed for slide in deck.slides))
    on_slides = last_reading(deck) & typed & set(GREEK.values())
    state = present_state(deck) | on_slides | set(lost_letters(deck))
    return write_record(deck.path, deck.unit, state)
