"""The lessons, as the tests see them: cells, variables, exercises and sliders."""

import contextlib
import io
import re
from dataclasses import dataclass
from functools import cache

import nbformat

from svm_course.in_process import run_lesson
from svm_course.layout import lessons

LESSONS = {path.name[:2]: path for path in lessons()}


@cache
def notebook(number):
    return nbformat.read(LESSONS[number], as_version=4)


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


@cache
def run(number):
    return run_lesson(LESSONS[number])


@dataclass
class Task:
    number: str
    stub: str
    folded: str

    @property
    def solution(self):
        return re.findall(r"```python\n(.*?)```", self.folded, re.S)[-1]

    def verdict(self, code):
        """What the exercise's cell prints when `code` stands in place of the stub."""
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(
                code + "\n" + self.stub.splitlines()[-1],
                dict(run(self.number).namespace),
            )
        return printed.getvalue().splitlines()[-1]


def tasks():
    """Every exercise, under a name such as '01.distances'."""
    found = {}
    for number in LESSONS:
        cells = notebook(number).cells
        for cell, after in zip(cells, cells[1:]):
            if tagged(cell, "exercise"):
                name = re.search(r"check\(lesson(\d\d\.\w+)", cell.source)[1]
                found[name] = Task(number, cell.source, after.source)
    return found


def move(explorer, **values):
    """Set sliders as a learner would, and return the caption."""
    for name, value in values.items():
        explorer.sliders[name].value = value
    return re.match("<p>(.*?)</p>", explorer.picture.value)[1]
