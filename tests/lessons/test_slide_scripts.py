"""What goes on a slide, what goes to the speaker, and when the slides are rebuilt."""

import re
import shutil
from functools import cache
from pathlib import Path
from unittest.mock import Mock

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from svm_course.book import guide
from svm_course.layout import NOTEBOOKS
from tests.support.lessons import LESSONS

pytest.importorskip("mdit_py_plugins")

from svm_course.book import BookError, freshness  # noqa: E402
from svm_course.book.pages import page_of  # noqa: E402
from svm_course.book.slides import __main__ as command  # noqa: E402
from svm_course.book.slides.class_plan import class_slides, slides_between  # noqa: E402
from svm_course.book.slides.deck import Deck  # noqa: E402
from svm_course.book.slides.parts import markdown_parts  # noqa: E402

CODE = "def f(x):\n    a = 1\n    b = 2\n    return a < b"


def prose(source, **metadata):
    return new_markdown_cell(source, metadata=metadata)


def code(**metadata):
    printed = new_output("stream", name="stdout", text="<b>1</b>\n")
    return new_code_cell(CODE, outputs=[printed], metadata=metadata)


def deck_of(*cells):
    cover = prose("# 77 · New\n\n**Why?**\n\nAllow a minute.")
    return Deck(Path("77_new.ipynb"), [cover, *cells])


def words(html):
    return re.sub(r"<.*?>", "", "".join(html)).split()


@cache
def real_deck(number):
    return Deck(LESSONS[number], page_of(LESSONS[number], {}).cells)


def test_a_lesson_with_no_scripts_shows_formulas_and_questions_and_not_prose():
    cover, formula, question, exercise, solution = deck_of(
        prose("## Bowls\n\nSome talk.\n\n$$x < 1$$\n\nMore talk."),
        code(),
        prose("**Predict first.** Up or down?"),
        prose("**1. A step.** This is not an exercise."),
        prose("## Exercises\n\n**1. By hand.** How many?"),
        prose("<details>\n<summary>Solution</summary>\n\nThree.\n\n</details>"),
    ).slides
    assert (cover.title, words(cover.items)) == ("77 · New", ["Why?"])
    assert "minute." in words(cover.notes)
    assert (formula.title, words(formula.items)) == ("Bowls", [r"\[x", "&lt;", r"1\]"])
    assert "talk." in words(formula.notes)
    assert words(question.items) == ["Up", "or", "down?"]
    assert exercise.title == "Exercise 1 · By hand"
    assert words(exercise.items + solution.items) == ["How", "many?", "Three."]


def test_a_figure_from_pyplot_gets_a_slide_too():
    shown = new_output("display_data", {"image/png": "AAAA\n", "text/plain": "<Fig>"})
    _, slide = deck_of(new_code_cell("plt.show()", outputs=[shown])).slides
    assert '<img alt="&lt;Fig&gt;" src="data:image/png;base64,AAAA">' in slide.items[0]


def test_a_script_picks_parts_and_steps_and_may_carry_on_a_slide():
    _, slide = deck_of(
        prose("$$a$$\n\n$$b$$", slide=["# Two", "@formula 2", "+ So *there*."]),
        code(slide=["@code a = ... b =", "+ @output"]),
    ).slides
    assert [words(item) for item in slide.items] == [
        [r"\[b\]"],
        ["So", "there."],
        ["a", "=", "1", "b", "=", "2"],
        ["&lt;b&gt;1&lt;/b&gt;"],
    ]
    assert ["fragment" in item for item in slide.items] == [False, True, False, True]


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (["@formula"], "the cell has no formula"),
        (["@output 2"], "the cell has no output 2"),
        (["@output 0"], "the cell has no output 0"),
        (["@code b = ... a ="], "no line of its code begins with 'a ='"),
        ("@code", "a list of lines"),
    ],
)
def test_a_script_that_no_longer_fits_its_cell_is_named(script, reason):
    with pytest.raises(BookError, match=f"77_new.ipynb.*def f.*{reason}"):
        deck_of(code(slide=script))


@pytest.mark.parametrize("number", LESSONS)
@pytest.mark.quotes_lesson
def test_all_the_prose_of_a_lesson_is_in_its_notes(number):
    notes = {note for slide in real_deck(number).slides for note in slide.notes}
    for cell in page_of(LESSONS[number], {}).cells:
        parts = markdown_parts(cell.source) if cell.cell_type == "markdown" else []
        assert {part.html() for part in parts if part.kind == "paragraph"} <= notes


@pytest.mark.parametrize("number", LESSONS)
def test_a_deck_ends_with_the_guides_two_exit_questions(number):
    sections = [slide.section for slide in real_deck(number).slides]
    assert sections[-2:] == ["Exit question 1", "Exit question 2"]


def test_the_class_takes_90_minutes_and_its_deck_follows_the_plan():
    plan = guide.class_plan()
    assert sum(stage.minutes for stage in plan) == 90
    slides = class_slides([real_deck(stage.lesson) for stage in plan])
    sections = [slide.section for slide in slides]
    assert "Three points, by hand" in sections and "Exercises" not in sections
    covers = [slide.title[:2] for slide in slides if slide.is_cover]
    assert covers == list(dict.fromkeys(stage.lesson for stage in plan))
    assert "to 90." in slides[-1].notes[0]


def test_a_heading_that_the_plan_needs_is_missed_by_name():
    with pytest.raises(BookError, match='"Gone", but 01_dual_derivation has no slide'):
        slides_between(real_deck("01"), "Two clouds", "Gone")


def test_a_book_is_fresh_until_a_lesson_changes(tmp_path):
    folder = shutil.copytree(NOTEBOOKS, tmp_path / "notebooks")
    assert not freshness.is_fresh(tmp_path, folder)
    (tmp_path / freshness.STAMP).write_text(freshness.fingerprint(folder))
    (folder / "Untitled.ipynb").write_text("{}")
    assert freshness.is_fresh(tmp_path, folder)
    with open(folder / LESSONS["11"].name, "a", encoding="utf-8") as lesson:
        lesson.write("\n")
    assert not freshness.is_fresh(tmp_path, folder)


@pytest.mark.parametrize("is_fresh", [False, True])
def test_the_command_builds_only_if_need_be_and_opens_the_index(is_fresh, monkeypatch):
    record = Mock()
    monkeypatch.setattr("sys.argv", ["slides"])
    monkeypatch.setattr(command, "is_fresh", lambda site: is_fresh)
    monkeypatch.setattr(command, "build_or_exit", record.build)
    monkeypatch.setattr(command.webbrowser, "open", record.open)
    command.main()
    assert record.build.called != is_fresh
    assert record.open.call_args.args[0].endswith("/build/book/slides/index.html")
