"""The course's decks agree with its lessons, and say so when an edit ends that."""

import json
import re
import shutil
from functools import cache

import pytest

from svm_course.layout import ROOT, TEACHING, problem_set
from svm_course.teacher.commands import reread
from svm_course.teacher.slides import rereading, writing
from svm_course.teacher.units import read_unit
from tests.support.commands import write_notebook
from tests.support.decks import decks_in, unit_with
from tests.support.lessons import LESSONS

pytestmark = pytest.mark.one_python

each_lesson = pytest.mark.parametrize("name", [path.stem for path in LESSONS.values()])


@cache
def shipped():
    return decks_in(read_unit())


@pytest.mark.quotes_lesson
def test_no_slide_is_waiting_to_be_reread():
    decks = shipped().values()
    assert [notice for deck in decks for notice in rereading.to_reread(deck)] == []


@each_lesson
@pytest.mark.quotes_lesson
def test_each_slide_has_the_notes_of_its_own_cells_and_no_others(name):
    deck = shipped()[name]
    for slide in deck.slides[1:]:
        own = {part.html() for cell in slide.cells for part in cell.parts}
        parts = [part for cell in deck.cells for part in cell.parts]
        prose = {part.html() for part in parts if part.kind == "paragraph"}
        assert set(slide.notes) & prose == own & prose, slide.title


