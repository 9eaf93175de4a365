"""The decks of the three-week unit pass the same checks as the lessons' own."""

import pytest

from svm_course.layout import TEACHING
from svm_course.teacher.commands.build import build
from svm_course.teacher.units import read_unit
from tests.browser import test_slides

pytestmark = [
    pytest.mark.sweep,
    pytest.mark.one_python,
    pytest.mark.xdist_group("three_weeks"),
]

UNIT = read_unit(TEACHING / "units" / "three_weeks.toml")
open_deck = test_slides.open_deck


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """This unit's book, which `open_page` opens in place of the whole course's."""
    folder = tmp_path_factory.mktemp("three_weeks")
    build(
        folder / "built", UNIT, most_frames=4, cache=folder / "cache", with_slides=True
    )
    return folder / "built"


@pytest.mark.parametrize("name", [path.stem for path in UNIT.decks])
def test_keys_reach_every_step_of_a_class_and_each_slide_fits(open_deck, name):
    test_slides.test_keys_alone_reach_every_step_and_each_is_new_and_legible(
        open_deck, name
    )
