"""Installs with pip: a student's of the handout, and a teacher's of the course."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from svm_course.commands import variables
from svm_course.layout import ROOT, notebooks, problem_sets
from tests.support.commands import (
    PRIVATE,
    borrowing_python,
    call,
    commands_in,
    files_in,
    refusal,
    write,
)
from tests.support.lessons import LESSONS

pytestmark = [pytest.mark.one_python, pytest.mark.sweep]

PROBLEM_SETS = [path.name for path in problem_sets()]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index", "--quiet"]
RUN_NOTEBOOKS = """
import sys, helpers, nbclient, nbformat
assert helpers.__file__.startswith(sys.prefix), helpers.__file__
for name in sys.argv[1:]:
    nbclient.execute(nbformat.read(name, 4))
"""
# Both routes install the same files, so they share the running between them.
TRIED = {
    "wheel": [LESSONS["00"].name, "playground.ipynb", *PROBLEM_SETS],
    "git": [LESSONS["13"].name],
}


@pytest.fixture(autouse=True)
def without_the_checkout(monkeypatch):
    pytest.importorskip("setuptools", minversion="77")
    monkeypatch.delenv("PYTHONPATH", raising=False)


def names_in(folder):
    return [path.name for path in folder.rglob("*.ipynb")]


def requirement(kind, source):
    if kind == "wheel":
        call(
            sys.executable, "-m", "pip", "wheel", *OFFLINE, "-w", source.parent, source
        )
        return next(source.parent.glob("*.whl"))
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "course"]):
        call(*git, *step, cwd=source)
    return f"git+{source.as_uri()}"


def install(wanted, folder):
    """A new environment's Python, and its `svm-course`."""
    python = borrowing_python(folder)
    call(python, "-m", "pip", "install", "-I", *OFFLINE, wanted, cwd=folder)
    return python, shutil.which("svm-course", path=python.parent)


@pytest.mark.parametrize("kind", TRIED)
def test_an_installed_handout_brings_all_that_students_need(kind, handout, tmp_path):
    files = files_in(handout)
    write(handout / "notebooks" / "homework" / "homework_1_solved.ipynb", PRIVATE)
    python, program = install(requirement(kind, handout), tmp_path / "env")
    handout.rename(tmp_path / "gone")

    (package,) = (tmp_path / "env").glob("**/site-packages/svm_course")
    installed = files_in(package.parent)
    assert PRIVATE.encode() not in installed.values()
    for name, data in files.items():
        if "/" in name and not name.startswith(("docs/", "notebooks/.")):
            assert installed[name.replace("notebooks/", "svm_course/lessons/")] == data

    assert commands_in(call(program, "help")) == ["copy", "homework"]
    assert "a teacher's command" in refusal(program, "mark", "downloads")
    assert "jupyter lab" in refusal(program)

    mine = tmp_path / "my lessons"
    call(program, "copy", mine)
    assert sorted(names_in(mine)) == sorted(path.name for path in notebooks())
    call(program, "homework", mine)
    for name in PROBLEM_SETS:
        blank = (mine / name).read_text(encoding="utf-8")
        with_id = blank.replace(r"student_id = \"\"", r"student_id = \"s123\"")
        assert with_id != blank
        write(mine / name, with_id)
    call(python, "-c", RUN_NOTEBOOKS, *TRIED[kind], cwd=mine)


def test_a_teachers_wheel_marks_and_holds_nothing_stray_or_stale(source, tmp_path):
    write(source / "build/lib/svm_course/lessons/04_deleted.ipynb", "{}")
    write(source / "build/lib/helpers/deleted.py", "")
    write(source / "svm_course.egg-info/SOURCES.txt", "notebooks/Untitled.ipynb")
    wheel = requirement("wheel", source)
    names = zipfile.ZipFile(wheel).namelist()
    shipped = {name.replace("svm_course/lessons/", "notebooks/") for name in names}

    packages = ["helpers", "notebooks", "svm_course", "svm_solver", "svm_widgets"]
    modules = [
        path
        for package in packages
        for path in (ROOT / package).rglob("*.py")
        if not {"files", ".ipynb_checkpoints"} & set(path.parts)
    ]
    expected = [*modules, *notebooks(), *problem_sets()]
    assert {name for name in shipped if name.endswith((".py", ".ipynb"))} == {
        path.relative_to(ROOT).as_posix() for path in expected
    }
    rubrics = (ROOT / "svm_course" / "judges").rglob("*.md")
    assert {path.relative_to(ROOT).as_posix() for path in rubrics} <= shipped

    _, program = install(wheel, tmp_path / "env")
    source.rename(tmp_path / "gone")
    assert commands_in(call(program, "help")) == ["copy", "homework", "mark"]
    assert "usage:" in call(program, "mark", "--help")
    assert "this is an installed copy" in refusal(program, "handout", tmp_path / "x")


def test_kernels_find_the_course_when_its_pth_file_is_skipped(tmp_path):
    """Python skips one that is hidden, and iCloud hides all that is in a dot-folder."""
    python = borrowing_python(tmp_path / "env")
    command = [python, "-c", "import helpers"]
    unaided = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "No module named 'helpers'" in unaided.stderr
    tests = [python, "-m", "pytest", "-p", "no:cacheprovider", LESSONS["00"]]
    assert " passed" in call(*tests, cwd=ROOT, env=variables(python))
