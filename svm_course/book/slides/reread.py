"""Record that you have reread the slides whose lessons have changed."""

import argparse
import sys

from svm_course.book.errors import BookError
from svm_course.book.pages import page_of
from svm_course.book.slides.deck import decks_of
from svm_course.book.slides.rereading import record_reading, to_reread
from svm_course.units import UnitError, add_unit_option, unit_or_exit


def main() -> None:
    """Run the command `reread`."""
    parser = argparse.ArgumentParser(prog="reread", description=__doc__)
    parser.add_argument("decks", metavar="DECK", nargs="*", help="11, say; or else all")
    add_unit_option(parser)
    options = parser.parse_args()
    unit = unit_or_exit(options.unit)
    try:
        decks = decks_of(unit, {each: page_of(each, unit, {}) for each in unit.lessons})
    except (BookError, UnitError) as error:
        sys.exit(str(error))
    beginnings = tuple(options.decks or [""])
    decks = [deck for deck in decks if deck.name.startswith(beginnings)]
    stale = [deck for deck in decks if any(to_reread(deck))]
    for deck in stale:
        deck.path = record_reading(deck)
        print(f"Recorded as read: {deck.path}")
        for notice in to_reread(deck):
            print(f"  Still to mend: {notice}")
    if not stale:
        print(f"Nothing was waiting to be reread, in {len(decks)} decks.")


if __name__ == "__main__":
    main()
