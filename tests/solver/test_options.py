"""Options, size limits, and the advice that comes with a refusal."""

import numpy as np
import pytest
from scipy import sparse

from helpers import two_clouds, two_moons
from svm_solver import ConvergenceError, Kernel, fit
from svm_solver.advice import remedies
from svm_solver.problem import Problem
from tests.proofs import rbf_matrix

X, y = two_moons(40)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("C", [0, -1, np.nan, "1", None, [1]]),
        ("kernel", ["sigmoid", "RBF", None, np.eye(80)]),
        ("gamma", [0, -1, np.inf, np.nan, "big", None]),
        ("degree", [0, 2.5, np.inf, "3"]),
        ("coef0", [-1, np.nan, "0"]),
    ],
)
def test_a_nonsense_option_is_refused_by_name(name, values):
    for value in values:
        with pytest.raises(ValueError, match=f"^{name} "):
            fit(X, y, **{"kernel": "poly", name: value})


@pytest.mark.parametrize(
    ("kernel", "ignored"),
    [("rbf", {"coef0": -1, "degree": 0}), ("linear", {"coef0": -1, "gamma": 0})],
)
def test_an_option_that_the_kernel_ignores_need_not_suit_another(kernel, ignored):
    plain = fit(X, y, C=1, kernel=kernel)
    assert fit(X, y, C=1, kernel=kernel, **ignored).b == plain.b


def test_a_kernel_computes_what_its_name_says():
    assert Kernel("linear", 1)(X, X) == pytest.approx(X @ X.T)
    for degree in range(1, 7):
        expected = (0.5 * X @ X.T + 2) ** degree
        assert Kernel("poly", 0.5, degree, 2)(X, X) == pytest.approx(expected)
    assert Kernel("rbf", 1)([[0, 0]], [[1, 1]]) == pytest.approx(np.exp(-2))
    with pytest.raises(ValueError, match="'RBF'"):
        Kernel("RBF", 1)


@pytest.mark.parametrize("stored", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("distance", [0, 30, 1e4, 1e9])
def test_the_rbf_kernel_keeps_its_digits_in_clusters_far_apart(stored, distance):
    points = X + distance * y[:, None] + 5 * distance
    ours = Kernel("rbf", 2)(stored(points), stored(points))
    assert np.abs(ours - rbf_matrix(points, 2)).max() < 2e-14


@pytest.mark.parametrize("stored", [np.asarray, np.asfortranarray, sparse.csr_array])
@pytest.mark.parametrize("d", [1, 5])
@pytest.mark.parametrize("clusters", [3, 30])
def test_and_whether_many_pairs_are_close_or_few(stored, d, clusters):
    rng = np.random.default_rng(0)
    centres = 1e6 * rng.normal(size=(clusters, d))
    X = centres.repeat(90 // clusters, axis=0) + rng.normal(size=(90, d))
    ours = Kernel("rbf", 0.1)(stored(X), stored(X))
    assert ours == pytest.approx(rbf_matrix(X, 0.1), abs=1e-14)


@pytest.mark.parametrize(
    ("points", "kernel", "limit"),
    [
        (np.broadcast_to(0.0, (200_001, 1)), "rbf", "200,000 points"),
        (np.broadcast_to(0.0, (10**8, 2)), "linear", "100,000,000 values"),
        (sparse.coo_array((200_001, 2001)), "linear", "200,000 points"),
        (sparse.coo_array((2, 10**12)), "linear", "10,000,000 rows or columns"),
    ],
)
def test_size_limits(points, kernel, limit):
    labels = np.broadcast_to(0, points.shape[:1])
    with pytest.raises(ValueError, match=f"limit of {limit}"):
        fit(points, labels, C=1, kernel=kernel)


def advice(points, labels, **options):
    with pytest.raises(ConvergenceError) as caught:
        fit(points, labels, **options)
    return str(caught.value).partition("What may help")[2]


def test_years_are_to_be_standardised_and_C_left_alone():
    points, labels = two_clouds(spread=3)
    said = advice(2000 + points.round(), labels, C=1, kernel="poly")
    assert "standardise" in said and "C" not in said
    fit((points - points.mean(axis=0)) / points.std(axis=0), labels, C=1, kernel="poly")


@pytest.mark.parametrize(
    ("options", "wanted", "mended"),
    [
        ({"kernel": "poly"}, "finite C", {"C": 1}),
        ({"kernel": "poly", "C": 1, "gamma": 1e5}, "lower gamma", {"gamma": 1}),
        ({"kernel": "rbf", "C": 1e13, "gamma": 0.01}, "make C", {"C": 1e6}),
    ],
)
def test_standardised_points_get_other_advice_that_works(options, wanted, mended):
    points, labels = two_clouds(spread=4)
    points = (points - points.mean(axis=0)) / points.std(axis=0)
    said = advice(points, labels, **options)
    assert wanted in said and "standardise" not in said
    fit(points, labels, **options | mended)


@pytest.mark.parametrize(
    ("C", "weight", "culprit"), [(1, 1e10, "the largest weights"), (1e10, 2, "C")]
)
def test_the_advice_tells_a_huge_weight_from_a_huge_price(C, weight, culprit):
    ceilings = C * np.append(weight, np.ones(len(y) - 1))
    steps = remedies(Problem(X, y, ceilings, Kernel("rbf")))
    assert steps == [f"make {culprit} a thousand times smaller"]
