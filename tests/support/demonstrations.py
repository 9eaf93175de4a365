"""Hold the decks' demonstrations to what the lessons show."""

import re
from typing import NamedTuple

from svm_course.layout import TEACHING
from tests.support.lessons import LESSONS

QUOTATION = re.compile(r'"(.+?)"')


class Step(NamedTuple):
    settings: dict  # each slider's value, or "last"
    quotations: list  # what the class then reads
    remarks: str  # the rest of the line


def demonstration(number):
    """The lines `@show` and `@prints` of a lesson's deck."""
    from svm_course.teacher.slides.demonstration import settings_in
    from svm_course.teacher.slides.syntax import lines_of

    steps = []
    for line in lines_of(TEACHING / "slides" / f"{LESSONS[number].stem}.md"):
        if line.command == "show":
            settings = {name: x for name, (x,) in settings_in(line.text).items()}
            words = line.text.partition(":")[2]
        elif line.command == "prints":
            settings = {}
            words = line.text
        else:
            continue
        steps.append(Step(settings, QUOTATION.findall(words), QUOTATION.sub("", words)))
    return steps


def is_quoted_from(quotation, text):
    """Whether the text has these words, with no number at either end cut short."""
    whole = rf"(?<![\d.-]){re.escape(quotation)}(?!\.?\d|e[+-]\d)"
    return re.search(whole, text) is not None
