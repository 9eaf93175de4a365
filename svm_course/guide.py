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


def read_step(line: str) -> Step:
    """A line of the guide, taken apart."""
    unquoted = QUOTATION.sub("", line)
    return Step(
        settings=dict(SETTING.findall(unquoted)),
        quotations=QUOTATION.findall(line),
        remarks=SETTING.sub("", unquoted),
    )


def demonstration(number: str) -> list[Step]:
    """The steps of one lesson's demonstration. A lesson not in the guide has none."""
    text = GUIDE.read_text(encoding="utf-8")
    _, _, onwards = text.partition(f"\n### [{number}_")
    section, _, _ = onwards.partition("\n#")
    items = [item for item in section.split("\n- ") if item.startswith("**Show")]
    return [read_step(line) for item in items for line in item.splitlines()]
