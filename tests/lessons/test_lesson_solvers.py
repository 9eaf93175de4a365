"""The short solvers that lessons write out, on more data than the lessons show."""

from itertools import islice, product

import numpy as np
import pytest

from helpers import fit, two_clouds, two_moons
from helpers.kernels import Kernel
from tests.support.lessons import run, runs


@runs("10")
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-6, 0), (1e6, 0), (1, 1e4)])
def test_the_active_set_of_lesson_10(seed, scale, offset):
    X, y = two_clouds(seed=seed)
    *_, (alpha, _, _) = run("10").namespace["steps"](scale * X + offset, y)
    assert alpha * scale**2 == pytest.approx(fit(X, y).alpha, rel=1e-6)


@runs("10")
def test_the_active_set_of_lesson_10_proves_overlap():
    with pytest.raises(ValueError, match="overlap"):
        list(run("10").namespace["steps"](*two_clouds(spread=1.5)))


@runs("14")
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("C", [0.01, 1, 20])
def test_the_smo_of_lesson_14(seed, C):
    X, y = two_clouds(spread=2, seed=seed)
    *_, (beta, _, _) = run("14").namespace["smo"](X @ X.T, y, C, tol=1e-6)
    assert beta @ X == pytest.approx(fit(X, y, C=C).w, abs=1e-4)


@runs("14")
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("C", [0.01, 1, 20])
def test_the_violation_bounds_the_gap_at_every_step_of_lesson_14(seed, C):
    X, y = two_clouds(10, spread=2, seed=seed)
    K = X @ X.T
    lesson = run("14").namespace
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


@runs("14")
@pytest.mark.parametrize("C", [0.1, 0.3, 1, 1000])
@pytest.mark.parametrize("gamma", [0.01, 1, 10, 1000])
def test_rounding_does_not_steer_the_smo_of_lesson_14(C, gamma):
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


@runs("14")
@pytest.mark.parametrize(
    ("C", "fewest", "most"), [(1, 24, 100), (1e4, 20_000, 100_000)]
)
@pytest.mark.quotes_lesson
def test_the_noisy_points_of_lesson_14_take_the_steps_that_it_says(C, fewest, most):
    lesson = run("14").namespace
    steps = lesson["smo"](lesson["noisy_K"], lesson["noisy_labels"], C)
    assert fewest <= sum(1 for _ in islice(steps, most)) < most


@runs("15")
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("C", [0.01, 1, 20])
def test_the_interior_point_method_of_lesson_15(seed, C):
    X, y = two_clouds(spread=2, seed=seed)
    *_, (z, _) = run("15").namespace["interior_point"](X, y, C)
    assert z[:-1] == pytest.approx(fit(X, y, C=C).w, abs=1e-3)
