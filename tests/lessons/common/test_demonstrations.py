"""The demonstrations in the decks show what the decks say that they show."""

import re

import pytest

from tests.support.demonstrations import demonstration, is_quoted_from
from tests.support.lessons import LESSONS, by_lesson, outputs, run
from tests.support.sliders import move, stops


def snapped(slider, typed):
    """The stop on which a slider lands when a value is typed into it."""
    if typed == "last":
        return stops(slider)[-1]
    value = float(typed)
    nearest = min(stops(slider), key=lambda stop: abs(stop - value))
    assert nearest == pytest.approx(value, rel=0.02, abs=0), (
        "the slider has no such stop"
    )
    return nearest


def caption_after(number, settings):
    matches = [e for e in run(number).explorers if set(e.sliders) == set(settings)]
    assert matches, "a step must set every slider of one figure"
    explorer = matches[0]
    sliders = explorer.sliders
    values = {name: snapped(sliders[name], settings[name]) for name in settings}
    return move(explorer, **values)


def printed(number):
    """What a lesson prints. nbval holds the stored outputs to the real ones."""
    return "".join(output.get("text", "") for output in outputs(number))


@pytest.mark.parametrize("number", by_lesson(LESSONS))
@pytest.mark.quotes_lesson
def test_a_demonstration_shows_what_its_deck_quotes(number):
    steps = demonstration(number)
    assert any(step.quotations for step in steps)
    for step in steps:
        assert not re.search(r"\d", step.remarks), "quote a number, to have it checked"
        if step.settings:
            assert step.quotations, step
            shown = caption_after(number, step.settings)
        else:
            shown = printed(number)
        for quotation in step.quotations:
            assert is_quoted_from(quotation, shown), (step, shown)


@pytest.mark.parametrize(
    ("quotation", "text", "expected"),
    [
        ("is 1.526", "The margin is 1.526.", True),
        ("is 1.52", "The margin is 1.526.", False),
        ("is 1", "The margin is 1.526.", False),
        ("D = 3.78", "D = 3.78e+03.", False),
        ("6 of the 60", "16 of the 60", False),
    ],
)
def test_a_quotation_must_give_whole_numbers(quotation, text, expected):
    assert is_quoted_from(quotation, text) == expected
