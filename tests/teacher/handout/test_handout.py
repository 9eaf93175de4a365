"""The command `handout`: what a class gets, and what it must not."""

import errno
import json
import os
import re
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from svm_course.copying.blank_sets import NO_WORDS, finding
from svm_course.layout import ROOT, notebooks, problem_sets
from svm_course.teacher.commands.handout import main as write_handout
from svm_course.teacher.handout.contents import contents
from svm_course.teacher.units import read_unit
from tests.support.commands import (
    PRIVATE,
    call,
    commands_in,
    files_in,
    handout_in,
    handout_of,
    refusal,
    write,
    write_notebook,
)

PROBLEM_SETS = [path.name for path in problem_sets()]
START = [sys.executable, "-S", "start.py"]  # -S hides every installed package
SECRET_FOLDERS = ["svm_course/judges", "tests/judges/solutions"]


def long_lines(data):
    lines = [line.strip() for line in data.decode().splitlines()]
    return {line for line in lines if len(line) > 50 and "import " not in line}


def text_of(name, data):
    if not name.endswith(".ipynb"):
        return data
    cells = json.loads(data)["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells).encode()


def test_no_stray_gets_in(handout):
    assert files_in(handout) == contents(read_unit())
    assert not any(PRIVATE.encode() in data for data in contents(read_unit()).values())


def test_no_judge_rubric_or_solution_gets_in():
    files = contents(read_unit())
    handed_out = set().union(*(long_lines(text_of(*file)) for file in files.items()))
    secrets = [
        path
        for folder in SECRET_FOLDERS
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".md")
    ]
    assert len(secrets) > 10
    for path in [*secrets, *ROOT.glob("docs/rubrics.md")]:
        assert path.relative_to(ROOT).as_posix() not in files
        lines = long_lines(path.read_bytes())
        # A solution may borrow a line or two from a lesson.
        assert len(lines & handed_out) <= len(lines) // 4, path


@pytest.mark.parametrize(
    "folder",
    [
        "helpers",
        "svm_solver",
        "svm_widgets",
        "notebooks/checks",
        "notebooks/homework/questions",
    ],
)
def test_the_list_omits_nothing_that_notebooks_need(folder):
    names = [f"{folder}/{name}" for name in files_in(ROOT / folder)]
    needed = {name for name in names if not re.search(r"/\.|__pycache__", name)}
    assert needed - contents(read_unit()).keys() == set()


def test_no_link_is_dead(handout):
    pages = [*handout.rglob("*.md"), *handout.rglob("*.ipynb")]
    for page in pages:
        text = text_of(page.name, page.read_bytes()).decode()
        for link in re.findall(r"\]\(([\w./-]+\.\w+|\.\./[\w/]+)[#)]", text):
            assert (page.parent / link).exists(), (page.name, link)
    installing = (handout / "docs" / "installing.md").read_text(encoding="utf-8")
    assert "](load-csv.md)" in installing


def test_a_unit_gets_only_the_checks_questions_and_pages_that_it_needs(tmp_path):
    write_notebook(
        tmp_path / "mine.ipynb", new_code_cell("from checks import lesson22")
    )
    lessons = 'lessons = ["01", "11", "12", "13", "16", "mine.ipynb"]'
    handout = handout_of(tmp_path, f"{lessons}\nhomework = [2]")

    def names(pattern):
        return " ".join(sorted(path.stem for path in handout.glob(pattern)))

    checks = "lesson01 lesson11 lesson12 lesson13 lesson16 lesson22"
    assert names("notebooks/checks/lesson*") == checks
    assert names("notebooks/homework/questions/set*") == "set2 set2_data"
    assert names("docs/*") == "helpers installing load-csv reference"
    only_its_own = os.environ | {"PYTHONPATH": f"{handout}{os.pathsep}homework"}
    code = f"from checks import {checks.replace(' ', ', ')}; import questions.set2"
    call(sys.executable, "-c", code, cwd=handout / "notebooks", env=only_its_own)


def test_a_zipped_handout_serves_a_student(handout, tmp_path):
    call(sys.executable, "-m", "zipfile", "-c", tmp_path / "class.zip", handout)
    shutil.rmtree(handout)
    shutil.unpack_archive(tmp_path / "class.zip", tmp_path / "Downloads")
    folder = tmp_path / "Downloads" / "class"

    listed = commands_in(call(*START, "help", cwd=folder))
    assert listed == ["start", "copy", "homework"]
    for name in ("handout", "mark", "slides", "test"):
        assert "a teacher's command" in refusal(*START, name, "x", cwd=folder)
    assert not list(folder.glob(".venv*"))

    write(folder / "notebooks" / "homework" / PROBLEM_SETS[0], "my own work")
    call(*START, "copy", "mine", cwd=folder)
    call(*START, "homework", "mine", cwd=folder)
    copied = {path.name for path in (folder / "mine").iterdir()}
    expected = {path.name for path in [*notebooks(), *problem_sets()]}
    assert copied == expected | {
        "checks",
        "questions",
        "svm_glossary.md",
        ".svm-course-fingerprints.json",
    }


