"""Open the slides' index, after building the book if it is missing or out of date."""

import argparse
import webbrowser

from svm_course.book.__main__ import SITE, build_or_exit
from svm_course.book.slides import SLIDES


def main() -> None:
    """Run the command `slides`."""
    argparse.ArgumentParser(prog="slides", description=__doc__).parse_args()
    build_or_exit()
    index = SITE / SLIDES / "index.html"
    print(f"The slides are at {index}")
    print(f"To present elsewhere, copy the whole of {SITE} to a USB stick.")
    webbrowser.open(index.as_uri())


if __name__ == "__main__":
    main()
