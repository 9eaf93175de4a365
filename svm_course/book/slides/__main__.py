"""Bring a unit's book up to date, and open the index of its slides."""

import webbrowser

from svm_course.book.__main__ import build_or_exit
from svm_course.book.slides import SLIDES


def main() -> None:
    """Run the command `slides`."""
    site = build_or_exit("slides", __doc__)
    index = site / SLIDES / "index.html"
    print(f"The slides are at {index}")
    print(f"To present elsewhere, copy the whole of {site} to a USB stick.")
    webbrowser.open(index.as_uri())


if __name__ == "__main__":
    main()
