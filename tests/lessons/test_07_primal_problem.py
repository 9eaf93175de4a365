"""Lesson 07: the primal and a relaxed constraint, under other settings too."""

import re

import numpy as np
import pytest

from helpers.slsqp import minimize_dual, q_matrix
from tests.support.editing import frame, quick_run

pytestmark = pytest.mark.one_python


X3 = np.array([[0.0, 0], [2, 0], [3, 1]])
Y3 = np.array([-1.0, 1, 1])


@pytest.mark.parametrize("seed", [1, 3, 6])
def test_it_relaxes_the_point_with_the_largest_multiplier(seed):
    session, _, explorer = quick_run("07", seed=seed, n_per_class=9)
    alpha = session.namespace["alpha"]
    words = frame(explorer, epsilon=0).words
    point, multiplier = re.search(r"point (\d+) is now (\d+\.\d+)", words).groups()
    assert alpha[int(point)] == pytest.approx(alpha.max())
    assert float(multiplier) == pytest.approx(alpha.max(), abs=0.006)


def test_it_explains_a_class_of_one_point():
    _, words, explorer = quick_run("07", seed=40, n_per_class=1)
    assert "Every point is a support vector" in words
    assert "P = 0, and there is no line" in frame(explorer, epsilon=2).words


def test_it_explains_points_that_coincide():
    _, words, _ = quick_run("07", n_per_class=5, spread=0)
    assert "P has not fallen, because another point is in the same place" in words


def test_it_says_when_the_relaxed_constraint_is_no_longer_active():
    _, _, explorer = quick_run("07")
    assert "no longer active" not in frame(explorer, epsilon=1.3).words
    assert "is now 0.00. Its constraint is no" in frame(explorer, epsilon=1.4).words


@pytest.mark.parametrize("epsilon", [-0.5, 0.1, 1.5])
def test_a_relaxed_minimum_is_never_below_the_tangent(lesson, epsilon):
    solve_relaxed = lesson["solve_relaxed"]
    for k, alpha_k in enumerate([0.5, 0.5, 0]):
        assert solve_relaxed(X3, Y3, k, epsilon).fun >= 0.5 - alpha_k * epsilon - 1e-8
    # The two support vectors are 2 apart, so w is (1 - epsilon / 2, 0).
    if epsilon < 1:
        minimum = solve_relaxed(X3, Y3, 0, epsilon).fun
        assert minimum == pytest.approx((1 - epsilon / 2) ** 2 / 2)


def test_the_small_primal_is_for_a_hard_margin_only(lesson):
    """Its d + 1 unknowns cannot describe an overlap. The dual's n unknowns can."""
    X = np.array([[0.0], [1], [2], [3]])
    y = np.array([-1.0, 1, -1, 1])
    primal = lesson["solve_primal"](X, y)
    assert len(primal.x) == 2
    assert not primal.success
    soft_dual = minimize_dual(q_matrix(X, y), y, C=1)
    assert len(soft_dual.x) == 4
    assert soft_dual.success
