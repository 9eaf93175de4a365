"""Build a unit's book, with its slides, and say how to open it."""

import argparse
import sys
from pathlib import Path

from svm_course.book import BookError, build
from svm_course.book.destination import site_of
from svm_course.units import UnitError, add_unit_option, unit_or_exit


def build_or_exit(command: str, description: str | None) -> Path:
    """Build the unit that the command line names, and return the book's folder."""
    parser = argparse.ArgumentParser(prog=command, description=description)
    add_unit_option(parser)
    unit = unit_or_exit(parser.parse_args().unit)
    try:
        site = site_of(unit)
        build(site, unit)
    except (BookError, UnitError, OSError) as error:
        sys.exit(f"The book was not built. {error}")
    return site


def main() -> None:
    """Run the command `book`."""
    site = build_or_exit("book", __doc__)
    print(f"Open {site / 'index.html'}, or copy that whole folder to a USB stick.")


if __name__ == "__main__":
    main()
