"""Tell which typed words may have gone stale.

A comment at the end of a deck records the lessons as they were when it was last read:
a digest of each cell, and the symbols of the deck's own lesson.
"""

import re
import unicodedata
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from textwrap import fill

from svm_course.book.slides.deck import Deck
from svm_course.book.slides.parts import Cell
from svm_course.book.slides.syntax import text_of
from svm_course.layout import NOTEBOOKS, ROOT, TEACHING, problem_set
from svm_course.units.unit import Unit, read_notebook

RECORD = re.compile(r"(?s)\n*<!-- Kept by the command `reread`:(.*?)-->\n?")
# What differs between units, and between runs.
LINK = re.compile(r"\[([^\[\]]*)\]\([^)]*\)")
TIME = re.compile(r"[\d.,]+ (?:s|ms|µs|times)\b")
GREEK = {
    unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}


def digest(cell: Cell) -> str:
    words = " ".join(part.source for part in cell.parts if part.kind != "figure")
    steady = TIME.sub("", LINK.sub(r"\1", words)).split()
    return sha256(" ".join(steady).encode()).hexdigest()[:6]


def symbols(markdown: str) -> set[str]:
    """The Greek letters, however they are written, and the letters of formulas."""
    markdown = re.sub(r"\\text\{.*?\}", "", markdown)
    spelt = re.sub(r"\\(?:var)?([a-zA-Z]+)", lambda m: GREEK.get(m[1], " "), markdown)
    formulas = " ".join(re.findall(r"\$+([^$]+)\$+", spelt))
    return set(
        re.findall("[α-ω]", spelt) + re.findall(r"\b[A-Za-z](?![a-z])", formulas)
    )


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
            if part.kind in (
                "heading",
                "formula",
                "figure",
                "picture",
                "table",
                "list",
            ):
                yield (
                    f"{deck.path}: no slide shows the new or changed {part.kind} "
                    f'under "{part.heading}".'
                )


def left_behind(deck: Deck, unit: Unit) -> Iterator[str]:
    """Where else the class will meet a Greek letter that a lesson has lost."""
    if not (deck.lesson and deck.path):
        return
    gone = set(GREEK.values()) & last_reading(deck) - present_state(deck)
    others = [lesson.path for lesson in unit.lessons if lesson != deck.lesson]
    others += [*map(problem_set, unit.homework), ROOT / "docs" / "reference.md"]
    for symbol in sorted(gone):
        if places := [path.name for path in others if symbol in symbols(prose(path))]:
            yield f"{deck.name} has lost {symbol}, which is in {', '.join(places)}."


def prose(path: Path) -> str:
    if path.suffix == ".md":
        return text_of(path)
    return "\n".join(cell["source"] for cell in read_notebook(path)["cells"])


def last_reading(deck: Deck) -> set[str]:
    record = RECORD.search(text_of(deck.path)) if deck.path else None
    return set(record[1].split()) if record else set()


def is_generated(cell: Cell) -> bool:
    return bool({"map", "navigation"} & set(cell.tags))


def record_reading(deck: Deck) -> Path:
    """Say, in the deck's file, that it agrees with the lessons. Returns that file.

    Our deck is copied first, if the lesson is a teacher's copy. A lost Greek letter
    stays on record while a slide has it, so that the slide is listed again.
    """
    assert deck.path
    path = deck.path
    lesson = deck.lesson.path if deck.lesson else None
    if lesson and lesson.parent != NOTEBOOKS and path.is_relative_to(TEACHING):
        path = lesson.with_suffix(".md")
    typed = symbols(" ".join(slide.typed for slide in deck.slides))
    unmended = last_reading(deck) & typed & set(GREEK.values())
    text = RECORD.sub("\n", text_of(deck.path)).rstrip()
    state = fill(" ".join(sorted(present_state(deck) | unmended)), width=88)
    record = f"<!-- Kept by the command `reread`:\n{state}\n-->"
    path.write_text(f"{text}\n\n{record}\n", encoding="utf-8", newline="\n")
    return path
