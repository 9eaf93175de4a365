"""The course as a student installs it: from a wheel or a git URL, with no checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from svm_course.layout import ROOT
from tests.support.lessons import LESSONS

pytestmark = pytest.mark.one_python

OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index", "--quiet"]
RUN_LESSONS = """
import sys, helpers, nbclient, nbformat
assert helpers.__file__.startswith(sys.prefix), helpers.__file__
for name in sys.argv[1:]:
    nbclient.execute(nbformat.read(name, 4))
"""


def call(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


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


@pytest.mark.parametrize("kind", ["wheel", "git"])
def test_an_installed_course_brings_all_that_its_lessons_need(kind, tmp_path):
    pytest.importorskip("setuptools", minversion="77")
    ignore = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=ignore)
    stray = source / "notebooks" / "03_naive_objective-Copy1.ipynb"
    stray.write_text("{}")
    # A new environment that borrows this one's packages, but not its editable course.
    venv.create(tmp_path / "env")
    paths = sysconfig.get_paths("venv", vars={"base": tmp_path / "env"})
    with open(os.path.join(paths["purelib"], "borrowed.pth"), "w") as file:
        file.write(sysconfig.get_path("purelib"))
    python = shutil.which("python", path=paths["scripts"])
    call(
        python,
        "-m",
        "pip",
        "install",
        "-I",
        *OFFLINE,
        requirement(kind, source),
        cwd=tmp_path,
    )
    source.rename(tmp_path / "gone")

    mine = tmp_path / "my lessons"
    program = shutil.which("svm-course", path=paths["scripts"])
    call(program, "copy", mine)
    assert not (mine / stray.name).exists()
    for lesson in LESSONS.values():
        assert (mine / lesson.name).read_bytes() == lesson.read_bytes()
    call(
        python,
        "-c",
        RUN_LESSONS,
        LESSONS["00"].name,
        "playground.ipynb",
        LESSONS["13"].name,
        cwd=mine,
    )

    refusal = subprocess.run([program, "book"], capture_output=True, text=True)
    assert refusal.returncode == 1
    assert "this is an installed copy" in refusal.stderr
