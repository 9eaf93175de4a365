"""Run a lesson's cells as plain Python, in this process."""

import ast
import io
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

from IPython.core.inputtransformer2 import TransformerManager
from IPython.display import display

from svm_course.layout import NOTEBOOKS
from svm_course.teacher.book.errors import BookError

WRAPPERS = {"time", "capture"}  # the magics whose code leaves variables behind


@dataclass(frozen=True)
class Step:
    """One code cell of a lesson."""

    code: str
    has_sliders: bool
    may_fail: bool  # it was saved with an error, or had not been run
    outputs: str  # as saved. They change with data that the cache cannot see.


def run_cell(source: str, name: str, namespace: dict[str, Any]) -> Any:
    """Run one cell, and return what a kernel would show: its last expression."""
    statements = ast.parse(source).body
    last = "None"
    if statements and isinstance(statements[-1], ast.Expr):
        last = ast.unparse(statements.pop())
    exec(compile(ast.Module(statements, []), name, "exec"), namespace)
    return eval(last, namespace)


class Shell:
    """A lesson's variables. It passes over `%magics` and `!commands`."""

    def __init__(self) -> None:
        self.variables: dict[str, Any] = {
            "__name__": "__main__",
            "display": display,
            "get_ipython": lambda: self,
        }

    def run(self, code: str) -> Any:
        python = TransformerManager().transform_cell(code)
        return run_cell(python, "cell", self.variables)

    def run_line_magic(self, name: str, line: str) -> Any:
        return self.run(line) if name in WRAPPERS else None

    def run_cell_magic(self, name: str, line: str, cell: str) -> Any:
        return self.run_line_magic(name, cell)

    def system(self, command: str) -> list[str]:
        return []

    getoutput = system


@contextmanager
def blaming(lesson: Path, place: str) -> Iterator[None]:
    """Turn a failure of a lesson's code into a message that says where it was."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise BookError(
            f"{lesson.name} failed {place}:\n"
            f"    {type(error).__name__}: {error}\n"
            "The book runs each lesson as plain Python, to draw its sliders. "
            "Fix the lesson, save it, and build the book again."
        ) from error


@contextmanager
def quietly_beside(lesson: Path) -> Iterator[None]:
    """Work in a lesson's folder, as its kernel would, and discard what is printed."""
    folders = [str(lesson.parent), *sys.path, str(NOTEBOOKS)]  # the last has `checks`
    with (
        chdir(lesson.parent),
        patch("sys.path", folders),
        redirect_stdout(io.StringIO()),
    ):
        yield


def forget_modules_beside(lesson: Path, known: set[str]) -> None:
    """The next lesson may have other modules of the same names."""
    for name in sys.modules.keys() - known:
        top = lesson.parent / name.partition(".")[0]
        if top.is_dir() or top.with_suffix(".py").is_file():
            del sys.modules[name]