def test_a_folder_may_hold_git_and_nothing_else(tmp_path, capsys):
    write(tmp_path / ".git" / "HEAD", "kept")
    write_handout([str(tmp_path)])
    assert "docs/handout.md" in capsys.readouterr().out
    write(tmp_path / "README.md", "my own words")
    before = files_in(tmp_path)
    assert before[".git/HEAD"] == b"kept"
    with pytest.raises(SystemExit, match="overwrites nothing"):
        write_handout([str(tmp_path)])
    assert files_in(tmp_path) == before


def test_a_file_in_place_of_the_folder_is_named_and_kept(tmp_path):
    write(tmp_path / "file", "kept")
    with pytest.raises(SystemExit, match="handout into .*file"):
        write_handout([str(tmp_path / "file")])
    assert files_in(tmp_path) == {"file": b"kept"}


def test_a_full_disk_leaves_no_half_handout(tmp_path, monkeypatch):
    write(tmp_path / ".git" / "HEAD", "kept")
    usual = Path.write_bytes

    def failing(path, data):
        if path.name == PROBLEM_SETS[1]:
            raise OSError(errno.ENOSPC, "No space left on device")
        return usual(path, data)

    monkeypatch.setattr(Path, "write_bytes", failing)
    with pytest.raises(SystemExit, match="No space left"):
        write_handout([str(tmp_path)])
    assert [path.name for path in tmp_path.iterdir()] == [".git"]


def test_a_missing_file_is_named(source):
    (source / "LICENSE").unlink()
    assert "LICENSE" in refusal(*handout_in(source, "class"), cwd=source)
    assert not (source / "class").exists()


@pytest.mark.parametrize("command", ["handout", "homework"])
def test_a_worked_set_is_refused_before_anything_is_written(command, source):
    path = source / "notebooks" / "homework" / PROBLEM_SETS[1]
    write(path, path.read_text(encoding="utf-8").replace("w1 = ...", "w1 = [1, 2]"))
    line = handout_in(source) if command == "handout" else [*START, command]
    message = refusal(*line, "class", cwd=source)
    assert re.findall(r"homework_\d.ipynb", message) == [path.name]
    assert not (source / "class").exists()


def test_homework_leaves_a_solution_in_questions_behind(source):
    call(*START, "homework", "sets", cwd=source)
    assert PRIVATE.encode() not in files_in(source / "sets").values()


@pytest.fixture(params=problem_sets(), ids=PROBLEM_SETS)
def notebook(request):
    return nbformat.read(request.param, as_version=4)


@pytest.fixture
def found_in(tmp_path):
    def found_in(notebook):
        write(tmp_path / "set.ipynb", json.dumps(notebook))
        return finding(tmp_path / "set.ipynb")

    return found_in


@pytest.mark.parametrize(
    ("blank", "filled", "called"),
    [
        ('student_id = ""', 'student_id = "teacher"', "an ID"),
        (" = ...", " = 0.5", "an answer"),
        (" = ...", " = ...\n# w = fit(X, y).w", "an answer"),
        (NO_WORDS, f"{NO_WORDS}\nBy weak duality", "a written answer"),
    ],
)
def test_work_in_any_one_cell_is_found(notebook, found_in, blank, filled, called):
    cells = [cell for cell in notebook.cells[1:] if blank in cell.source]
    assert cells
    for cell in cells:
        original = cell.source
        cell.source = original.replace(blank, filled, 1)
        number = notebook.cells.index(cell) + 1
        assert found_in(notebook).endswith(f"{called}: cell {number}")
        cell.source = original


def test_a_receipt_is_found_though_the_answer_was_taken_out(notebook, found_in):
    cell = next(cell for cell in notebook.cells if cell.source.startswith("hand_in("))
    cell.outputs = [new_output("display_data", {"text/plain": "1b is recorded"})]
    assert "output: cell" in found_in(notebook)


@pytest.mark.parametrize("new_cell", [new_code_cell, new_markdown_cell])
def test_work_in_an_added_cell_is_found(notebook, found_in, new_cell):
    notebook.cells.insert(4, new_cell("w = fit(X, y).w"))
    assert found_in(notebook).endswith("added text or code: cell 5")


def test_rewording_is_not_work(notebook, found_in):
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and cell.source != NO_WORDS:
            cell.source += "\n\nThis is due on Friday."
    notebook.cells.append(new_code_cell(""))  # as Shift+Enter leaves at the end
    assert found_in(notebook) is None


@pytest.mark.parametrize("spoiled", [{}, [], {"cells": [3]}, {"cells": [{}]}])
def test_a_spoiled_set_is_named(found_in, spoiled):
    assert "set.ipynb is missing, or cannot be read" in found_in(spoiled)
