"""Build a unit's book, which has no slides or speaker's notes and can be published."""

from svm_course.teacher.book.destination import added_to
from svm_course.teacher.commands.build import build_or_exit


def main() -> None:
    """Run the command `book`."""
    site = build_or_exit("book", __doc__, with_slides=False)
    print(f"The book is in {site}. To read it, open index.html there.")
    print("You may publish that folder: the build puts no slides or notes in it.")
    if added := sorted(added_to(site)):
        print("First check the files that you added to it:", *added, sep="\n  ")


if __name__ == "__main__":
    main()
