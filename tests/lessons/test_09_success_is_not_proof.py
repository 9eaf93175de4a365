"""Lesson 09: which runs are proved, and how the gap depends on the scale."""

import re

import pytest

from helpers import two_clouds
from helpers.certificate import duality_gap
from helpers.slsqp import minimize_dual, q_matrix
from tests.support.editing import run_as_far_as
from tests.support.lessons import caption_at

pytestmark = pytest.mark.one_python


@pytest.mark.parametrize(("n_per_class", "spread"), [(3, 0), (10, 1)])
def test_it_says_when_millimetres_do_no_harm(n_per_class, spread):
    # Rounding decides whether SLSQP is right on coinciding points, so ask it.
    X, y = two_clouds(n_per_class, spread)
    alpha = minimize_dual(q_matrix(1000 * X, y), y, ftol=1e-6).x
    is_right = duality_gap(1000 * X, y, alpha) < 1e-3
    _, output = run_as_far_as(
        "09", "def draw_in_unit", n_per_class=n_per_class, spread=spread
    )
    assert ("right in millimetres too" in output.text) == is_right


@pytest.mark.quotes_lesson
def test_it_proves_only_the_first_of_its_five_runs():
    assert [verdict for _, verdict in five_runs()] == [
        "yes",
        "no: the gap is not under 0.001",
        "no: the gap is not under 0.001",
        "no: w = 0, so there is no line",
        "no: the line does not separate",
    ]


@pytest.mark.quotes_lesson
def test_it_shows_why_a_nearly_optimal_run_is_not_proved():
    gap, verdict = five_runs(seed=42)[0]
    assert 0.001 < float(gap) < 0.002
    assert verdict == "no: the gap is not under 0.001"


def five_runs(**settings):
    """The printed gap and verdict of each row in lesson 09's table."""
    row = r"(?m)(?:True|False) +\d.* (\S+) +(yes|no: .*)$"
    _, output = run_as_far_as("09", "# Five runs", **settings)
    return re.findall(row, output.text)


@pytest.mark.quotes_lesson
def test_the_gap_decays_with_the_scale_as_its_text_says():
    X, y = two_clouds(30, 1.0, 0)

    def gap(scale):
        alpha = minimize_dual(q_matrix(scale * X, y), y, ftol=1e-6, maxiter=100).x
        return duality_gap(scale * X, y, alpha)

    for power in [0.5, 0.75, 1, 1.25, 1.5, 1.75]:
        assert round(gap(10**power), 4) == 0.0009
    assert 0.001 < gap(100) < 0.01
    assert gap(10**2.25) > 0.9


@pytest.mark.quotes_lesson
@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"scale": 1}, "the answer is proved"),
        (
            {"scale": 1000},
            "successfully (nit = 1). The gap is 0.9459: the answer is not",
        ),
        ({"scale": 0.001}, "The gap is 0.84: the answer is not"),
    ],
)
def test_the_sliders_show_what_the_prose_says(values, expected):
    assert expected in caption_at("09", **values)
