"""The command `refresh`."""

import subprocess
import sys

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from svm_course.authoring.refresh import NOT_CHECKED, named, refresh, write_in_contents
from svm_course.layout import ROOT
from svm_course.teacher.units import read_unit
from tests.support.commands import write_notebook
from tests.support.lessons import LESSONS


def test_refresh_stores_outputs_but_no_widgets(tmp_path):
    path = tmp_path / "a.ipynb"
    source = "import ipywidgets; print(6 * 7); ipywidgets.Box()"
    write_notebook(path, new_code_cell(source))
    refresh(path)
    assert nbformat.read(path, 4).cells[0].outputs[0].text == "42\n"
    assert "vnd.jupyter.widget" not in path.read_text("utf-8")


def test_refresh_leaves_a_failing_lesson_untouched(tmp_path):
    path = tmp_path / "a.ipynb"
    write_notebook(path, new_code_cell("1 / 0"))
    before = path.read_bytes()
    with pytest.raises(CellExecutionError):
        refresh(path)
    assert path.read_bytes() == before


def test_a_lesson_is_named_by_its_number_or_its_path():
    names = ["05", "notebooks/01_dual_derivation.ipynb", "05_tol"]
    assert named(names) == [LESSONS["01"], LESSONS["05"]]
    with pytest.raises(SystemExit, match="No lesson's name starts with '5'"):
        named(["5"])


def test_nbval_takes_the_stored_note_for_a_clean_report_and_for_no_other(tmp_path):
    reports = ["Everything is in place.", "scipy is missing."]
    tags = {"tags": ["setup-check"]}
    cells = [new_code_cell(f"print({report!r})", metadata=tags) for report in reports]
    path = tmp_path / "a.ipynb"
    write_notebook(path, *cells)
    refresh(path)
    stored = [cell.outputs[0].text for cell in nbformat.read(path, 4).cells]
    assert stored == [NOT_CHECKED, NOT_CHECKED]

    masks = f"--nbval-sanitize-with={ROOT / 'tests' / 'nbval.cfg'}"
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", masks]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed, 1 passed" in result.stdout
    assert "FAILED a.ipynb::Cell 1" in result.stdout


def test_the_minutes_and_the_map_come_from_the_list_of_lessons():
    cells = [new_markdown_cell("Allow 1 minutes."), new_markdown_cell("", id="map")]
    notebook = new_notebook(cells=cells)
    unit = read_unit()
    write_in_contents(notebook, unit.lessons[0].path)
    assert cells[0].source == f"Allow {unit.lessons[0].minutes} minutes."
    assert unit.lessons[-1].question in cells[1].source
