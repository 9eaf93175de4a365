"""Where the record of a deck's last reading is kept.

It is a comment at the end of the deck. But a reading of the course's deck against a
teacher's lessons belongs to that unit, and goes in a file beside the unit. The deck is
then neither changed nor copied, so later versions of it still arrive.
"""

import json
import re
from hashlib import sha256
from pathlib import Path
from textwrap import fill

from svm_course.layout import NOTEBOOKS, TEACHING
from svm_course.teacher.book.errors import BookError
from svm_course.teacher.slides.syntax import text_of
from svm_course.teacher.units import Unit
from svm_course.whole_files import write_whole

OUR_DECKS = TEACHING / "slides"
RECORD = re.compile(r"(?s)\n*<!-- Kept by the command `reread`:(.*?)-->\n?")


def is_ours(deck: Path) -> bool:
    return deck.is_relative_to(OUR_DECKS)


def our_deck(name: str) -> Path:
    """Where the course's deck of this name is, if it has one."""
    return OUR_DECKS / f"{name}.md"


def record_file(deck: Path, unit: Unit) -> Path:
    """The file that a reading of this deck is written to."""
    has_own_lessons = any(each.path.parent != NOTEBOOKS for each in unit.lessons)
    if is_ours(deck) and has_own_lessons:
        return unit.path.with_name(f"{unit.path.stem}-reread.json")
    return deck


def version_of(deck: Path) -> str:
    """The deck's name and a digest. A reading of one version says nothing of others."""
    return f"{deck.name} {sha256(text_of(deck).encode()).hexdigest()[:8]}"


def readings_in(file: Path) -> dict[str, str]:
    """A unit's readings, by the version of the deck that was read."""
    try:
        return dict(json.loads(text_of(file))) if file.exists() else {}
    except (ValueError, TypeError):
        raise BookError(f"{file} is damaged. Delete it, and reread.") from None


def words_of(deck: Path) -> str:
    """A deck's text without its record."""
    return RECORD.sub("\n", text_of(deck)).rstrip()


def own_record(deck: Path) -> set[str]:
    """What the comment in a deck holds, if there is such a deck and comment."""
    comment = RECORD.search(text_of(deck)) if deck.is_file() else None
    return set(comment[1].split()) if comment else set()


def read_record(deck: Path, unit: Unit) -> set[str]:
    """The unit's reading of this deck, or else the deck's own."""
    file = record_file(deck, unit)
    reading = None if file == deck else readings_in(file).get(version_of(deck))
    return set(reading.split()) if reading else own_record(deck)


def write_record(deck: Path, unit: Unit, state: set[str]) -> Path:
    """Record a reading, and return the file that holds it."""
    file = record_file(deck, unit)
    record = " ".join(sorted(state))
    if file == deck:
        comment = f"<!-- Kept by the command `reread`:\n{fill(record, width=88)}\n-->"
        text = f"{words_of(deck)}\n\n{comment}"
    else:
        readings = readings_in(file) | {version_of(deck): record}
        text = json.dumps(readings, indent=2, ensure_ascii=False)
    write_whole(file.resolve(), f"{text}\n".encode())
    return file
