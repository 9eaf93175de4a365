"""Lesson 01: its lines, its slider and its figures, under other settings too."""

import re

import numpy as np
import pytest

from helpers import fit
from tests.support.editing import cell_with, frame, run_as_far_as

pytestmark = pytest.mark.one_python


@pytest.mark.parametrize(
    ("seed", "n_per_class", "spread"), [(35, 1, 1), (15, 3, 4), (34, 30, 1.5)]
)
def test_three_lines_separate_and_the_slider_reaches_the_best(
    seed, n_per_class, spread
):
    session, output = run_as_far_as(
        "01", "# Slider", seed=seed, n_per_class=n_per_class, spread=spread
    )
    X, y = session.namespace["X"], session.namespace["y"]
    lines = session.namespace["three_lines"](X, y)
    A, B, C = (np.min(y * (X @ w + b)) / np.linalg.norm(w) for w, b in lines.values())
    assert 0 < A < B and 0 < C < B

    across, up = fit(X, y).w
    slider = output.explorer.sliders["angle"]
    assert slider.min < np.degrees(np.arctan2(up, across)) < slider.max


def test_an_angle_that_does_not_separate_shows_no_street():
    _, output = run_as_far_as("01", "# Slider", seed=15, n_per_class=3, spread=4)
    words = frame(output.explorer, angle=10).words
    assert "no street" in words
    assert "edge" not in words


def test_too_many_points_for_the_double_sum_are_refused():
    with pytest.raises(ValueError, match="n_per_class a whole number from 1 to 1000"):
        run_as_far_as("01", "separable_clouds(n_per_class", n_per_class=1001)


def test_line_b_is_made_feasible_when_the_street_is_narrow():
    _, output = run_as_far_as("01", "right side", seed=2, n_per_class=10, spread=4)
    assert "feasible: True" in output.text
    left, right = re.findall(r"side +(\S+)", output.text)
    assert float(left) == pytest.approx(float(right))


def test_answering_with_ones_own_points_leaves_the_slider_alone():
    session, output = run_as_far_as("01", "# Slider")
    answer = "X = np.array([[1.0, 1], [3, 2]]); y = np.array([-1.0, 1])"
    session.run(cell_with("01", "alpha_1 = ..."), answer)
    assert "margin is 1.526" in frame(output.explorer, angle=41).words


@pytest.mark.quotes_lesson
def test_the_figures_of_distance_and_width_show_the_numbers_in_the_text():
    session, output = run_as_far_as("01", "def show_street", n_per_class=3)
    assert "margin, 2, and the width, 4" in output.pictures[0].words
    X = np.array(session.namespace["discs"] + session.namespace["triangles"])
    widest = fit(X, np.repeat([-1, 1], 5))
    assert widest.w == pytest.approx([0.3, 0.4])
    assert len(widest.support) == 3
    tenths = 10 * widest.decision_function(X)
    assert tenths == pytest.approx(tenths.round()), "a label would be rounded"

    output = session.run(cell_with("01", "def show_distance"))
    assert "is 6, w has length 2, and r is 3" in output.pictures[0].words
