"""Who sent a file, by the name that Moodle or Canvas gave it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from svm_course.teacher.marking.download import is_zip
from svm_course.teacher.marking.tables import plain

# The folder of Moodle's default group has no number.
MOODLE = re.compile(r"(.*?)(?:_([0-9]+))?_assignsubmission_[a-z]+(?:_.*)?")
CANVAS_FILE = r"_(?:(?P<attachment>[1-9][0-9]*)_.+|(?:text|link)\.html)"
AFTER_NAME = re.compile(r"_(?P<late>(?i:LATE)_)?(?P<number>[1-9][0-9]*)" + CANVAS_FILE)
ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<number>[0-9A-Za-z]{5})" + CANVAS_FILE)
NUMBER_WITHIN = re.compile(r"_[0-9]+_")  # Canvas leaves none in a student's name

Roll = dict[str, str]  # the name under each number in Canvas's gradebook


class Sender(NamedTuple):
    site: str
    number: str
    name: str
    label: str  # the whole name of the file or folder that says so
    attachment: int = 0  # Canvas numbers its files as they arrive
    is_late: bool = False
    is_anonymous: bool = False  # if so, the gradebook does not have the number

    def __str__(self) -> str:
        if self.is_anonymous:
            return f"{self.site} anonymous {self.number}"
        # Moodle's names change when blind marking ends. Canvas's pattern could be met
        # by chance, and then the name tells two people apart.
        name = self.name if self.site == "Canvas" else ""
        return f"{self.site} {self.number} {name}".strip()


def canvas_sender(label: str, name: str, match: re.Match[str]) -> Sender:
    return Sender(
        site="Canvas",
        number=match["number"],
        name=name,
        label=label,
        attachment=int(match["attachment"] or 0),
        is_late=bool(match["late"]),
        is_anonymous=match.re is ANONYMOUS,
    )


def canvas_readings(label: str) -> Iterator[Sender]:
    """There can be two, since a student's name may end in `_12`."""
    for underscore in re.finditer("_", label):
        name = label[: underscore.start()]
        match = AFTER_NAME.fullmatch(label, underscore.start())
        if match and not NUMBER_WITHIN.search(name):
            yield canvas_sender(label, name, match)


def letters(name: str) -> list[str]:
    """What stays of a name, whichever of its words comes first."""
    return sorted(filter(str.isalnum, plain(name)))


def from_canvas(label: str, roll: Roll) -> Sender | None:
    if match := ANONYMOUS.fullmatch(label):
        return canvas_sender(label, "", match)
    readings = list(canvas_readings(label))
    listed = [each for each in readings if each.number in roll]
    named = [s for s in listed if letters(s.name) == letters(roll[s.number])]
    # A number of one digit needs the roll, or `hw_1_20271234_ann` would be taken.
    likely = [each for each in readings if len(each.number) > 1]
    return next(iter(named + likely), None)


def from_moodle(label: str) -> Sender | None:
    match = MOODLE.fullmatch(label)
    return Sender("Moodle", match[2] or "", match[1], label) if match else None


def sender_of(path: str, roll: Roll) -> Sender | None:
    """The sender of the file at this path within a download.

    The earliest number in the path counts: the student chose what comes after it.
    """
    steps = path.split("/")
    for depth, label in enumerate(steps, start=1):
        is_file = is_zip(label) or depth == len(steps)
        readings = [from_moodle(label), from_canvas(label, roll) if is_file else None]
        if senders := [each for each in readings if each]:
            return min(senders, key=lambda sender: len(sender.name))
    return None
