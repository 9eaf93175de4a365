"""Lesson 20's regression and one-class SVM, against scikit-learn and by hand."""

from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest
from sklearn.svm import SVR, OneClassSVM

from helpers.kernels import Kernel
from helpers.own_points import Unusable
from tests.support.editing import Session
from tests.support.lessons import run
from tests.support.sliders import caption_alone, stops

pytestmark = pytest.mark.quotes_lesson


CLOSED = "The gap is closed."


@pytest.fixture
def lesson(lesson):
    return SimpleNamespace(**lesson)


def sample(seed, n):
    """Training points, their targets, and new points; with one to three features."""
    rng = np.random.default_rng(seed)
    X, X_new = rng.normal(size=(2, n, 1 + seed % 3))
    t = 2 + np.sin(2 * X.sum(axis=1)) + 0.3 * rng.normal(size=n)
    return X, t, X_new


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("n", "C", "gamma", "epsilon"),
    [
        (40, 1, 0.5, 0.3),
        (25, 30, 2, 0.1),
        (31, 1, 1, 0),
        (8, 0.001, 1, 0.2),  # no point is free
        (20, 1, 1, 5),  # no point is a support vector
    ],
)
def test_the_tube_is_scikit_learns(lesson, seed, n, C, gamma, epsilon):
    X, t, X_new = sample(seed, n)
    rbf = Kernel("rbf", gamma)
    tube = lesson.solve_tube(rbf(X, X), t, C, epsilon)
    theirs = SVR(C=C, gamma=gamma, epsilon=epsilon, tol=1e-9).fit(X, t)
    assert lesson.verdict(tube) == CLOSED
    assert tube.b == pytest.approx(theirs.intercept_[0], abs=1e-4)
    ours = rbf(X_new, X) @ tube.weights + tube.b
    assert ours == pytest.approx(theirs.predict(X_new), abs=1e-4)
    assert np.flatnonzero(lesson.is_support(tube)).tolist() == sorted(theirs.support_)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("n", "gamma", "nu"),
    [(50, 0.5, 0.25), (41, 2, 0.5), (30, 0.1, 0.01), (9, 1, 0.9), (101, 0.5, 0.1)],
)
def test_the_one_class_svm_is_scikit_learns(lesson, seed, n, gamma, nu):
    X, _, X_new = sample(seed, n)
    rbf = Kernel("rbf", gamma)
    one_class = lesson.solve_one_class(rbf(X, X), nu)
    theirs = OneClassSVM(gamma=gamma, nu=nu, tol=1e-9).fit(X)
    scale = nu * n  # their multipliers add up to this, and ours to 1
    assert lesson.verdict(one_class) == CLOSED
    assert -one_class.b == pytest.approx(theirs.offset_[0] / scale, abs=1e-5)
    ours = rbf(X_new, X) @ one_class.weights + one_class.b
    assert ours == pytest.approx(theirs.decision_function(X_new) / scale, abs=1e-5)

    outliers = lesson.is_outlier(rbf(X, X) @ one_class.weights, -one_class.b)
    bounded = theirs.support_[theirs.dual_coef_[0] == 1]
    assert set(np.flatnonzero(outliers)) <= set(bounded)
    assert outliers.sum() <= scale <= lesson.is_support(one_class).sum()


def test_a_one_class_svm_with_no_free_point(lesson):
    # With nu = 1 every multiplier is 1/2, so both dot products are (1 + 0.2) / 2.
    one_class = lesson.solve_one_class(np.array([[1, 0.2], [0.2, 1]]), nu=1)
    assert (one_class.b, one_class.P, one_class.D) == pytest.approx((-0.6, -0.3, -0.3))


def test_the_example_of_a_best_b(lesson):
    # A Gram matrix of zeros forces w = 0, so m is t, and P is the total slack.
    tube = lesson.solve_tube(np.zeros((3, 3)), np.array([0.0, 1, 5]), C=1, epsilon=1)
    assert (tube.b, tube.P, tube.D) == pytest.approx((1.5, 3, 3))


def test_the_exercise_by_hand(lesson):
    K = np.outer([0.0, 2], [0.0, 2])
    tube = lesson.solve_tube(K, np.array([1.0, 8]), C=10, epsilon=0.5)
    assert tube.weights == pytest.approx([-1.5, 1.5])
    assert (tube.b, tube.D) == pytest.approx((1.5, lesson.lesson20.two_points.right))


@pytest.mark.parametrize("shift", [0, 0.001], ids=["stuck", "off the equality"])
def test_a_failed_solve_is_called_open(lesson, shift):
    def failing(fun, x0, **options):
        alpha = x0.copy()
        alpha[0] += shift
        return SimpleNamespace(x=alpha)

    X, t, _ = sample(1, 20)
    K = Kernel("rbf", 1)(X, X)
    with patch.dict(run("20").namespace, minimize=failing):
        tube = lesson.solve_tube(K, t, 1, 0.1)
        one_class = lesson.solve_one_class(K, 0.9)
    assert one_class.P < 0  # so a gap divided by P would pass
    for answer in (tube, one_class):
        assert "is open" in lesson.verdict(answer)
        assert np.isfinite(answer.D) == (shift == 0)


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("epsilon", 0, "50 of 50. Mean test error: 0.21"),
        ("epsilon", 0.4, ": 7 of 50. Mean test error: 0.21"),
        ("epsilon", 0.8, "Mean test error: 0.35"),
        ("epsilon", 1.5, ": 0 of 50"),
        ("nu", 0.05, "Outliers: 0."),
        ("nu", 0.05, "novel: 14%"),
    ],
)
def test_the_sliders_show_what_the_prose_says(name, value, expected):
    (explorer,) = [e for e in run("20").explorers if name in e.sliders]
    caption = caption_alone(explorer, **{name: value})
    assert expected in caption and CLOSED in caption


def test_the_counts_bracket_nu_n_all_along_the_slider(lesson):
    K = lesson.rbf(lesson.X, lesson.X)
    for nu in stops(run("20").explorers[1].sliders["nu"]):
        one_class = lesson.solve_one_class(K, nu)
        outliers = lesson.is_outlier(K @ one_class.weights, -one_class.b)
        assert outliers.sum() <= nu * len(K) <= lesson.is_support(one_class).sum()
        assert one_class.weights[outliers] == pytest.approx(1 / (nu * len(K)))


def test_a_region_too_small_to_see_is_explained():
    default = run("20").explorers[1]
    for nu in (0.05, 0.9):
        assert "too small" not in caption_alone(default, nu=nu)
    outputs = Session("20", gamma=100.0, n_points=10).run_all().values()
    _, spiky = [output.explorer for output in outputs if output.explorer]
    assert "too small to see" in caption_alone(spiky, nu=0.25)


def test_the_rings_are_never_inside_the_tube(lesson):
    K = lesson.rbf(lesson.x, lesson.x)
    for epsilon in stops(run("20").explorers[0].sliders["epsilon"]):
        tube = lesson.solve_tube(K, lesson.t, lesson.C, epsilon)
        residuals = lesson.t - K @ tube.weights - tube.b
        assert np.all(np.abs(residuals[lesson.is_support(tube)]) > epsilon - 1e-5)


@pytest.mark.parametrize(
    ("name", "value"), [("n_points", 1), ("n_points", 301), ("nu", 1.1)]
)
def test_a_setting_just_out_of_range_is_named(name, value):
    with pytest.raises(Unusable, match=rf"\b{name}\b"):
        Session("20", **{name: value}).run_all()
