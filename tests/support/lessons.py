"""The lessons, as the tests see them: cells, variables and exercises."""

import contextlib
import io
import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from unittest.mock import Mock, patch

import nbformat
import pytest

from helpers import plots
from svm_course.authoring.in_process import Run, run_lesson
from svm_course.layout import lessons
from tests.support.sliders import move

LESSONS = {path.name[:2]: path for path in lessons()}


def by_lesson(cases):
    """Cases for `parametrize`, each starting with a lesson's number.

    They share a worker with that lesson's own file of tests, and so one `run` of it.
    """
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    group = pytest.mark.xdist_group
    return [pytest.param(*row, marks=group(f"lesson{row[0][:2]}")) for row in rows]


@cache
def notebook(number):
    return nbformat.read(LESSONS[number], as_version=4)


def code_cells(number):
    return [cell for cell in notebook(number).cells if cell.cell_type == "code"]


def outputs(number):
    return [output for cell in code_cells(number) for output in cell.outputs]


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


@dataclass
class SharedRun(Run):
    first_values: list[dict]  # of each explorer's sliders, before a test moves them


@cache
def run(number):
    """The lesson after Run All. It is run once, and its tests share the result."""
    with patch.multiple(plots, paint=Mock(), picture_of=Mock(), display=Mock()):
        lesson = run_lesson(LESSONS[number])  # nbval paints the figures with no slider
    first_values = [
        {name: slider.value for name, slider in explorer.sliders.items()}
        for explorer in lesson.explorers
    ]
    return SharedRun(lesson.namespace, lesson.explorers, first_values)


def caption_at(number, **values):
    """The caption of the lesson's figure that has these sliders, once they are set."""
    explorer = next(e for e in run(number).explorers if set(values) <= set(e.sliders))
    return move(explorer, **values)


@dataclass
class Task:
    """An exercise: the cell to fill in, and the folded hint and solution after it."""

    number: str
    stub: str
    folded: str

    @property
    def solution(self):
        return re.findall(r"```python\n(.*?)```", self.folded, re.S)[-1]

    def verdict(self, code, namespace=None):
        """What the exercise's cell prints when `code` stands in place of the stub."""
        if namespace is None:
            namespace = run(self.number).namespace
        call_of_check = self.stub.splitlines()[-1]
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(f"{code}\n{call_of_check}", dict(namespace))
        return printed.getvalue().splitlines()[-1]


def tasks_in(cells):
    """The exercises among these cells, each under a name such as '01.distances'."""
    found = {}
    for cell, after in pairwise(cells):
        if tagged(cell, "exercise"):
            name = re.search(r"check\(lesson(\d\d\.\w+)", cell.source)[1]
            found[name] = Task(name[:2], cell.source, after.source)
    return found


def tasks():
    """Every exercise of the course."""
    return tasks_in(cell for number in LESSONS for cell in notebook(number).cells)
