"""Build the book in `build/book`, and say how to open it."""

import sys

from svm_course.book import BookError, build
from svm_course.layout import ROOT
from svm_course.units import read_unit

SITE = ROOT / "build" / "book"


def build_or_exit() -> None:
    try:
        build(SITE, read_unit())
    except BookError as error:
        sys.exit(f"The book was not built. {error}")


def main() -> None:
    """Run the command `book`."""
    build_or_exit()
    print(f"Open {SITE / 'index.html'}, or copy that whole folder to a USB stick.")


if __name__ == "__main__":
    main()
