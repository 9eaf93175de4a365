"""Build the teacher's folder, with the book, decks and notes, and open the decks."""

import webbrowser

from svm_course.teacher.commands.build import build_or_exit
from svm_course.teacher.slides import SLIDES


def main() -> None:
    """Run the command `slides`."""
    site = build_or_exit("slides", __doc__, with_slides=True)
    index = site / SLIDES / "index.html"
    print(f"The slides are at {index}")
    print(f"To present elsewhere, copy the whole of {site} to a USB stick.")
    print("That folder is for teachers only: it holds the speaker's notes.")
    print("For a folder that you can publish, use the command `book`.")
    webbrowser.open(index.as_uri())


if __name__ == "__main__":
    main()
