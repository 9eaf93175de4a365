"""A slow fit shows its gap in a notebook, and leaves nothing behind."""

import inspect
import pickle
import subprocess
import sys

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

import helpers
import svm_solver
from helpers import two_clouds, two_moons
from svm_solver.progress import reporting_to
from svm_widgets import gap_line

SLOW_FIT = """
from helpers import fit, two_moons
from svm_widgets import gap_line
gap_line.QUIET_SECONDS = 0
gap_line.SECONDS_BETWEEN_UPDATES = 0
print("before")
model = fit(*two_moons(300), C=10, kernel="rbf")
print("after")
"""


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (two_moons(500, spread=0.4), {"C": 10, "kernel": "rbf"}),
        (two_moons(100, spread=0.4), {"C": 1000, "kernel": "rbf"}),
        (two_moons(500, spread=0.4), {"C": 1}),
        (two_clouds(spread=0.5), {"kernel": "rbf"}),
        (two_clouds(spread=0.5), {}),
    ],
)
def test_every_route_reports_a_gap_that_closes(data, options):
    gaps = []
    with reporting_to(lambda estimate: estimate and gaps.append(estimate())):
        watched = svm_solver.fit(*data, **options)
    reports = len(gaps)
    assert gaps[0] > 0.1 and gaps[-1] < 1e-5
    assert np.array_equal(svm_solver.fit(*data, **options).alpha, watched.alpha)
    assert len(gaps) == reports


@pytest.mark.parametrize(
    ("gap", "marks"), [(1, 0), (np.nan, 0), (7, 0), (1e-3, 9), (1e-6, 18), (0, 18)]
)
def test_the_bar_fills_by_powers_of_ten(gap, marks):
    assert gap_line.describe(gap, seconds=4).count("█") == marks


def test_nothing_is_shown_for_three_seconds(monkeypatch):
    shown = []
    monkeypatch.setattr(gap_line, "monotonic", iter([0, 2.9, 3, 3.1, 4]).__next__)
    line = gap_line.GapLine()
    monkeypatch.setattr(line, "show", shown.append)
    for estimate in (lambda: 0.5, None, lambda: 0.1, lambda: 0.01):
        line(estimate)
    assert shown == [gap_line.describe(0.5, 3), gap_line.describe(0.01, 4)]


def test_nothing_is_shown_outside_a_notebook(monkeypatch, capsys):
    monkeypatch.setattr(gap_line, "QUIET_SECONDS", 0)
    helpers.fit(*two_moons(), C=1, kernel="rbf")
    assert capsys.readouterr() == ("", "")


def test_the_helpers_fit_can_stand_in_for_the_solvers():
    assert inspect.signature(helpers.fit) == inspect.signature(svm_solver.fit)
    assert helpers.fit.__doc__ == svm_solver.fit.__doc__
    assert pickle.loads(pickle.dumps(helpers.fit)) is helpers.fit


def notebook_of(source, outputs=()):
    cell = nbformat.v4.new_code_cell(source, outputs=list(outputs), execution_count=1)
    return nbformat.v4.new_notebook(cells=[cell])


def test_a_notebook_is_shown_the_gap_and_keeps_none_of_it():
    shown = []

    class Watcher(NotebookClient):
        def process_message(self, message, *place):
            if message["msg_type"] == "update_display_data":
                shown.append(message["content"]["data"].get("text/plain"))
            return super().process_message(message, *place)

    notebook = Watcher(notebook_of(SLOW_FIT)).execute()
    assert "The gap is about 1," in shown[0]
    assert "░" not in shown[-2]
    assert not any(output.get("data") for output in notebook.cells[0].outputs)


def test_nbval_takes_a_slow_fit_for_a_quick_one(tmp_path):
    printed = nbformat.v4.new_output("stream", text="before\nafter\n")
    path = tmp_path / "slow.ipynb"
    nbformat.write(notebook_of(SLOW_FIT, [printed]), path)
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", path]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
