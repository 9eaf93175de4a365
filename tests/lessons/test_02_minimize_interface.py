"""Lesson 02's claims about SciPy's methods, starting points and messages."""

import warnings

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.optimize._minimize import MINIMIZE_METHODS

from tests.support.editing import run_as_far_as
from tests.support.lessons import run, tasks
from tests.support.sliders import caption_alone, stops

pytestmark = pytest.mark.quotes_lesson


def methods_that_reach(answer, **limits):
    lesson = run("02").namespace
    derivatives = {"jac": lesson["gradient"], "hess": lambda p: np.diag([0.5, 1])}
    found = set()
    for method in MINIMIZE_METHODS:
        with warnings.catch_warnings(action="ignore"):
            result = minimize(
                lesson["f"], np.zeros(2), method=method, **derivatives, **limits
            )
        if np.allclose(result.x, answer, atol=0.01):
            found.add(method)
    return found


def test_about_half_of_the_methods_respect_bounds_and_fewer_an_equality(lesson):
    with_bounds = methods_that_reach([1, 1.5], bounds=lesson["bounds"])
    with_equality = methods_that_reach([7 / 3, 7 / 3], constraints=[lesson["diagonal"]])
    assert 0.4 < len(with_bounds) / len(MINIMIZE_METHODS) < 0.6
    assert {"cobyla", "trust-constr", "slsqp"} <= with_equality < with_bounds
    assert "l-bfgs-b" in with_bounds - with_equality


@pytest.mark.parametrize("start", [[1, 0, 1, 0], [0, 1, 0, 1]])
def test_the_start_chooses_the_squares_multipliers_but_not_its_line(lesson, start):
    result = minimize(
        lesson["minus_dual4"],
        start,
        method="SLSQP",
        bounds=lesson["bounds4"],
        constraints=[lesson["h4"]],
    )
    assert result.x == pytest.approx(np.array(start) / 2, abs=1e-4)
    assert result.fun == pytest.approx(-0.5)
    assert (result.x * lesson["y4"]) @ lesson["X4"] == pytest.approx([1, 0], abs=1e-4)


def test_the_contradiction_gives_its_message_whatever_the_rounding(lesson):
    assert lesson["failed"].message == "Positive directional derivative for linesearch"
    constraints = [lesson["at_least_1"], lesson["at_most_0"]]
    for start in np.random.default_rng(0).normal(0.5, 1e-9, size=(20, 1)):
        result = minimize(
            lambda t: t[0] ** 2, start, method="SLSQP", constraints=constraints
        )
        assert result.status == 8


def test_the_bug_hunt_survives_scratch_work_in_f_and_height():
    session, _ = run_as_far_as("02", "import warnings")
    namespace = session.namespace | {"f": -2.75, "height": 2.75}
    exec(tasks()["02.best_height"].solution, namespace)
    assert namespace["best_height"](5**0.5) == pytest.approx(3.875, abs=1e-4)


def test_every_path_ends_at_the_answer_and_stays_in_view():
    lesson = run("02")
    (explorer,) = lesson.explorers
    for start in stops(explorer.sliders["start"]):
        assert "(2.00, 1.00)" in caption_alone(explorer, start=start)
        turn = np.radians(start)
        path = lesson.namespace["path_from"](
            2.8 * np.array([np.cos(turn), np.sin(turn)])
        )
        view = explorer.figure.axes[0].viewLim
        assert all(view.contains(*point) for point in path), start
