"""The decks for whole classes fit their time, and agree with the lessons."""

import re
from functools import cache

import pytest

from svm_course.layout import TEACHING
from svm_course.teacher.slides.rereading import to_reread
from svm_course.teacher.units import read_unit
from tests.support.decks import decks_in

THREE_WEEKS = TEACHING / "units" / "three_weeks.toml"


@cache
def decks():
    return decks_in(read_unit(THREE_WEEKS)) | decks_in(read_unit())


@pytest.mark.parametrize("name", ["90_minutes", *(f"class_{k}" for k in range(1, 7))])
@pytest.mark.quotes_lesson
def test_a_class_fills_90_minutes_and_no_slide_is_missing_or_stale(name):
    deck = decks()[name]
    assert deck.minute == 90
    assert [slide.title for slide in deck.slides if slide.lacks] == []
    assert list(to_reread(deck)) == []


def test_the_three_week_unit_lacks_no_prerequisite():
    assert read_unit(THREE_WEEKS).warnings == []


def test_the_slide_of_costs_gives_the_lessons_price_of_a_miss():
    deck = decks()["18_rare_classes"]
    code = "\n".join(part.source for cell in deck.cells for part in cell.parts)
    price = float(re.search(r"(?m)^miss_cost = ([\d.]+)", code)[1])
    (slide,) = [x for x in deck.slides if x.title == "Let the costs set the threshold"]
    assert f"$m = {price:g}$" in slide.typed
