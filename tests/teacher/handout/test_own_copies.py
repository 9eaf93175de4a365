"""A teacher's copies of the course's notebooks, beside a unit."""

import shutil
import sys

import nbformat
import pytest

from svm_course.cli import main
from svm_course.layout import HOMEWORK, NOTEBOOKS
from svm_course.teacher.units import UnitError, homework_of, read_unit
from tests.support.commands import (
    add_words,
    call,
    handout_in,
    handout_of,
    text_in,
    write,
)

SOFT, KERNELS, SET = "11_soft_margin.ipynb", "12_kernels.ipynb", "homework_2.ipynb"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "spring"
    main(["copy", str(folder)])
    main(["homework", str(folder)])
    write(folder / "unit.toml", 'title = "T"')
    return folder


def test_only_edited_copies_replace_ours(folder):
    for name in (SOFT, SET):
        add_words(folder / name, "My words.")
    write(folder / "11_soft_margin.md", "# My deck")
    write(folder / "reference.md", "# My symbols")
    unit = read_unit(folder / "unit.toml")
    (lesson,) = [each for each in unit.lessons if each.path.parent != NOTEBOOKS]
    assert (lesson.path, lesson.deck.parent) == (folder / SOFT, folder)
    assert unit.warnings == []
    assert "My words." in homework_of(2, unit)["cells"][0]["source"]
    assert unit.problem_sets[1].parent == HOMEWORK
    handout = handout_of(folder, "")
    assert "My words." in text_in(handout / "notebooks" / "homework" / SET)
    assert (handout / "docs" / "reference.md").read_text("utf-8") == "# My symbols"


@pytest.mark.parametrize("lessons", ["", f'lessons = ["01", "11", "{KERNELS}", "13"]'])
def test_an_upgrade_arrives_or_is_announced(lessons, folder, source, tmp_path):
    write(folder / "unit.toml", f'title = "T"\n{lessons}')
    for name in (SOFT, SET):
        add_words(folder / name, "My words.")
    for name in (SOFT, KERNELS, f"homework/{SET}"):
        add_words(source / "notebooks" / name, "Corrected.")
    code = (
        "import sys, pathlib; from svm_course.teacher.units import read_unit\n"
        "print(*read_unit(pathlib.Path(sys.argv[1])).warnings, sep='\\n', end='')"
    )
    warnings = [sys.executable, "-c", code, folder / "unit.toml"]
    call(*handout_in(source, tmp_path / "class", "--unit", folder / "unit.toml"))
    assert "Corrected." in text_in(tmp_path / "class" / "notebooks" / KERNELS)
    assert "My words." in text_in(tmp_path / "class" / "notebooks" / SOFT)
    said = call(*warnings, cwd=source).splitlines()
    assert [line.partition(" has changed since")[0] for line in said] == [
        f"The course's {name}" for name in (SOFT, SET)
    ]

    for command, name in [("copy", SOFT), ("homework", SET)]:  # as they advise
        call(sys.executable, "-S", source / "start.py", command, folder)
        revised = folder / name.replace(".", "-revised.")
        add_words(revised, "My words.")
        revised.replace(folder / name)
    assert call(*warnings, cwd=source) == ""


def test_a_copy_with_no_fingerprint_is_kept_unless_it_equals_ours(folder):
    for name in (SOFT, KERNELS):
        shutil.copy(NOTEBOOKS / name, folder)
    add_words(folder / SOFT, "Old words.")
    unit = read_unit(folder / "unit.toml")
    own = [each.path.name for each in unit.lessons if each.path.parent == folder]
    (warning,) = unit.warnings
    assert own == [SOFT] and SOFT in warning and "no fingerprint" in warning


def test_a_worked_copy_of_a_set_is_refused(folder):
    text = (folder / SET).read_text("utf-8")
    write(folder / SET, text.replace("w1 = ...", "w1 = [1, 2]"))
    with pytest.raises(SystemExit, match=f"spring.{SET} holds\n +an answer"):
        handout_of(folder, "")


def test_a_copy_of_a_set_must_keep_its_parts(folder):
    notebook = nbformat.read(folder / SET, 4)
    notebook.cells = [cell for cell in notebook.cells if cell.id != "set2_1b"]
    nbformat.write(notebook, folder / SET)
    with pytest.raises(UnitError, match="marking needs: set2_1b"):
        read_unit(folder / "unit.toml")


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_sets_total_includes_the_teachers_questions(number, tmp_path):
    question = f'[[question]]\nhomework = {number}\npoints = 3\ntext = "Why?"\n'
    write(tmp_path / "unit.toml", f'title = "T"\n{question * 2}')
    first = homework_of(number, read_unit(tmp_path / "unit.toml"))["cells"][0]["source"]
    assert "There are 46 points, of which 16 are for written answers." in first
    assert "40" not in first
