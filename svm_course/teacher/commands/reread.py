"""Record that you have reread the slides whose lessons have changed."""

import argparse
import sys

from svm_course.teacher.book.errors import BookError
from svm_course.teacher.commands.build import pages_of
from svm_course.teacher.slides.deck import decks_of
from svm_course.teacher.slides.rereading import left_behind, record_reading, to_reread
from svm_course.teacher.units import Unit, UnitError, add_unit_option, unit_or_exit


def reread(unit: Unit, beginnings: tuple[str, ...]) -> None:
    """Record a reading of each deck that is waiting, and whose name begins so."""
    decks = decks_of(unit, pages_of(unit))
    decks = [deck for deck in decks if deck.name.startswith(beginnings)]
    stale = [deck for deck in decks if any(to_reread(deck))]
    for deck in stale:
        print(f"Recorded {deck.name} as read, in {record_reading(deck)}")
        for notice in [*to_reread(deck), *left_behind(deck)]:
            print(f"Still to fix: {notice}")
    if not stale:
        print(f"Nothing was waiting to be reread, in {len(decks)} decks.")


def main() -> None:
    """Run the command `reread`."""
    parser = argparse.ArgumentParser(prog="reread", description=__doc__)
    parser.add_argument("decks", metavar="DECK", nargs="*", help="11, say; or else all")
    add_unit_option(parser)
    options = parser.parse_args()
    try:
        reread(unit_or_exit(options.unit), tuple(options.decks or [""]))
    except (BookError, UnitError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
