"""The lessons' sliders: at every position, and at those that the prose suggests."""

import itertools
import zlib

import pytest

from tests.support.editing import Session
from tests.support.lessons import LESSONS, by_lesson, code_cells, run
from tests.support.sliders import caption_alone, move, stops, without_png

WITH_SLIDERS = [
    number
    for number in LESSONS
    if any("Explorer(" in cell.source for cell in code_cells(number))
]


def sweep(explorer, name):
    """Paint each position of one slider, and count the different pictures."""
    pictures = set()
    with without_png():
        for value in stops(explorer.sliders[name]):
            caption = move(explorer, **{name: value})
            assert "Drawing failed" not in caption, (name, value)
            pictures.add(zlib.crc32(explorer.figure.canvas.buffer_rgba()))
    return len(pictures)


@pytest.mark.sweep
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("number", by_lesson(WITH_SLIDERS))
def test_every_position_of_every_slider_draws(number):
    lesson = run(number)
    assert lesson.explorers
    for explorer, start in zip(lesson.explorers, lesson.first_values, strict=True):
        before = len(explorer.artists())
        for name in explorer.sliders:
            move(explorer, **start)
            assert sweep(explorer, name) > 1
        if len(explorer.sliders) > 1:
            for row in itertools.product(*map(stops, explorer.sliders.values())):
                values = dict(zip(explorer.sliders, row))
                caption = caption_alone(explorer, **values)
                assert caption and "nan" not in caption, values
        assert len(explorer.artists()) == before


BETWEEN_STOPS = {
    "spread": 0.777,
    "C": 5,
    "gamma": 0.7,
    "rare_weight": 20,
    "epsilon": 0.237,
    "nu": 0.33,
}


SETTING_SLIDERS = {
    "05": {"spread"},
    "06": {"spread"},
    "08": {"spread"},
    "11": {"C", "spread"},
    "12": {"C", "gamma"},
    "18": {"rare_weight"},
    "20": {"epsilon", "nu"},
}


@pytest.mark.one_python
@pytest.mark.parametrize("number", by_lesson(SETTING_SLIDERS))
def test_a_slider_starts_on_its_setting_and_has_a_stop_there(number):
    """A browser moves a handle that starts between two stops."""
    session = Session(number, n_per_class=5, n_points=100, **BETWEEN_STOPS)
    explorers = [o.explorer for o in session.run_all().values() if o.explorer]
    started = set()
    for name, slider in (pair for e in explorers for pair in e.sliders.items()):
        assert pytest.approx(slider.value, rel=1e-12) in stops(slider), name
        setting = "rare_weight" if name == "weight" else name
        if slider.value == BETWEEN_STOPS.get(setting):
            started.add(setting)
    assert started == SETTING_SLIDERS[number]
