"""Who sent a file, by the name that Moodle or Canvas gave it."""

import re
from typing import NamedTuple

from svm_course.marking.download import is_zip

MOODLE = re.compile(r"([^/]*?)_([0-9]+)_assignsubmission_[a-z]+(?:_.*)?")
# A user's number has two digits or more, so that `hw_1_20271234_ann` is not taken.
CANVAS = re.compile(
    r"([^_]*)_(?:LATE_)?([1-9][0-9]+)_(?:([0-9]+)_.+|(?:text|link)\.html)"
)


class Sender(NamedTuple):
    site: str
    number: str
    name: str
    attachment: int = 0  # Canvas numbers its files as they arrive

    def __str__(self) -> str:
        # Moodle's names change when blind marking ends. Canvas's pattern could be met
        # by chance, and then the name tells two people apart.
        name = self.name if self.site == "Canvas" else ""
        return f"{self.site} {self.number} {name}".strip()

    def feedback_name(self) -> str:
        """The name under which the site gives a file back to this person."""
        if self.site == "Canvas":  # it renames the file as the student's own notebook
            return f"student_{self.number}_{self.attachment}_feedback.ipynb"
        return f"student_{self.number}_assignsubmission_file_feedback.html"


def sender_of(path: str) -> Sender | None:
    """The outermost name counts: the student chose what comes after it."""
    *folders, file = steps = path.split("/")
    for match in filter(None, map(MOODLE.fullmatch, steps)):
        return Sender("Moodle", match[2], match[1])
    for match in filter(None, map(CANVAS.fullmatch, [*filter(is_zip, folders), file])):
        return Sender("Canvas", match[2], match[1], int(match[3] or 0))
    return None
