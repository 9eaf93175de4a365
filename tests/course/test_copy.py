"""The commands `copy` and `homework`, and what counts as a lesson."""

import compileall
import errno
import json
import py_compile
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from svm_course.cli import main
from svm_course.layout import HOMEWORK, NOTEBOOKS, ROOT
from tests.support.lessons import LESSONS


def without_stamp(path):
    notebook = json.loads(path.read_bytes())
    del notebook["metadata"]["svm_course"]
    return notebook


def test_copy_restores_what_is_missing_and_overwrites_nothing(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    edited, spoiled = tmp_path / LESSONS["01"].name, tmp_path / LESSONS["02"].name
    edited.write_text("my work")
    spoiled.unlink()
    main(["copy", str(tmp_path)])
    assert edited.read_text("utf-8") == "my work"
    assert without_stamp(spoiled) == json.loads(LESSONS["02"].read_bytes())
    assert "Files copied: 1." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "what"), [("copy", "lessons"), ("homework", "homework")]
)
def test_a_folder_that_cannot_be_used_is_named(command, what, tmp_path):
    (tmp_path / "file").write_text("kept")
    with pytest.raises(SystemExit, match=f"Could not copy the {what} into .*file"):
        main([command, str(tmp_path / "file")])
    assert (tmp_path / "file").read_text("utf-8") == "kept"


def test_start_copies_into_the_users_folder_with_no_packages(tmp_path):
    command = [sys.executable, "-S", ROOT / "start.py", "copy", "mine"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert sorted(path.name for path in tmp_path.glob("mine/[0-9]*")) == [
        path.name for path in LESSONS.values()
    ]
    assert (tmp_path / "mine" / "checks" / "judge.py").exists()
    assert (tmp_path / "mine" / "playground.ipynb").exists()


@pytest.fixture
def earlier(tmp_path):
    """A copy of the first release."""
    shutil.unpack_archive(ROOT / "tests" / "old_copy" / "lessons-0.1.0.zip", tmp_path)
    return tmp_path


def contents(folder, pattern="**/*"):
    files = filter(Path.is_file, folder.glob(pattern))
    return {path.relative_to(folder): path.read_bytes() for path in files}


def printed_by(code, folder):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, cwd=folder, text=True)


def test_copy_updates_the_checks_and_touches_no_notebook(earlier, capsys):
    notebooks = contents(earlier, "*.ipynb")
    times = {path: path.stat().st_mtime_ns for path in earlier.glob("*.ipynb")}
    main(["copy", str(earlier)])
    assert contents(earlier, "checks/*") == contents(NOTEBOOKS, "checks/*.py")
    assert notebooks.items() <= contents(earlier, "*.ipynb").items()
    assert times == {path: path.stat().st_mtime_ns for path in times}
    said = capsys.readouterr().out
    assert "checks were updated" in said and "checks-earlier-1" in said


def test_a_teachers_exercise_works_and_stale_bytecode_is_not_used(earlier):
    (earlier / "checks" / "mine.py").write_text(
        "from checks.judge import Exercise\n"
        "double = Exercise(lambda x: 2 * x, {}, [(1,), (3,)])\n"
    )
    never_checked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    compileall.compile_dir(earlier / "checks", quiet=1, invalidation_mode=never_checked)
    main(["copy", str(earlier)])
    code = (
        "from checks import check, lesson08, mine\n"
        "check(mine.double, lambda x: x + x)\n"
        "check(lesson08.best_dual, 0.22)"
    )
    assert printed_by(code, earlier).startswith("Correct.\nNot yet: close")


def test_nothing_written_in_the_checks_is_lost_even_if_read_only(earlier):
    checks = earlier / "checks"
    (checks / "lesson01.py").write_text("# my own advice")
    (checks / "notes").mkdir()
    (checks / "notes" / "week1.txt").write_text("my notes")
    before = contents(checks)
    for path in before:
        (checks / path).chmod(0o444)
    main(["copy", str(earlier)])
    assert contents(earlier / "checks-earlier-1") == before
    assert (checks / "notes" / "week1.txt").read_text("utf-8") == "my notes"

    (checks / "lesson01.py").write_text("# more advice")
    main(["copy", str(earlier)])
    assert contents(earlier / "checks-earlier-1") == before
    assert (earlier / "checks-earlier-2" / "lesson01.py").read_text(
        "utf-8"
    ) == "# more advice"


def test_a_second_copy_changes_nothing(earlier, capsys):
    main(["copy", str(earlier)])
    before = contents(earlier)
    main(["copy", str(earlier)])
    assert contents(earlier) == before
    assert "checks are up to date" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("method", "failing_call"), [("write_bytes", 5), ("rename", 1), ("rename", 2)]
)
def test_a_failed_update_leaves_the_copy_as_it_was(
    earlier, monkeypatch, method, failing_call
):
    before = contents(earlier)
    usual = getattr(Path, method)
    calls = []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == failing_call:
            raise OSError(errno.ENOSPC, "No space left on device")
        return usual(*arguments)

    monkeypatch.setattr(Path, method, failing)
    with pytest.raises(SystemExit, match="No space left"):
        main(["copy", str(earlier)])
    assert contents(earlier) == before


def test_a_file_called_checks_is_named_and_kept(tmp_path):
    (tmp_path / "checks").write_text("kept")
    with pytest.raises(SystemExit, match="checks"):
        main(["copy", str(tmp_path)])
    assert contents(tmp_path) == {Path("checks"): b"kept"}


def test_start_copies_the_homework_and_no_more_with_no_packages(tmp_path):
    command = [sys.executable, "-S", ROOT / "start.py", "homework", "mine"]
    subprocess.run(command, cwd=tmp_path, check=True)
    sets = contents(HOMEWORK, "homework_[1234].ipynb")
    assert len(sets) == 4
    copied = contents(tmp_path / "mine")
    for name, data in sets.items():
        assert without_stamp(tmp_path / "mine" / name) == json.loads(data)
        del copied[name]
    assert copied == contents(HOMEWORK, "questions/*.py")
    code = "from questions import hand_in, set1, set2, set3, set4; print(set1.__file__)"
    assert "mine" in printed_by(code, tmp_path / "mine")


def test_homework_fixes_the_questions_and_overwrites_no_notebook(tmp_path):
    main(["homework", str(tmp_path)])
    (tmp_path / "homework_2.ipynb").write_text("my work")
    (tmp_path / "questions" / "set1.py").write_text("# changed")
    main(["homework", str(tmp_path)])
    assert (tmp_path / "homework_2.ipynb").read_text("utf-8") == "my work"
    assert contents(tmp_path, "questions/*") == contents(HOMEWORK, "questions/*.py")
    assert (tmp_path / "questions-earlier-1" / "set1.py").read_text(
        "utf-8"
    ) == "# changed"
