"""Lesson 05: its thresholds, by hand and under other settings."""

import numpy as np
import pytest

from helpers import fit
from tests.support.editing import run_as_far_as
from tests.support.lessons import caption_at, run
from tests.support.sliders import caption_alone, stops

pytestmark = pytest.mark.one_python


X3 = np.array([[0.0, 0], [2, 0], [3, 1]])
Y3 = np.array([-1.0, 1, 1])


def test_the_bad_thresholds_follow_the_multipliers():
    session, output = run_as_far_as(
        "05", "def judge", seed=7, n_per_class=11, spread=1.89
    )
    assert "tol = 7.53: a rotated line" in output.pictures[0].words
    X, y, alpha = (session.namespace[name] for name in ("X", "y", "alpha"))
    is_true = session.namespace["true_support"](X, y, alpha)
    assert set(np.flatnonzero(is_true)) == set(fit(X, y).support)


def test_two_points_leave_no_noise_and_no_line_to_turn():
    _, output = run_as_far_as("05", "def judge", n_per_class=1)
    assert "there is no noise" in output.text
    assert "no support vector" in output.text
    assert "wrong line" not in output.pictures[0].words


def test_the_slider_starts_at_the_setting_even_if_two_segments_cross():
    _, output = run_as_far_as("05", "# Sliders", seed=20, n_per_class=2, spread=4)
    assert output.explorer.sliders["spread"].value == 4
    assert "The classes overlap" in output.pictures[0].words


def test_kept_noise_shifts_the_line_of_the_three_points(lesson):
    alpha = np.array([0.5, 0.5, 1e-15])
    for tol, intercept in [(1e-10, -1), (1e-16, -1.5)]:
        w, b = lesson["threshold_line"](X3, Y3, alpha, tol)
        assert [*w, b] == pytest.approx([1, 0, intercept])


@pytest.mark.quotes_lesson
def test_one_tol_serves_every_separable_spread():
    (explorer,) = run("05").explorers
    for spread in stops(explorer.sliders["spread"]):
        caption = caption_alone(explorer, tol=1e-6, spread=spread)
        assert ("This is the true" if spread < 1.12 else "overlap") in caption


@pytest.mark.quotes_lesson
@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"spread": 1, "tol": 1e-10}, "b = 2.12. This is the true"),
        ({"spread": 1, "tol": 4}, "One class has no support vector"),
        ({"spread": 1, "tol": 5.6}, "Neither class has a support vector"),
        ({"spread": 1, "tol": 1}, "This is the true"),
        ({"spread": 0.3, "tol": 1}, "there is no line"),
    ],
)
def test_the_sliders_show_what_the_prose_says(values, expected):
    assert expected in caption_at("05", **values)
