"""Tell which typed words may have gone stale.

A comment at the end of a deck records the lessons as they were when it was last read:
a digest of each cell, and the symbols of the deck's own lesson.
"""

import re
import unicodedata
from collections.abc import Iterator
from hashlib import sha256
from textwrap import fill

from svm_course.book.slides.deck import Deck
from svm_course.book.slides.parts import Cell
from svm_course.book.slides.syntax import text_of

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
    record = RECORD.search(text_of(deck.path))
    if not record:
        if any(slide.typed and slide.cells for slide in deck.slides):
            yield f"{deck.path}: all of it, since no reading is recorded yet."
        return
    known = set(record[1].split())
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


def is_generated(cell: Cell) -> bool:
    return bool({"map", "navigation"} & set(cell.tags))


def record_reading(deck: Deck) -> None:
    """Say, in the deck's file, that it agrees with the lessons as they now are."""
    assert deck.path
    text = RECORD.sub("\n", text_of(deck.path)).rstrip()
    state = fill(" ".join(sorted(present_state(deck))), width=88)
    record = f"<!-- Kept by the command `reread`:\n{state}\n-->"
    deck.path.write_text(f"{text}\n\n{record}\n", encoding="utf-8", newline="\n")
