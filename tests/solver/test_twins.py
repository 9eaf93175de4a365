"""Merging twins gives the rounds a good start, and leaves the answer as it was."""

import numpy as np
import pytest
from scipy import sparse

from helpers import two_moons
from svm_solver import Kernel, fit, route
from svm_solver.problem import Problem
from svm_solver.progress import reporting_to
from svm_solver.proof import is_feasible
from svm_solver.speedups import twins
from tests.proofs import assert_kernel_gap, rbf_matrix

GAMMA = 0.2


def with_copies(apart):
    """600 scattered points, three times over, and jolted."""
    rng = np.random.default_rng(0)
    X = np.tile(rng.normal(size=(600, 10)), (3, 1))
    y = np.tile(np.where(rng.random(600) < 0.4, 1.0, -1.0), 3)
    return X + apart * rng.normal(size=X.shape), y


def groups_of_twins(X, y, gamma):
    return twins.groups_in_cells(twins.shadows_of(X, gamma) / twins.CELL, y)


def start_for(X, y, C, kernel=None):
    ceilings = np.broadcast_to(C, len(y)).astype(float)
    return twins.twins_start(Problem(X, y, ceilings, kernel or Kernel("rbf", GAMMA)))


@pytest.mark.parametrize("stored", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("apart", [0, 1e-4])
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-6, 0), (1e6, 0), (1, 1e9)])
def test_the_groups_are_the_copies(stored, apart, scale, offset):
    X, y = with_copies(apart)
    group = groups_of_twins(stored(scale * X + offset), y, GAMMA / scale**2)
    assert sorted(group[:600]) == list(range(600))
    assert np.array_equal(group, np.tile(group[:600], 3))


def test_equal_points_with_different_labels_are_no_twins():
    X = np.array([[0.0], [0], [0], [0], [1]])
    group = groups_of_twins(X, np.array([1, -1, 1, -1, 1]), gamma=1)
    assert group[0] == group[2] != group[1] == group[3]


@pytest.mark.parametrize("gamma", [1e-9, 1e9])
def test_points_are_twins_only_if_close_beside_both_kernel_and_data(gamma):
    X, y = with_copies(apart=1e-3)
    groups = len(set(groups_of_twins(X, y, gamma)))
    assert groups == (600 if gamma < 1 else 1800)


def test_a_total_is_shared_in_the_order_of_the_queue():
    alpha = twins.shared_out(
        totals=np.array([2.5, 0, 7]),
        group=np.array([0, 0, 0, 1, 2, 2]),
        C=np.array([1, 1, 2, 1, np.inf, np.inf]),
        queue=np.array([5, 2, 3, 0, 4, 1]),
    )
    assert alpha.tolist() == [0.5, 0, 2, 0, 0, 7]


@pytest.mark.parametrize("C", [0.1, 10, np.inf, np.geomspace(1e-3, 1e3, 1800)])
@pytest.mark.parametrize(("apart", "shortfall"), [(0, 1e-6), (1e-3, 1e-4)])
def test_the_start_is_feasible_and_nearly_optimal(C, apart, shortfall):
    """Served in the order of their rows, twins 1e-3 apart fall short by up to 4e-3."""
    X, y = with_copies(apart)
    beta = start_for(X, y, C)
    assert is_feasible(beta * y, y, C)
    K = rbf_matrix(X, GAMMA)
    weights = np.ones(1800) if np.ndim(C) == 0 else C
    price = C if np.ndim(C) == 0 else 1
    best = y * fit(X, y, price, "rbf", GAMMA, sample_weight=weights).alpha
    D, best_D = (b @ y - b @ K @ b / 2 for b in (beta, best))
    assert 1 - D / best_D < shortfall


def test_there_is_no_start_without_twins_or_with_another_kernel():
    assert not start_for(*with_copies(apart=1), C=1).any()
    assert not start_for(*with_copies(apart=0), C=1, kernel=Kernel("poly")).any()


def test_a_few_copies_are_merged_but_not_a_few_chance_neighbours():
    X, y = with_copies(apart=1)
    X[600:620] = X[:20]
    assert start_for(X, y, C=1).any()
    X, y = two_moons(1000, spread=0.3)
    assert 1700 < len(set(groups_of_twins(X, y, gamma=20))) < 1980
    assert not start_for(X, y, C=1, kernel=Kernel("rbf", 20)).any()


@pytest.mark.parametrize("stored", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize(
    ("data", "C", "gamma"),
    [
        (with_copies(0), 0.1, GAMMA),
        (with_copies(1e-7), 100, GAMMA),
        (with_copies(1e-2), 100, GAMMA),
        (with_copies(1e-2), np.inf, GAMMA),
        (with_copies(1e-2), np.finfo(float).max, GAMMA),
        (two_moons(1000, spread=0.3), 10, 1),
    ],
)
def test_the_answer_is_that_of_the_true_points(monkeypatch, stored, data, C, gamma):
    X, y = data
    assert start_for(X, y, min(C, 1e9), Kernel("rbf", gamma)).any()
    model = fit(stored(X), y, C=C, kernel="rbf", gamma=gamma)
    # No alpha reaches 10,000, so that price has the hard margin's optimum too.
    assert_kernel_gap(model, rbf_matrix(X, gamma), y, min(C, 1e4))
    monkeypatch.setattr(route, "twins_start", lambda _: np.zeros(len(y)))
    from_zero = fit(X, y, C=C, kernel="rbf", gamma=gamma)
    expected = from_zero.decision_function(X)
    assert model.decision_function(X) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("C", [1e-6, 1, 1e6])
def test_every_point_the_same(C):
    y = np.arange(1800) < 600
    model = fit(np.ones((1800, 3)), y, C=C, kernel="rbf", gamma=1)
    assert model.dual_objective == pytest.approx(2 * 600 * C)
    assert not model.predict(np.ones((1, 3))).any()


def test_the_gap_is_seen_to_close_while_the_twins_are_merged():
    gaps = []
    with reporting_to(lambda estimate: estimate and gaps.append(estimate())):
        start_for(*with_copies(apart=1e-2), C=10)
    assert gaps[0] > 0.1 and gaps[-1] < 1e-5


@pytest.mark.parametrize(
    ("gamma", "decimals", "is_merged"), [(1, 9, True), (300, 9, False), (300, 1, True)]
)
def test_a_narrow_kernel_merges_copies_but_no_crowd(gamma, decimals, is_merged):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(6000, 1)).round(decimals)
    y = np.sign(X[:, 0] + rng.normal(size=6000))
    assert len(set(groups_of_twins(X, y, gamma))) < 3000
    assert start_for(X, y, C=1, kernel=Kernel("rbf", gamma)).any() == is_merged
