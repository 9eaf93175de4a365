"""Read the demonstrations, the items headed "Show", from the teacher's guide."""

import re
from dataclasses import dataclass

from svm_course.layout import ROOT

GUIDE = ROOT / "docs" / "teaching.md"
SETTING = re.compile(r"`(\w+)` (last|-?\d+(?:\.\d+)?(?:e-?\d+)?)")
QUOTATION = re.compile(r'"(.+?)"')


@dataclass
class Step:
    """One line of a demonstration."""

    settings: dict[str, str]  # what the teacher types into each slider
    quotations: list[str]  # what the class then reads
    remarks: str  # the rest of the line


def read_step(line):
    unquoted = QUOTATION.sub("", line)
    return Step(
        settings=dict(SETTING.findall(unquoted)),
        quotations=QUOTATION.findall(line),
        remarks=SETTING.sub("", unquoted),
    )


def demonstration(number):
    """The steps of one lesson's demonstration."""
    text = GUIDE.read_text(encoding="utf-8")
    section = text.split(f"\n### [{number}_")[1].split("\n#")[0]
    (item,) = [item for item in section.split("\n- ") if item.startswith("**Show")]
    return [read_step(line) for line in item.splitlines()]


def is_quoted_from(quotation, text):
    """Whether the text has these words, with no number at either end cut short."""
    whole = rf"(?<![\d.-]){re.escape(quotation)}(?!\.?\d|e[+-]\d)"
    return re.search(whole, text) is not None
