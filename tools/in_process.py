"""Run a lesson's code in this process, so that its variables and sliders can be reached."""

import ast
import contextlib
import io
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

import nbformat

from helpers.widgets import Explorer


@dataclass
class Run:
    namespace: dict[str, Any]
    explorers: list[Explorer]


def run_lesson(path: Path) -> Run:
    """The lesson's variables and sliders after Run All."""
    run = Run({}, [])
    with (
        contextlib.chdir(path.parent),
        patch("sys.path", [str(path.parent), *sys.path]),  # as in a kernel, which finds `checks`
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for cell in nbformat.read(path, as_version=4).cells:
            if cell.cell_type == "code" and (body := ast.parse(cell.source).body):
                last = body.pop() if isinstance(body[-1], ast.Expr) else None
                exec(compile(ast.Module(body, []), cell.id, "exec"), run.namespace)
                value = eval(ast.unparse(last), run.namespace) if last else None
                if isinstance(value, Explorer):
                    run.explorers.append(value)
    return run
