"""The command `copy`, and what counts as a lesson."""

import subprocess
import sys

import pytest

from svm_course.cli import main
from svm_course.layout import ROOT, lessons
from tests.support.lessons import LESSONS


def test_copy_restores_what_is_missing_and_overwrites_nothing(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    edited, spoiled = tmp_path / LESSONS["01"].name, tmp_path / LESSONS["02"].name
    edited.write_text("my work")
    spoiled.unlink()
    main(["copy", str(tmp_path)])
    assert edited.read_text() == "my work"
    assert spoiled.read_bytes() == LESSONS["02"].read_bytes()
    assert "Files copied: 1." in capsys.readouterr().out


def test_copy_names_a_folder_that_it_cannot_use(tmp_path):
    (tmp_path / "file").write_text("kept")
    with pytest.raises(SystemExit, match="Could not copy the lessons into .*file"):
        main(["copy", str(tmp_path / "file")])
    assert (tmp_path / "file").read_text() == "kept"


def test_start_copies_into_the_users_folder_with_no_packages(tmp_path):
    command = [sys.executable, "-S", ROOT / "start.py", "copy", "mine"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert [path.name for path in lessons(tmp_path / "mine")] == [
        path.name for path in LESSONS.values()
    ]
    assert (tmp_path / "mine" / "checks" / "judge.py").exists()


def test_stray_files_are_not_lessons(tmp_path):
    strays = ["01_a-Copy1.ipynb", "01_a (1).ipynb", "01_a.tmp", "Untitled.ipynb"]
    for name in ["02_b.ipynb", "01_a.ipynb", *strays]:
        (tmp_path / name).touch()
    assert [path.name for path in lessons(tmp_path)] == ["01_a.ipynb", "02_b.ipynb"]
