"""Lesson 14: its SMO, by hand and on more data than it shows."""

import re
from itertools import islice, product

import numpy as np
import pytest

from helpers import fit, two_clouds, two_moons
from helpers.kernels import Kernel
from tests.support.editing import Session, words_of
from tests.support.lessons import caption_at, run

pytestmark = pytest.mark.one_python


@pytest.mark.quotes_lesson
@pytest.mark.parametrize(("C", "t"), [(1, 0.5), (0.3, 0.3)])
def test_the_three_points_need_one_step(C, t):
    x = np.array([2.0, 0, 3])
    y = np.array([1.0, -1, 1])
    ((beta, i, j),) = run("14").namespace["smo"](np.outer(x, x), y, C)
    assert (i, j) == (0, 1)
    assert beta == pytest.approx([t, -t, 0])


@pytest.mark.quotes_lesson
@pytest.mark.parametrize("tol", [1e-1, 1e-4, 1e-8])
@pytest.mark.parametrize("C", [0.1, 100])
def test_smo_ends_with_the_gap_that_its_tolerance_promises(lesson, C, tol):
    X, y = two_moons(15, 0.3, seed=1)
    K = Kernel("rbf", gamma=1)(X, X)
    steps = list(islice(lesson["smo"](K, y, C, tol), 50_000))
    assert len(steps) < 50_000
    beta, _, _ = steps[-1]
    gap, _ = lesson["gap_and_bound"](beta, K, y, C)
    assert gap <= len(y) * C * tol / 2


def test_it_compares_smo_with_a_fit_of_the_same_gamma():
    optimum = fit(*two_moons(15, 0.2), C=1, kernel="rbf", gamma=5).dual_objective
    heights = re.findall(r"(?:SMO|fit): D = (\S+)", words_of("14", gamma=5))
    assert [float(D) for D in heights] == pytest.approx([optimum] * 2, abs=1e-3)


def test_it_says_when_it_has_stopped_smo():
    words = words_of("14", seed=7, n_per_class=30, spread=2, C=1e4, gamma=0.01)
    assert "We stopped SMO after 20,000 steps" in words
    assert "SMO has finished" not in words
    assert "is within the bound" in words


def test_it_has_an_axis_to_draw_on_when_one_step_finishes():
    outputs = Session("14", n_per_class=1, C=33).run_all(leave_out="race")
    low, high = outputs["14-11"].explorer.figure.axes[1].get_ylim()
    assert low < 1e-10 and high > 1


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("C", [0.01, 1, 20])
def test_smo_agrees_with_fit(seed, C):
    X, y = two_clouds(spread=2, seed=seed)
    *_, (beta, _, _) = run("14").namespace["smo"](X @ X.T, y, C, tol=1e-6)
    assert beta @ X == pytest.approx(fit(X, y, C=C).w, abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("C", [0.01, 1, 20])
def test_the_violation_bounds_the_gap_at_every_step(lesson, seed, C):
    X, y = two_clouds(10, spread=2, seed=seed)
    K = X @ X.T
    optimum = fit(X, y, C=C).dual_objective
    for beta, _, _ in lesson["smo"](K, y, C, tol=1e-8):
        gap, bound = lesson["gap_and_bound"](beta, K, y, C)
        shortfall = optimum - lesson["dual"](beta, K, y)
        assert shortfall - 1e-9 <= gap <= bound + 1e-9
    assert gap < 1e-6 * optimum


def rounded_otherwise(K, rng):
    """K as another processor might compute it: symmetric, and a few ulps away."""
    ulps = rng.integers(-2, 3, K.shape)
    return K + (ulps + ulps.T) * np.spacing(K)


def route_of_smo(K, y, C):
    """For each step, the pair, and the points that are then at 0 and at C."""
    steps = islice(run("14").namespace["smo"](K, y, C), 500)
    return [
        (
            i,
            j,
            np.flatnonzero(beta == 0).tolist(),
            np.flatnonzero(beta == y * C).tolist(),
        )
        for beta, i, j in steps
    ]


@pytest.mark.parametrize("C", [0.1, 0.3, 1, 1000])
@pytest.mark.parametrize("gamma", [0.01, 1, 10, 1000])
def test_rounding_does_not_steer_the_smo(C, gamma):
    rng = np.random.default_rng(0)
    for seed, spread in product(range(6), [0, 0.2, 0.4]):
        X, y = two_moons(15, spread, seed)
        K = Kernel("rbf", gamma=gamma)(X, X)
        route = route_of_smo(K, y, C)
        for _ in range(4):
            assert route_of_smo(rounded_otherwise(K, rng), y, C) == route, (
                seed,
                spread,
            )


@pytest.mark.parametrize(
    ("C", "fewest", "most"), [(1, 24, 100), (1e4, 20_000, 100_000)]
)
@pytest.mark.quotes_lesson
def test_the_noisy_points_take_the_steps_that_it_says(lesson, C, fewest, most):
    steps = lesson["smo"](lesson["noisy_K"], lesson["noisy_labels"], C)
    assert fewest <= sum(1 for _ in islice(steps, most)) < most


@pytest.mark.quotes_lesson
def test_the_sliders_show_what_the_prose_says():
    assert "19 multipliers are not zero" in caption_at("14", step=33)
    assert "18 multipliers are not zero" in caption_at("14", step=34)
