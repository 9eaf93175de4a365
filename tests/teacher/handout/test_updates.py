"""`copy` and `homework` deliver corrections, and overwrite no work."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_output

from svm_course.cli import main
from svm_course.layout import ROOT
from svm_course.teacher.commands.handout import main as write_handout
from tests.support.commands import (
    SVM_COURSE,
    add_words,
    call,
    files_in,
    handout_of,
    refusal,
    text_in,
    write,
    write_notebook,
)

UNIT = 'lessons = ["a.ipynb", "b.ipynb"]\nfiles = ["my data"]'
DATA = "my data/é 1.csv"
# Runs a command, and dies without cleaning up at a chosen call of a method of `Path`.
KILLED = """
import os, pathlib, sys
from svm_course.cli import main
from svm_course.teacher.commands import handout
method, left = sys.argv[1], int(sys.argv[2])
usual = getattr(pathlib.Path, method)
def dying(*arguments):
    global left
    left -= 1
    return usual(*arguments) if left else os._exit(9)
setattr(pathlib.Path, method, dying)
handout.main(sys.argv[4:]) if sys.argv[3] == "handout" else main(sys.argv[3:])
"""


class Term:
    """A teacher who corrects a unit, and a student who copies each handout."""

    def __init__(self, folder):
        self.teacher = folder / "teacher"
        self.mine = folder / "mine"
        self.number = 0
        self.correct()
        self.copy()

    def correct(self, unit=UNIT):
        self.number += 1
        words = f"version {self.number}"
        for name in "abc":
            write_notebook(self.teacher / f"{name}.ipynb", words, new_code_cell("1"))
        write(self.teacher / DATA, words)
        self.handout = handout_of(self.teacher, unit, f"class {self.number}")

    def copy(self):
        return call(sys.executable, "-S", self.handout / "start.py", "copy", self.mine)

    def revised(self):
        return sorted(
            path.name
            for path in self.mine.rglob("*-revised*")
            if path.parent.name != ".replaced"
        )


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path)


def test_what_was_only_run_is_replaced_and_links_to_a_new_lesson(term):
    notebook = nbformat.read(term.mine / "b.ipynb", 4)
    notebook.cells[2].outputs = [new_output("stream", text="1")]
    notebook.cells[2].id = "another"
    notebook.cells.append(new_code_cell(""))
    nbformat.write(notebook, term.mine / "b.ipynb")
    before = files_in(term.mine)
    term.copy()
    assert files_in(term.mine) == before  # with no correction, the outputs stay

    term.correct(UNIT.replace('"b.ipynb"', '"b.ipynb", "c.ipynb"'))
    assert f"    a.ipynb\n    b.ipynb\n    {DATA}\n" in term.copy()
    assert "Next: [c](c.ipynb)" in text_in(term.mine / "b.ipynb")
    assert (term.mine / DATA).read_text("utf-8") == "version 2"
    assert term.revised() == []
    assert before["b.ipynb"] in files_in(term.mine / ".replaced").values()


def test_work_stays_and_the_revised_version_comes_once(term):
    add_words(term.mine / "a.ipynb", "My work")
    write(term.mine / DATA, "My data")
    work = {name: (term.mine / name).read_bytes() for name in ("a.ipynb", DATA)}
    term.copy()
    assert term.revised() == []  # nothing has been revised

    for _ in range(2):
        term.correct()
        assert "a.ipynb: see a-revised.ipynb" in term.copy()
        assert "revised" not in term.copy()
        assert term.revised() == ["a-revised.ipynb", "é 1-revised.csv"]
    assert "version 3" in text_in(term.mine / "a-revised.ipynb")

    add_words(term.mine / "a-revised.ipynb", "More work")
    work["a-revised.ipynb"] = (term.mine / "a-revised.ipynb").read_bytes()
    assert "revised" not in term.copy()
    term.correct()
    term.copy()
    assert "version 4" in text_in(term.mine / "a-revised-2.ipynb")
    assert work.items() <= files_in(term.mine).items()


def test_work_that_was_copied_out_of_a_handout_is_still_work(term):
    shutil.rmtree(term.mine)
    add_words(term.handout / "notebooks" / "a.ipynb", "My work")
    write(term.handout / "notebooks" / DATA, "My data")
    term.copy()
    term.correct()
    term.copy()
    assert "My work" in text_in(term.mine / "a.ipynb")
    assert (term.mine / DATA).read_text("utf-8") == "My data"


def test_a_corrected_picture_arrives(tmp_path):
    write_notebook(tmp_path / "a.ipynb", "![plot](plot.png)")
    for pixels in ("old", "new"):
        write(tmp_path / "plot.png", pixels)
        handout = handout_of(tmp_path, 'lessons = ["a.ipynb"]', pixels)
        call(sys.executable, "-S", handout / "start.py", "copy", tmp_path / "mine")
    newest = (handout / "notebooks" / "a.ipynb").read_bytes()
    assert (tmp_path / "mine" / "a.ipynb").read_bytes() == newest


def test_a_corrected_set_arrives(source, tmp_path):
    command = [sys.executable, "-S", source / "start.py", "homework", tmp_path / "mine"]
    call(*command)
    add_words(tmp_path / "mine" / "homework_1.ipynb", "My work")
    for number in (1, 2):
        add_words(source / f"notebooks/homework/homework_{number}.ipynb", "Corrected.")
    call(*command)
    assert "My work" in text_in(tmp_path / "mine" / "homework_1.ipynb")
    for name in ("homework_1-revised.ipynb", "homework_2.ipynb"):
        assert "Corrected." in text_in(tmp_path / "mine" / name)


@pytest.mark.parametrize(
    ("archive", "command"),
    [("lessons-0.1.0", "copy"), ("lessons-2", "copy"), ("homework-1", "homework")],
)
def test_a_copy_with_no_fingerprints_keeps_every_notebook(archive, command, tmp_path):
    shutil.unpack_archive(ROOT / "tests" / "old_copy" / f"{archive}.zip", tmp_path)
    notebooks = {path: path.read_bytes() for path in tmp_path.glob("*.ipynb")}
    for path in list(notebooks)[:1]:
        add_words(path, "My work")
        notebooks[path] = path.read_bytes()
    main([command, str(tmp_path)])
    assert notebooks and notebooks == {path: path.read_bytes() for path in notebooks}
    assert list(tmp_path.glob("*-revised.ipynb"))
    after = files_in(tmp_path)
    main([command, str(tmp_path)])
    assert files_in(tmp_path) == after


def kill(method, call_number, *command):
    line = [sys.executable, "-c", KILLED, method, str(call_number), *command]
    assert subprocess.run(line, cwd=ROOT, capture_output=True).returncode == 9


def visible_files(folder):
    return {x: data for x, data in files_in(folder).items() if not x.startswith(".")}


@pytest.mark.parametrize("command", ["copy", "homework"])
@pytest.mark.parametrize("method", ["replace", "write_bytes"])
def test_a_killed_copy_is_completed_by_the_next(command, method, tmp_path):
    kill(method, 3, command, tmp_path / "killed")
    for name in ("killed", "whole"):
        main([command, str(tmp_path / name)])
    assert visible_files(tmp_path / "killed") == visible_files(tmp_path / "whole")


def test_a_handout_killed_while_it_is_written_is_begun_again(tmp_path):
    kill("write_bytes", 100, "handout", tmp_path / "killed")
    assert [path.name for path in tmp_path.glob("killed/*")] == ["UNFINISHED-HANDOUT"]
    for name in ("killed", "whole"):
        write_handout([str(tmp_path / name)])
    assert files_in(tmp_path / "killed") == files_in(tmp_path / "whole")


def test_a_handout_killed_at_the_last_step_cannot_pass_for_whole(tmp_path):
    kill("rename", 5, "handout", tmp_path)
    assert not (tmp_path / "start.py").exists()
    with pytest.raises(SystemExit, match="part of a handout"):
        write_handout([str(tmp_path)])


@pytest.mark.parametrize(
    "words", ["handout {}", "handout {}/a", "handout x --unit {}", "copy {}"]
)
def test_a_loop_of_links_is_named(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loop").symlink_to("loop")
    command = [sys.executable, "-c", SVM_COURSE, *words.format("loop").split()]
    assert "loop" in refusal(*command)


def test_corrected_data_reach_a_student_who_works_in_the_first_handout(term):
    term.mine = term.handout / "notebooks"
    term.correct()
    term.copy()
    assert (term.mine / DATA).read_text("utf-8") == "version 2"
    assert term.revised() == []
