"""Lesson 15's central path, and the steps that its solver needs on tight clouds."""

import re
from functools import cache
from unittest.mock import patch

import numpy as np
import pytest
from scipy.optimize import minimize

from helpers import fit, two_clouds
from tests.support.editing import words_of
from tests.support.lessons import run

SIZES = [100, 1000, 10_000, 100_000]


def solve(X, y, C):
    """The number of steps, and the duality gap as a fraction of P."""
    steps = 0
    for last in run("15").namespace["interior_point"](X, y, C):
        steps += 1
        z, alpha = last
    w, b = z[:-1], z[-1]
    v = (alpha * y) @ X
    P = w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + b)).sum()
    D = alpha.sum() - v @ v / 2
    return steps, abs(P - D) / P


@cache
def steps_for(n, spread, C):
    steps, gap = solve(*two_clouds(n // 2, spread, seed=0), C)
    assert gap < 1e-3
    return steps


@pytest.mark.parametrize(
    "n", [*SIZES[:-1], pytest.param(SIZES[-1], marks=pytest.mark.sweep)]
)
@pytest.mark.parametrize("spread", [1, 0.8, 0.5, 0.1, 0])
def test_tight_clouds_are_solved_in_a_few_hundred_steps_at_most(n, spread):
    assert steps_for(n, spread, C=1) < (400 if n == 100_000 else 150)


@pytest.mark.sweep
@pytest.mark.quotes_lesson
def test_the_counts_grow_as_the_lesson_says():
    def growth(spread, C):
        return steps_for(100_000, spread, C) / steps_for(100, spread, C)

    assert growth(spread=2, C=1) < 3
    assert growth(spread=0.5, C=1) < 3
    assert 8 < growth(spread=1, C=1) < 13
    assert growth(spread=0.1, C=0.001) > 8
    for n in SIZES:
        assert steps_for(n, 1, C=10_000) < 2.4 * steps_for(n, 1, C=1)


@pytest.mark.sweep
@pytest.mark.parametrize("n", SIZES)
@pytest.mark.parametrize(("spread", "C"), [(2, 1), (1, 1), (0.5, 1), (1, 10_000)])
def test_rounding_does_not_change_the_printed_counts(n, spread, C):
    """Another processor adds in another order, and differs in the last digits."""
    rng = np.random.default_rng(0)
    X, y = two_clouds(n // 2, spread, seed=0)
    X = X + rng.integers(-4, 5, X.shape) * np.spacing(X)
    order = rng.permutation(n)
    steps, _ = solve(X[order], y[order], C)
    assert steps == steps_for(n, spread, C)


@pytest.mark.quotes_lesson
def test_most_steps_are_shortened_on_clouds_that_barely_overlap(lesson):
    safe_step = lesson["safe_step"]
    sizes = []

    def recorded(now, then):
        sizes.append(safe_step(now, then))
        return sizes[-1]

    with patch.dict(lesson, safe_step=recorded):
        solve(*two_clouds(5000, spread=1), C=1)
    assert np.median(sizes) < 0.5


def test_the_minimum_with_a_log_barrier_is_on_the_central_path():
    X, y = two_clouds(3, spread=2)
    A = y[:, None] * np.column_stack([X, np.ones(6)])
    C, tau = 0.7, 0.3

    def with_barrier(unknowns):
        z, xi = unknowns[:3], unknowns[3:]
        s = A @ z + xi - 1
        if min(s.min(), xi.min()) <= 0:
            return 1e6
        P = z[:2] @ z[:2] / 2 + C * xi.sum()
        return P - tau * np.log(s * xi).sum()

    start = np.concatenate([np.zeros(3), np.full(6, 2.0)])
    best = minimize(with_barrier, start, method="SLSQP", tol=1e-14).x
    z, xi = best[:3], best[3:]
    s = A @ z + xi - 1
    alpha = tau / s

    # On the path, a Newton step has nothing left to change.
    after = run("15").namespace["newton"](A, C, tau, alpha, s, xi)
    for new, old in zip(after, [z, alpha, s, xi]):
        assert new == pytest.approx(old, abs=1e-4)
    P = z[:2] @ z[:2] / 2 + C * xi.sum()
    D = alpha.sum() - z[:2] @ z[:2] / 2
    gap = P - D
    assert gap == pytest.approx(2 * 6 * tau, abs=1e-3)


def test_it_counts_the_points_that_it_has():
    totals = re.findall(r"of the (\d+) multipliers", words_of("15", n_per_class=100))
    assert set(totals) == {"200"}


def test_it_says_when_no_point_fixes_b():
    assert "No support vector is free" in words_of("15", n_per_class=5, C=0.001)
    assert "No support vector is free" not in words_of("15", n_per_class=100)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("C", [0.01, 1, 20])
def test_the_interior_point_method_agrees_with_fit(seed, C):
    X, y = two_clouds(spread=2, seed=seed)
    *_, (z, _) = run("15").namespace["interior_point"](X, y, C)
    assert z[:-1] == pytest.approx(fit(X, y, C=C).w, abs=1e-3)
