"""Read the teacher's guide: its demonstrations, exit questions and plan for a class."""

import re
from dataclasses import dataclass

from svm_course.layout import ROOT

GUIDE = ROOT / "docs" / "teaching.md"
SETTING = re.compile(r"`(\w+)` (last|-?\d+(?:\.\d+)?(?:e-?\d+)?)")
QUOTATION = re.compile(r'"(.+?)"')
EXIT_QUESTION = re.compile(r"([^*].*?) \*(.+)\*")
STAGE = re.compile(r"^\| (\d+) \| (\d\d) \|(.*?)\|(.*)\|$", re.MULTILINE)
STRETCH = re.compile(r'"(.+?)"(?: to "(.+?)")?')


@dataclass
class Step:
    """One line of a demonstration."""

    settings: dict[str, str]  # what the teacher types into each slider
    quotations: list[str]  # what the class then reads
    remarks: str  # the rest of the line


@dataclass
class Stage:
    """One row of the plan for a class."""

    minutes: int
    lesson: str  # its number
    stretches: list[tuple[str, str]]  # the headings of a first and a last section
    remarks: str


def read_step(line: str) -> Step:
    """A line of the guide, taken apart."""
    unquoted = QUOTATION.sub("", line)
    return Step(
        settings=dict(SETTING.findall(unquoted)),
        quotations=QUOTATION.findall(line),
        remarks=SETTING.sub("", unquoted),
    )


def section(beginning: str) -> str:
    """What is under the heading that begins so; nothing, if there is no such one."""
    text = GUIDE.read_text(encoding="utf-8")
    _, _, onwards = text.partition(f"\n### {beginning}")
    return onwards.partition("\n#")[0]


def items_on(number: str) -> list[str]:
    """The items of the guide's list for one lesson."""
    _, *items = section(f"[{number}_").split("\n- ")
    return [item.strip() for item in items]


def demonstration(number: str) -> list[Step]:
    """The steps of one lesson's demonstration. A lesson not in the guide has none."""
    items = [item for item in items_on(number) if item.startswith("**Show")]
    return [read_step(line) for item in items for line in item.splitlines()]


def advice(number: str) -> list[str]:
    """A lesson's aim, demonstration and misconception, as markdown."""
    return [item for item in items_on(number) if item.startswith("**")]


def exit_questions(number: str) -> list[tuple[str, str]]:
    """Each of a lesson's exit questions, with its answer."""
    matches = map(EXIT_QUESTION.fullmatch, items_on(number))
    return [(match[1], match[2]) for match in matches if match]


def class_plan() -> list[Stage]:
    """The plan for one class of 90 minutes."""
    stages = []
    for row in STAGE.findall(section("One class of 90 minutes")):
        minutes, lesson, headings, remarks = row
        pairs = STRETCH.findall(headings)
        stretches = [(first, last or first) for first, last in pairs]
        stages.append(Stage(int(minutes), lesson, stretches, remarks.strip()))
    return stages
