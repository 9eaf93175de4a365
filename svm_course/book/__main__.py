"""Build the book in `build/book`, and say how to open it."""

import sys

from svm_course.book import BookError, build
from svm_course.layout import ROOT


def main() -> None:
    """Run the command `book`."""
    site = ROOT / "build" / "book"
    try:
        build(site)
    except BookError as error:
        sys.exit(f"The book was not built. {error}")
    print(f"Open {site / 'index.html'}, or copy that whole folder to a USB stick.")


if __name__ == "__main__":
    main()