def edited_lesson_11(folder, old, new):
    """A teacher's copy of the lesson and its deck, with an edit to the prose."""
    notebook = json.loads(LESSONS["11"].read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = "".join(cell["source"]).replace(old, new)
    (folder / LESSONS["11"].name).write_text(json.dumps(notebook))
    shutil.copy(TEACHING / "slides" / "11_soft_margin.md", folder)
    return unit_with(folder, 'lessons = ["11_soft_margin.ipynb"]')


def notices_for(unit):
    return list(rereading.to_reread(decks_in(unit)["11_soft_margin"]))


@pytest.mark.parametrize(
    ("old", "new", "typed"),
    [(r"\xi", r"\zeta", r"\\xi|ξ"), (r"\alpha", r"\lambda", r"\\alpha|α")],
)
def test_renaming_a_symbol_lists_every_slide_that_types_it(tmp_path, old, new, typed):
    unit = edited_lesson_11(tmp_path, old, new)
    listed = [
        int(re.search(r"\.md, line (\d+)", x)[1])
        for x in notices_for(unit)
        if ", line" in x
    ]
    text = unit.lessons[0].deck.read_text("utf-8").partition("<!--")[0]
    start = 1
    starts = set()
    for number, line in enumerate(text.split("\n"), start=1):
        if line.startswith("## "):
            start = number
        if re.search(typed, line):
            starts.add(start)
    assert len(starts) >= 4
    assert starts <= set(listed)


@pytest.fixture
def our_decks(tmp_path_factory, monkeypatch):
    """A stand-in for the course's decks, which a test may upgrade."""
    teaching = tmp_path_factory.mktemp("teaching")
    monkeypatch.setattr("svm_course.teacher.units.reading.TEACHING", teaching)
    monkeypatch.setattr(
        "svm_course.teacher.slides.records.OUR_DECKS", teaching / "slides"
    )
    return shutil.copytree(TEACHING / "slides", teaching / "slides")


def test_rereading_neither_copies_nor_changes_our_decks(tmp_path, our_decks):
    edited_lesson_11(tmp_path, r"\xi", r"\zeta").lessons[0].deck.unlink()
    lines = ['lessons = ["01", "11"]', 'decks = ["three_weeks/class_2.md"]']
    unit = unit_with(tmp_path, *lines)
    before = {path: path.read_bytes() for path in our_decks.rglob("*.md")}
    reread.reread(unit, ("",))
    assert {path: path.read_bytes() for path in before} == before
    assert list(tmp_path.glob("*.md")) == []
    notices = notices_for(read_unit(unit.path))
    assert notices and all("has ξ" in x for x in notices)


def test_an_upgraded_deck_arrives_after_a_reading_and_is_listed(tmp_path, our_decks):
    unit = edited_lesson_11(tmp_path, "No value of $C$ is right", "Any $C$ is right")
    unit.lessons[0].deck.unlink()
    unit = read_unit(unit.path)
    reread.reread(unit, ("",))
    assert notices_for(unit) == []
    ours = our_decks / "11_soft_margin.md"
    text = ours.read_text("utf-8").replace("$C$ is a hyperparameter", "Corrected")
    ours.write_text(text, encoding="utf-8")
    (notice,) = notices_for(read_unit(unit.path))
    assert 'changed under "Corrected"' in notice


def test_a_deck_that_hides_ours_is_named(tmp_path, capsys):
    unit = edited_lesson_11(tmp_path, "No value of $C$ is right", "Any $C$ is right")
    reread.reread(unit, ("",))
    deck = unit.lessons[0].deck
    for added, can_go in [("", True), ("\n## Mine", False)]:
        deck.write_text(deck.read_text("utf-8") + added, encoding="utf-8")
        writing.print_notices(list(decks_in(unit).values()), unit)
        said = capsys.readouterr().out
        assert f"{deck} replaces the course's deck" in said
        assert ("you can delete it" in said) == can_go


def renamed_copy(path, folder):
    text = path.read_text("utf-8").replace(r"\xi", r"\zeta").replace("ξ", "ζ")
    (folder / path.name).write_text(text, encoding="utf-8")


def test_a_reading_does_not_forget_a_symbol_of_a_teachers_own_lesson(tmp_path):
    def with_symbol(name):
        write_notebook(tmp_path / "mine.ipynb", f"# Mine\n\nTake $\\{name}$.")
        unit = unit_with(tmp_path, 'lessons = ["mine.ipynb"]')
        reread.reread(unit, ("",))
        return list(rereading.left_behind(decks_in(unit)["mine"]))

    (tmp_path / "mine.md").write_text("## A slide\n\nWords\n\n@notes Mine")
    assert with_symbol("xi") == []
    (notice,) = with_symbol("zeta")
    reference = ROOT / "docs" / "reference.md"
    heading, *pages = notice.split("\n  ")
    assert heading == "mine has lost ξ, which is still in:"
    assert pages == [str(reference)]


def test_a_lost_symbol_is_listed_for_as_long_as_a_file_in_use_has_it(tmp_path):
    def files_with_xi():
        lessons = 'lessons = ["01", "11", "12", "13"]'
        question = "[[question]]\nhomework = 2\npoints = 1\ntext = 'A'\nrubric = 'ξ'"
        unit = unit_with(tmp_path, lessons, "homework = [2]", question)
        reread.reread(unit, ("11",))
        return rereading.lost_letters(decks_in(unit)["11_soft_margin"])["ξ"]

    renamed_copy(LESSONS["11"], tmp_path)
    renamed_copy(TEACHING / "slides" / "11_soft_margin.md", tmp_path)
    replaceable = [problem_set(2), ROOT / "docs" / "reference.md"]
    others = [rereading.RUBRICS / "set2_1a.md", tmp_path / "unit.toml"]
    assert set(files_with_xi()) == {*replaceable, *others}
    for path in replaceable:
        (tmp_path / path.name).write_bytes(path.read_bytes() + b"\n")
    assert set(files_with_xi()) == {problem_set(2), tmp_path / "reference.md", *others}
    for path in replaceable:
        renamed_copy(path, tmp_path)
    assert set(files_with_xi()) == set(others)


def test_one_command_records_that_the_slides_are_reread(tmp_path, monkeypatch):
    unit = edited_lesson_11(tmp_path, "No value of $C$ is right", "Any $C$ is right")
    (notice,) = notices_for(unit)
    assert 'changed under "$C$ is a hyperparameter"' in notice
    before = unit.lessons[0].deck.read_text("utf-8")
    monkeypatch.setattr("sys.argv", ["reread", "--unit", str(unit.path)])
    reread.main()
    assert notices_for(unit) == []
    after = unit.lessons[0].deck.read_text("utf-8")
    assert after.partition("<!--")[0] == before.partition("<!--")[0]


def test_a_new_section_that_no_slide_shows_is_named(tmp_path):
    unit = edited_lesson_11(tmp_path, "## Points that overlap", "## Mine\n\n- a\n- b\n")
    assert (
        'no slide shows the new or changed heading under "Mine"' in notices_for(unit)[0]
    )
