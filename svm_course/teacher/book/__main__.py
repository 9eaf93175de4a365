"""Build a unit's book, which has no slides or speaker's notes and can be published."""

import argparse
import sys
from pathlib import Path

from svm_course.teacher.book import BookError, build
from svm_course.teacher.book.destination import added_to, site_of
from svm_course.teacher.units import UnitError, add_unit_option, unit_or_exit


def build_or_exit(command: str, description: str | None, with_slides: bool) -> Path:
    """Build the unit that the command line names, and return the book's folder."""
    parser = argparse.ArgumentParser(prog=command, description=description)
    add_unit_option(parser)
    unit = unit_or_exit(parser.parse_args().unit)
    try:
        site = site_of(unit, with_slides)
        build(site, unit, with_slides=with_slides)
    except (BookError, UnitError, OSError) as error:
        sys.exit(f"The book was not built. {error}")
    return site


def main() -> None:
    """Run the command `book`."""
    site = build_or_exit("book", __doc__, with_slides=False)
    print(f"The book is in {site}. To read it, open index.html there.")
    print("You may publish that folder: the build puts no slides or notes in it.")
    if added := sorted(added_to(site)):
        print("First check the files that you added to it:", *added, sep="\n  ")


if __name__ == "__main__":
    main()
