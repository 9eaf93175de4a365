"""Run a lesson in this process, so that its variables and sliders can be reached."""

import ast
import contextlib
import io
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

import nbformat

from helpers.widgets import Explorer


@dataclass
class Run:
    """What a lesson leaves behind."""

    namespace: dict[str, Any]
    explorers: list[Explorer]


def run_cell(source: str, name: str, namespace: dict[str, Any]) -> Any:
    """Run one cell, and return what a kernel would show: its last expression."""
    statements = ast.parse(source).body
    last = "None"
    if statements and isinstance(statements[-1], ast.Expr):
        last = ast.unparse(statements.pop())
    exec(compile(ast.Module(statements, []), name, "exec"), namespace)
    return eval(last, namespace)


@contextlib.contextmanager
def quietly_beside(path: Path) -> Iterator[None]:
    """Work in a lesson's folder, as its kernel would, and discard what is printed."""
    with (
        contextlib.chdir(path.parent),
        patch("sys.path", [str(path.parent), *sys.path]),  # where `checks` is
        contextlib.redirect_stdout(io.StringIO()),
    ):
        yield


def run_lesson(path: Path) -> Run:
    """The lesson's variables and sliders after Run All."""
    notebook = nbformat.read(path, as_version=4)
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    run = Run(namespace={}, explorers=[])
    with quietly_beside(path):
        for cell in code_cells:
            shown = run_cell(cell.source, cell.id, run.namespace)
            if isinstance(shown, Explorer):
                run.explorers.append(shown)
    return run
