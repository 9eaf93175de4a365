"""The sets as they were handed out."""

import json
from dataclasses import dataclass
from importlib import import_module

from questions.question import Question

from svm_course.layout import PACKAGE, contents
from svm_course.marking.notebook import Cell, cells_in
from svm_course.units import Unit, homework_of, own_parts

RUBRICS = PACKAGE / "judges" / "rubrics"


@dataclass(frozen=True, eq=False)
class ProblemSet:
    number: int
    cells: list[Cell]
    questions: dict[str, Question]  # the parts that are marked by computer
    written: dict[str, str]  # and the others, each with its rubric
    points: dict[str, int]  # for every part, in order

    @property
    def most(self) -> int:
        return sum(self.points.values())

    def named(self, short: str) -> str:
        """The full name of a part: "set2_1a" for "1a"."""
        return f"set{self.number}_{short}"


def problem_sets(unit: Unit | None = None) -> list[ProblemSet]:
    """All the course's sets, with any questions that a unit adds to them."""
    sets = []
    for number in (each["number"] for each in contents()["homework"]):
        module = import_module(f"questions.set{number}")
        questions = {question.name: question for question in module.QUESTIONS}
        own = own_parts(number, unit) if unit else {}
        points = {name: each.points for name, each in (questions | own).items()}
        points = dict(sorted((points | module.WRITTEN).items()))
        rubrics = {p: (RUBRICS / f"{p}.md").read_text("utf-8") for p in module.WRITTEN}
        rubrics |= {part: question.rubric for part, question in own.items()}
        cells = cells_in(json.dumps(homework_of(number, unit)).encode())
        sets.append(ProblemSet(number, cells, questions, rubrics, points))
    return sets
