"""Lesson 00's slider tells the truth under other settings."""

import pytest

from tests.support.editing import Session, frame
from tests.support.lessons import runs


@runs("00")
@pytest.mark.parametrize(
    ("settings", "position", "expected"),
    [
        # With no spread, the street runs from (-2, -2) to the nearest triangle.
        ({"spread": 0}, 3, "The margin is 2.828. The extra point has no effect."),
        ({"spread": 0}, 0, "The margin is 1.414. The extra point is a support vector."),
        ({"spread": 1.2, "n_per_class": 100}, -0.5, "no line separates the classes"),
    ],
)
def test_the_caption_follows_the_settings(settings, position, expected):
    outputs = Session("00", **settings).run_all().values()
    (explorer,) = [output.explorer for output in outputs if output.explorer]
    assert expected in frame(explorer, position=position).words
