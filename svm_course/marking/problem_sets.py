"""The sets as they were handed out."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module

from questions.question import Question

from svm_course import layout
from svm_course.marking.notebook import Cell, cells_in


@dataclass(frozen=True, eq=False)
class ProblemSet:
    number: int
    cells: list[Cell]
    questions: dict[str, Question]  # the parts that are marked by computer
    written: list[str]  # and the others
    points: dict[str, int]  # for every part, in order

    @property
    def most(self) -> int:
        return sum(self.points.values())

    def named(self, short: str) -> str:
        """The full name of a part: "set2_1a" for "1a"."""
        return f"set{self.number}_{short}"


@cache
def problem_sets() -> list[ProblemSet]:
    sets = []
    for number, path in enumerate(layout.problem_sets(), start=1):
        module = import_module(f"questions.set{number}")
        questions = {question.name: question for question in module.QUESTIONS}
        points = {name: each.points for name, each in questions.items()}
        points = dict(sorted((points | module.WRITTEN).items()))
        cells = cells_in(path.read_bytes())
        sets.append(ProblemSet(number, cells, questions, list(module.WRITTEN), points))
    return sets
