"""The settings in the top conftest.py, tried on a tiny suite of their own."""

import shutil
import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell

from svm_course.layout import ROOT
from tests.support.commands import write_notebook

pytestmark = pytest.mark.one_python

TESTS = """
import pytest

def test_passes():
    pass

def test_is_skipped():
    pytest.skip("on purpose")
"""


@pytest.fixture
def suite(tmp_path):
    shutil.copy(ROOT / "conftest.py", tmp_path)
    (tmp_path / "tests").mkdir()
    shutil.copy(ROOT / "tests" / "nbval.cfg", tmp_path / "tests")
    (tmp_path / "test_small.py").write_text(TESTS)
    return tmp_path


def run_pytest(folder, *options):
    """Run pytest with only the plugins that `options` names: they load slowly."""
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_a_skip_fails_only_with_no_skips_and_xdist_is_not_needed(suite):
    assert run_pytest(suite).returncode == 0
    assert run_pytest(suite, "--no-skips").returncode == 1


CHOICES = """
import pytest

@pytest.mark.parametrize("case", ["05", "05.2", "15", "1e-05"])
def test_case(case):
    pass

@pytest.mark.sweep
@pytest.mark.parametrize("number", ["05"])
def test_sweep(number):
    pass
"""


@pytest.mark.parametrize(
    ("options", "count"),
    [([], 5), (["--all"], 6), (["--lesson", "5"], 3), (["--lesson=05", "--all"], 4)],
)
def test_sweeps_wait_for_all_and_a_lesson_can_be_tested_alone(suite, options, count):
    (suite / "test_small.py").write_text(CHOICES)
    (suite / "test_05_name.py").write_text("def test_passes(): pass")
    assert f" {count} passed" in run_pytest(suite, *options).stdout


def test_side_by_side_cells_keep_their_order_and_a_skip_still_fails(suite):
    pytest.importorskip("xdist")
    sources = ["n = 0", *(f"n += 1; assert n == {k}" for k in range(1, 12))]
    write_notebook(suite / "counting.ipynb", *map(new_code_cell, sources))
    nbval = ["-p", "nbval", "--nbval", "--nbval-current-env"]
    done = run_pytest(suite, *nbval, "-p", "xdist", "-n", "2", "--no-skips")
    assert "13 passed, 1 skipped" in done.stdout
    assert "a skipped test counts as failed" in done.stdout
    assert done.returncode == 1
