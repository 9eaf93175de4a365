import numpy as np
import pytest

from svm_solver import fit
from svm_solver.interior_point import Estimate, interior_point
from svm_solver.newton import FeatureEquations, constraint_matrix
from svm_solver.speedups import screening
from tests.proofs import assert_proved


@pytest.mark.parametrize("C", [1e-6, 1, 1e8])
@pytest.mark.parametrize("positives", [3, 300, 2000])
def test_enough_points_to_be_screened(C, positives):
    rng = np.random.default_rng(positives)
    y = np.where(np.arange(4000) < positives, 1, -1)
    X = rng.standard_t(2, size=(4000, 2)) + y[:, None]
    assert_proved(fit(X, y, C=C), X, y, C)


@pytest.mark.parametrize("seed", range(10))
def test_the_start_is_balanced_when_the_features_say_nothing(seed):
    rng = np.random.default_rng(seed)
    y = np.where(rng.random(8000) < 0.01, 1.0, -1.0)
    A = constraint_matrix(rng.normal(size=(5, 8000)).T, y)
    assert abs(screening.screened_interior_point(A, np.ones(8000)).alpha @ y) < 0.01


@pytest.fixture
def clouds():
    y = np.resize([-1.0, 1.0], 20_000)
    return np.random.default_rng(0).normal(size=(len(y), 2)) + y[:, None], y


def test_fit_solves_for_only_a_part_of_many_points(monkeypatch, clouds):
    sizes = []

    def recorded(equations, C):
        sizes.append(len(C))
        return interior_point(equations, C)

    monkeypatch.setattr(screening, "interior_point", recorded)
    fit(*clouds, C=1)
    assert 0 < sum(sizes) < 10_000


@pytest.mark.parametrize("band", [screening.BAND, 0.7, 0.3, 0.1])
def test_a_band_too_narrow_does_not_change_the_estimate(monkeypatch, clouds, band):
    monkeypatch.setattr(screening, "BAND", band)
    A, C = constraint_matrix(*clouds), np.ones(20_000)
    screened = screening.screened_interior_point(A, C)
    assert screened.z == pytest.approx(
        interior_point(FeatureEquations(A), C).z, abs=1e-6
    )


def test_an_unbalanced_estimate_is_solved_for_again(monkeypatch, clouds):
    def unbalanced_when_screening(equations, C):
        z, alpha = interior_point(equations, C)
        is_screened = np.any(equations.pull)
        return Estimate(z, alpha * (equations.A[:, -1] > 0) if is_screened else alpha)

    monkeypatch.setattr(screening, "interior_point", unbalanced_when_screening)
    A = constraint_matrix(*clouds)
    alpha = screening.screened_interior_point(A, np.ones(20_000)).alpha
    assert abs(alpha @ clouds[1]) < 0.01
