"""Read lessons, and run their code in this process so that tests can reach inside."""

import ast
import contextlib
import io
import re
import sys
from dataclasses import dataclass
from functools import cache
from unittest.mock import patch

import nbformat

from helpers.widgets import Explorer
from tools.refresh import NOTEBOOKS, lessons

LESSONS = {path.name[:2]: path for path in lessons()}


@cache
def notebook(number):
    return nbformat.read(LESSONS[number], as_version=4)


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


@dataclass
class Run:
    namespace: dict
    explorers: list


@cache
def run(number):
    """The lesson's variables and sliders after Run All."""
    namespace, explorers = {}, []
    with (
        contextlib.chdir(NOTEBOOKS),
        # A kernel finds `checks` in its working folder, and a benchmark's process must too.
        patch("sys.path", [str(NOTEBOOKS), *sys.path]),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for cell in notebook(number).cells:
            if cell.cell_type == "code":
                body = ast.parse(cell.source).body
                last = body.pop() if isinstance(body[-1], ast.Expr) else None
                exec(compile(ast.Module(body, []), cell.id, "exec"), namespace)
                value = last and eval(ast.unparse(last), namespace)
                if isinstance(value, Explorer):
                    explorers.append(value)
    return Run(namespace, explorers)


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
            exec(code + "\n" + self.stub.splitlines()[-1], dict(run(self.number).namespace))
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
