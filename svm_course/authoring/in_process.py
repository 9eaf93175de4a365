"""Run a lesson in this process, so that its variables and sliders can be reached."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat

from helpers.widgets import Explorer
from svm_course.teacher.book.running import quietly_beside, run_cell


@dataclass
class Run:
    """What a lesson leaves behind."""

    namespace: dict[str, Any]
    explorers: list[Explorer]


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
