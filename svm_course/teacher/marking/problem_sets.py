"""The sets as they were handed out."""

import json
from collections.abc import Container
from dataclasses import dataclass
from importlib import import_module
from itertools import pairwise

from questions.question import Question

from svm_course.layout import RUBRICS, problem_set, set_numbers
from svm_course.teacher.markdown import without_comments
from svm_course.teacher.marking.memory import Memory
from svm_course.teacher.marking.notebook import Cell, cells_in, squeezed
from svm_course.teacher.units import Unit, homework_of, own_parts


@dataclass(frozen=True, eq=False)
class ProblemSet:
    number: int
    cells: list[Cell]
    questions: dict[str, Question]  # the parts that are marked by computer
    written: dict[str, str]  # and the others, each with its rubric
    points: dict[str, int]  # for every part, in order
    question_lines: dict[str, set[str]]  # of each written part, without their spacing

    @property
    def most(self) -> int:
        return sum(self.points.values())

    def named(self, short: str) -> str:
        """The full name of a part: "set2_1a" for "1a"."""
        return f"set{self.number}_{short}"


def question_lines(cells: list[Cell], parts: Container[str]) -> dict[str, set[str]]:
    """For each of these parts, the lines of the cell above its answer."""

    def lines_of(source: str) -> set[str]:
        either = f"{source}\n{without_comments(source)}"  # a handout has the second
        return set(map(squeezed, either.splitlines())) - {""}

    return {
        answer.labels[0]: lines_of(question.source)
        for question, answer in pairwise(cells)
        if answer.labels[0] in parts
    }


def written_points(number: int) -> dict[str, int]:
    """The points of a set's written parts, which its notebook states for nbgrader."""
    cells = json.loads(problem_set(number).read_bytes())["cells"]
    prose = [cell["metadata"] for cell in cells if cell["cell_type"] == "markdown"]
    parts = [each["nbgrader"] for each in prose if "nbgrader" in each]
    return {part["grade_id"]: part["points"] for part in parts if part["grade"]}


def problem_sets(unit: Unit | None = None) -> list[ProblemSet]:
    """All the course's sets, with any questions that a unit adds to them."""
    sets = []
    for number in set_numbers():
        module = import_module(f"questions.set{number}")
        questions = {question.name: question for question in module.QUESTIONS}
        own = own_parts(number, unit) if unit else {}
        points = {name: each.points for name, each in (questions | own).items()}
        written = written_points(number)
        points = dict(sorted((points | written).items()))
        rubrics = {p: (RUBRICS / f"{p}.md").read_text("utf-8") for p in written}
        rubrics |= {part: question.rubric for part, question in own.items()}
        cells = cells_in(json.dumps(homework_of(number, unit)).encode())
        lines = question_lines(cells, rubrics)
        sets.append(ProblemSet(number, cells, questions, rubrics, points, lines))
    return sets


def add_earlier_wording(sets: list[ProblemSet], wording: Memory) -> None:
    """A corrected question's earlier lines must not pass for a student's answer."""
    every_part = {p: lines for each in sets for p, lines in each.question_lines.items()}
    for part, lines in every_part.items():
        lines.update(wording.facts.get(part, []))
    wording.add({part: sorted(lines) for part, lines in every_part.items()})
