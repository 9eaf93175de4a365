"""Units and decks of version 1 build whole, whatever has been renamed since.

The archives hold that version's units and decks, and the lessons that they were written
for. Never remake them to get a test to pass.
"""

import shutil
from itertools import combinations_with_replacement
from pathlib import Path

import pytest

from svm_course.layout import notebooks
from svm_course.teacher.slides import deck as deck_module
from svm_course.teacher.slides import parts
from svm_course.teacher.units import read_unit
from tests.support.decks import decks_in, unit_with

pytestmark = pytest.mark.one_python

HERE = Path(__file__).parent
each_lesson = pytest.mark.parametrize("name", [path.stem for path in notebooks()])
UNITS = ["article", "machine_learning", "optimisation", "three_weeks", "whole_course"]


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old")
    for name in ["lessons-3.zip", "decks-1.zip"]:
        shutil.unpack_archive(HERE / name, folder)
    return folder


def deck_of(name, folder, *own_files):
    """A lesson's deck, for a teacher who keeps these files beside their unit."""
    folder.mkdir(exist_ok=True)
    for path in own_files:
        shutil.copy(path, folder)
    return decks_in(unit_with(folder, f'lessons = ["{name}"]'))[name]


@pytest.fixture
def then_and_now(name, old, tmp_path):
    files = [old / f"{name}.ipynb", old / "slides" / f"{name}.md"]
    return deck_of(name, tmp_path / "then", *files), deck_of(name, tmp_path / "now")


@each_lesson
def test_every_name_of_a_part_still_finds_one(then_and_now):
    then, now = then_and_now
    every_part = [part for cell in then.cells for part in cell.parts]
    names = {name for part in every_part for name in (*part.names, part.heading)}
    lost = [
        (kind, name)
        for name in sorted(names)
        for kind in [*parts.SHOWN, "cell"]
        if len(parts.named(then.cells, kind, name)) == 1
        if len(parts.named(now.cells, kind, name)) != 1
    ]
    assert not lost, "\n".join(map(str, lost))


@each_lesson
def test_every_stretch_of_slides_can_still_be_taken(then_and_now):
    def can_take(deck, stretch):
        try:
            return bool(deck_module.slides_between(deck.slides, stretch))
        except deck_module.DeckError:
            return False

    then, now = then_and_now
    titles = [slide.title for slide in then.slides]
    for pair in combinations_with_replacement(titles, 2):
        stretch = " ... ".join(pair)
        assert can_take(now, stretch) or not can_take(then, stretch), stretch


@each_lesson
def test_an_old_deck_builds_whole_on_todays_lesson(name, old, tmp_path):
    deck = deck_of(name, tmp_path, old / "slides" / f"{name}.md")
    assert deck.path.parent == tmp_path
    assert [slide.lacks for slide in deck.slides if slide.lacks] == []


@each_lesson
def test_todays_deck_shows_an_old_lessons_formulas_and_figures(
    name, old, then_and_now, tmp_path
):
    def on_slides(deck):
        slides = [slide for slide in deck.slides if not slide.lacks]
        shown = {part.source for slide in slides for part, _ in slide.items}
        own = [part for cell in deck.cells for part in cell.parts]
        return shown & {p.source for p in own if p.kind in ("formula", "figure")}

    then, _ = then_and_now
    deck = deck_of(name, tmp_path, old / f"{name}.ipynb")
    assert on_slides(then) - on_slides(deck) == set()


@pytest.mark.parametrize("name", UNITS)
def test_an_old_unit_builds_whole_with_its_class_decks(name, old, tmp_path):
    shutil.copytree(old / "slides" / "three_weeks", tmp_path / "three_weeks")
    shutil.copy(old / "slides" / "90_minutes.md", tmp_path)
    unit = read_unit(Path(shutil.copy(old / "units" / f"{name}.toml", tmp_path)))
    assert all(tmp_path in path.parents for path in unit.decks)
    decks = decks_in(unit).values()
    assert [slide.lacks for deck in decks for slide in deck.slides if slide.lacks] == []
