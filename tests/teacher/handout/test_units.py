"""A teacher's unit: its file, its notebooks, its handout and its homework."""

import re
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from svm_course.layout import TEACHING
from svm_course.teacher.commands.handout import main as write_handout
from svm_course.teacher.units import UnitError, adapted, read_unit
from tests.support.commands import call, write, write_notebook
from tests.support.homework import cell_of, run_all, solutions
from tests.support.marking import Class

UNIT = r"""
title = "Theory <b> & $5"
teacher = "A. Teacher"
lessons = ["00", 1, "11_soft_margin", "12", "mine/my notes.ipynb", "13"]
homework = [2]
files = ["data/points.csv"]

[[question]]
homework = 2
points = 5
text = '''Why is $\beta$ signed? ![A sketch](mine/a.png)'''
rubric = "- 5: for the secret reason."
"""
NOTES = """\
# My notes

![One](a.png) <img src="../mine/a.png" width="9"> `![code](none.png)`

See [kernels](12_kernels.ipynb#XOR), [SMO](14_smo.ipynb) and [this](https://a.example).
"""


@pytest.fixture
def unit_file(tmp_path):
    write_notebook(tmp_path / "mine" / "my notes.ipynb", NOTES, new_code_cell("1"))
    write(tmp_path / "mine" / "a.png", "pixels")
    write(tmp_path / "data" / "points.csv", "1,2")
    write(tmp_path / "unit.toml", UNIT)
    return tmp_path / "unit.toml"


def prose(notebook):
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    return "\n".join(cell["source"] for cell in cells)


def test_the_whole_course_is_the_default_and_is_left_as_it_is():
    unit = read_unit()
    assert (unit.homework, unit.warnings) == ([1, 2, 3, 4], [])
    for lesson in unit.lessons:
        assert prose(adapted(lesson, unit)) == prose(nbformat.read(lesson.path, 4))


def test_a_unit_has_its_own_map_neighbours_and_links(unit_file):
    unit = read_unit(unit_file)
    first, *_, kernels, notes, last = (prose(adapted(x, unit)) for x in unit.lessons)
    assert r"Theory \<b\> \& <span>\$</span>5 · A. Teacher" in first
    listed = re.findall(r"(?m)^\| \[(\w+)", first)
    assert listed == ["00", "01", "11", "12", "My", "13"]
    assert "route" not in first + kernels + last
    assert kernels.endswith("| Next: [My notes](my%20notes.ipynb)")
    assert last.endswith("Previous: [My notes](my%20notes.ipynb)")
    assert "[kernels](12_kernels.ipynb#XOR), SMO and [this](https:" in notes
    assert notes.count("attachment:") == 2 and "(none.png)" in notes


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ('"13"', '"31"', "no lesson '31'"),
        ('"13"', '"12"', "'12_kernels' is taken"),
        (', "13"', "", "Homework 2 is on lessons that the unit lacks: 13"),
        ("homework = [2]", "homework = [9]", "no homework 9"),
        ("homework = [2]", "homework = []", "A question is for homework 2"),
        ("homework = [2]", "homework = 2", r"`homework` .* such as \[2\]"),
        ("lessons =", "lesson =", "`lesson` means nothing"),
        ("title =", "# ", "`title` is needed"),
        ('"12"', "012", "line 4.*quotation marks"),
        ("my notes", "gone", "no lesson 'mine/gone.ipynb'"),
        ("points.csv", "gone.csv", "no file 'data/gone.csv'"),
        ("points = 5", "points = 5\ndecks = []", "must come last"),
        ("'''", '"""', "three single quotes"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(old, new, advice, unit_file, tmp_path):
    write(unit_file, UNIT.replace(old, new))
    with pytest.raises(SystemExit, match=f"unit.toml: .*{advice}"):
        write_handout([str(tmp_path / "class"), "--unit", str(unit_file)])
    assert not (tmp_path / "class").exists()


def test_parts_lose_their_numbers_or_take_the_teachers_titles(unit_file):
    write(unit_file, UNIT.replace('"12", ', '"# Week 2", "12", '))
    titles = [title for title, _ in read_unit(unit_file).parts()]
    assert titles[2:] == ["The SVM that people use", "Week 2"]


def test_a_missing_picture_is_named(unit_file):
    (unit_file.parent / "mine" / "a.png").unlink()
    unit = read_unit(unit_file)
    with pytest.raises(UnitError, match="my notes.ipynb shows a.png"):
        adapted(unit.lessons[4], unit)


def test_a_missing_prerequisite_is_only_a_warning(tmp_path, capsys):
    write(tmp_path / "u.toml", 'title = "T"\nlessons = ["12", "11"]')
    write_handout([str(tmp_path / "class"), "--unit", str(tmp_path / "u.toml")])
    warnings = re.findall(r"Lesson (\d+) needs (\d+)", capsys.readouterr().err)
    assert warnings == [("12", "11"), ("11", "01")]
    assert not list(tmp_path.glob("class/notebooks/homework/*.ipynb"))


@pytest.mark.parametrize("path", sorted(TEACHING.glob("units/*")), ids=lambda p: p.stem)
def test_no_link_of_a_shipped_unit_is_dead(path):
    unit = read_unit(path)
    names = {lesson.path.name for lesson in unit.lessons}
    for lesson in unit.lessons:
        assert set(re.findall(r"\((\w+\.ipynb)", prose(adapted(lesson, unit)))) <= names


def test_from_the_handout_to_the_marks(unit_file, tmp_path):
    folder = tmp_path / "class"
    write_handout([str(folder), "--unit", str(unit_file)])
    assert "A. Teacher" in (folder / "README.md").read_text(encoding="utf-8")
    everything = [path for path in folder.rglob("*") if path.is_file()]
    assert not any(b"secret reason" in path.read_bytes() for path in everything)
    for command in ("copy", "homework"):
        call(sys.executable, "-S", folder / "start.py", command, tmp_path / "copy")
    copied = sorted((tmp_path / "copy").glob("*.ipynb"))
    assert " ".join(path.name[:2] for path in copied) == "00 01 11 12 13 ho my"
    assert (tmp_path / "copy" / "data" / "points.csv").exists()
    for path in copied:
        nbformat.validate(nbformat.read(path, 4))

    homework = nbformat.read(tmp_path / "copy" / "homework_2.ipynb", 4)
    assert "There are 45 points, of which 15 are for" in homework.cells[0].source
    answers = {"student_id": "student_id = 'ann'", "set2_4a": "To be tidy."}
    for cell_id, source in (solutions(2) | answers).items():
        cell_of(homework, cell_id).source = source
    group = Class(tmp_path / "download")
    group.put("ann.ipynb", run_all(homework))
    with pytest.raises(SystemExit, match="--unit"):
        group.mark()
    group.mark("--unit", unit_file)
    assert all(x in group.answers("set2_4a") for x in ["secret reason", "To be tidy."])
    group.fill("4")
    ann = group.mark("--unit", unit_file)["ann.ipynb"]
    assert (ann["set2_4a (5 by hand)"], ann["total"]) == ("4", "42")
    assert "42 of 45" in group.feedback()[0]
