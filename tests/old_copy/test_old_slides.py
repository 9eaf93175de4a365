"""Slides that a teacher keeps in a notebook's metadata are moved, and never lost.

The archive holds lesson 11 with its scripts, its pictures cut short, and the HTML of
the slides that those scripts gave.
"""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest

from svm_course.teacher.book.errors import BookError
from svm_course.teacher.commands import convert_slides
from svm_course.teacher.migrations import slide_scripts as conversion
from tests.support.decks import decks_in, unit_with

ARCHIVE = Path(__file__).with_name("slides-1.zip")
DISPLAY = re.compile(r'(?s)<div class="math block">\n(.*?)\n</div>')
OUTPUT_SIZE = re.compile(r'(?<=<pre class="output") style="font-size: \d+px"')


@pytest.fixture
def lesson(tmp_path):
    shutil.unpack_archive(ARCHIVE, tmp_path)
    return tmp_path / "11_soft_margin.ipynb"


def slides_of(lesson):
    unit = unit_with(lesson.parent, f'lessons = ["{lesson.name}"]')
    return decks_in(unit)[lesson.stem].slides


def as_shown(slide):
    title = re.sub(r"(?<=Exit question) \d", "", slide.title)
    items = [
        (OUTPUT_SIZE.sub("", part.html()), waits)
        for part, waits in slide.items
        if part.kind != "byline"
    ]
    return title, items


def as_shown_before(title, items):
    boxes = [re.fullmatch(r'(?s)<div class="(.*?)">(.*)</div>', item) for item in items]
    today = r'<p><span class="math block">\1</span></p>'
    return title, [(DISPLAY.sub(today, box[2]), "fragment" in box[1]) for box in boxes]


@pytest.mark.parametrize(
    ("name", "exit_questions"), [("11_soft_margin", 2), ("own", 0)]
)
def test_a_converted_deck_shows_what_the_scripts_did(lesson, name, exit_questions):
    before = json.loads(lesson.with_name("shown.json").read_bytes())
    before = before[: len(before) - 2 + exit_questions]
    lesson = lesson.rename(lesson.with_stem(name))
    conversion.convert(lesson)
    expected = [as_shown_before(*slide) for slide in before]
    assert list(map(as_shown, slides_of(lesson))) == expected
    deck = lesson.with_suffix(".md").read_text("utf-8")
    assert ("@show" in deck) == ("**Aim:**" in deck) == bool(exit_questions)


@pytest.mark.parametrize("name", ["11_soft_margin", "own"])
def test_scripts_stop_the_build_until_they_are_converted(lesson, name):
    with pytest.raises(BookError, match=f"convert-slides .*{name}.ipynb"):
        slides_of(lesson.rename(lesson.with_stem(name)))


def test_whatever_is_replaced_is_kept(lesson):
    original = lesson.read_bytes()
    deck = lesson.with_suffix(".md")
    deck.write_text("Mine")
    Path(f"{deck}.original").write_text("Older")
    conversion.convert(lesson)
    conversion.convert(lesson)  # which finds nothing to do
    kept = {path.name[14:]: path.read_bytes() for path in lesson.parent.glob("*.orig*")}
    assert kept == {
        ".ipynb.original": original,
        ".md.original": b"Older",
        ".md.original-2": b"Mine",
    }


def test_a_script_that_does_not_fit_its_cell_changes_no_file(lesson, monkeypatch):
    notebook = nbformat.read(lesson, as_version=4)
    notebook.cells[1].metadata["slide"] = ["@formula 9"]
    nbformat.write(notebook, lesson)
    files = {path: path.read_bytes() for path in lesson.parent.iterdir()}
    monkeypatch.setattr("sys.argv", ["convert-slides", str(lesson)])
    with pytest.raises(SystemExit, match="'## Slack' has no formula 9"):
        convert_slides.main()
    assert {path: path.read_bytes() for path in lesson.parent.iterdir()} == files
