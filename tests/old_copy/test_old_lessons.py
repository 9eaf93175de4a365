"""A learner's copy of an earlier version's lessons runs on today's code.

Each archive holds one version's notebooks, without pictures, and their `checks`. It
stands for copies that we cannot change, so never remake it to get a test to pass.
"""

import contextlib
import re
import shutil
import sys
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest

from svm_course.authoring.in_process import run_lesson
from svm_course.layout import NOTEBOOKS
from tests.support.editing import Session
from tests.support.lessons import tagged, tasks_in
from tests.support.sliders import move, stops, without_png

pytestmark = pytest.mark.one_python

ARCHIVES = {1: "lessons-0.1.0.zip", 2: "lessons-2.zip", 3: "lessons-3.zip"}
NUMBERS = [f"{number:02}" for number in range(16)]
SECOND_NAMES = [*(f"{number:02}" for number in range(21)), "playground"]
THIRD_NAMES = [*SECOND_NAMES, "21", "22"]


@pytest.fixture(scope="session")
def folders(tmp_path_factory):
    """A copy of each version."""
    folders = {version: tmp_path_factory.mktemp("old copy") for version in ARCHIVES}
    for version, name in ARCHIVES.items():
        shutil.unpack_archive(Path(__file__).with_name(name), folders[version])
    return folders


def unload_checks():
    """Make Python forget the package `checks`, and return the modules it had."""
    names = [name for name in sys.modules if name.partition(".")[0] == "checks"]
    return {name: sys.modules.pop(name) for name in names}


@contextlib.contextmanager
def checks_from(folder):
    """A context in which `import checks` finds the one in this folder."""
    usual = unload_checks()
    try:
        with patch("sys.path", [str(folder), *sys.path]):
            yield
    finally:
        unload_checks()
        sys.modules.update(usual)


def assert_exercises_are_judged_rightly(cells, namespace, folder):
    """Give a lesson the `checks` in `folder`, and try each solution and each stub."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    (import_line,) = re.findall(r"(?m)^from checks import .*", code)
    with checks_from(folder):
        exec(import_line, namespace)
        assert Path(sys.modules["checks"].__file__).is_relative_to(folder)
        tasks = tasks_in(cells)
        assert len(tasks) == 3
        for name, task in tasks.items():
            assert task.verdict(task.solution, namespace) == "Correct.", name
            assert task.verdict(task.stub, namespace).startswith("Not "), name


@pytest.mark.sweep
@pytest.mark.parametrize("number", NUMBERS)
def test_an_old_lesson_runs_with_its_own_checks_and_with_todays(folders, number):
    old_folder = folders[1]
    (path,) = old_folder.glob(f"{number}_*.ipynb")
    with checks_from(old_folder), without_png():
        lesson = run_lesson(path)
        for explorer in lesson.explorers:
            for name, slider in explorer.sliders.items():
                for end in (min(stops(slider)), max(stops(slider))):
                    assert "Drawing failed" not in move(explorer, **{name: end})

    if number == "00":  # it has no exercises, but looks over the learner's set-up
        assert lesson.namespace["problems"] == []
        return
    cells = nbformat.read(path, as_version=4).cells
    for folder in (old_folder, NOTEBOOKS):
        assert_exercises_are_judged_rightly(cells, lesson.namespace, folder)


@pytest.mark.parametrize(
    ("version", "name"),
    [
        *((2, name) for name in SECOND_NAMES),
        *(pytest.param(3, name, marks=pytest.mark.sweep) for name in THIRD_NAMES),
    ],
)
def test_a_later_lesson_runs_with_either_checks(folders, version, name):
    """To save time it has few points and no race, and its figures are not painted."""
    own_folder = folders[version]
    (path,) = own_folder.glob(f"{name}*.ipynb")
    cells = nbformat.read(path, as_version=4).cells
    session = Session(name, n_per_class=6)
    with checks_from(own_folder):
        for cell in cells:
            if cell.cell_type == "code" and not tagged(cell, "race"):
                session.run(cell)

    if name not in ("00", "playground"):  # they have no exercises
        for folder in (own_folder, NOTEBOOKS):
            assert_exercises_are_judged_rightly(cells, session.namespace, folder)
