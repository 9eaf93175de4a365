"""Lesson 17's solvers against independent ones, and its prose against its figures."""

import re
from unittest.mock import Mock

import numpy as np
import pytest
from checks import lesson17
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from helpers import fit, two_clouds
from tests.support.answers import said_to
from tests.support.lessons import run
from tests.support.sliders import caption_alone, stops

pytestmark = pytest.mark.quotes_lesson


each_problem = pytest.mark.parametrize(
    ("seed", "n", "d", "C"), [(0, 30, 2, 0.1), (1, 41, 5, 1), (2, 9, 1, 3)]
)


def lopsided(seed, n, d):
    """Overlapping classes of different sizes, away from the origin."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.where(np.arange(n) < n / 3, 1.0, -1.0))
    return rng.normal(size=(n, d)) + 0.6 * y[:, None] + 1, y


def solve(lesson, loss, X, y, C):
    return lesson["three_answers"](X, y, C)[loss]


@each_problem
def test_logistic_regression_is_scikit_learns(lesson, seed, n, d, C):
    X, y = lopsided(seed, n, d)
    ours = solve(lesson, "logistic", X, y, C)
    options = {"solver": "newton-cholesky", "tol": 1e-12}
    # A weight of C on every point is its option C, which scikit-learn is retiring.
    theirs = LogisticRegression(**options).fit(X, y, sample_weight=C)
    assert ours.w == pytest.approx(theirs.coef_[0], abs=1e-6)
    assert ours.b == pytest.approx(theirs.intercept_[0], abs=1e-6)
    assert ours.gap < 1e-10


@each_problem
def test_the_squared_hinge_is_a_hard_margin_with_a_feature_for_each_point(
    lesson, seed, n, d, C
):
    X, y = lopsided(seed, n, d)
    ours = solve(lesson, "squared hinge", X, y, C)
    theirs = fit(np.hstack([X, np.eye(n) / np.sqrt(2 * C)]), y)
    assert ours.w == pytest.approx(theirs.w[:d], abs=1e-5)
    assert ours.b == pytest.approx(theirs.b, abs=1e-5)
    assert ours.alpha == pytest.approx(theirs.alpha, abs=1e-4)


@each_problem
@pytest.mark.parametrize("name", ["logistic", "squared hinge"])
def test_the_gap_exposes_a_poor_w_and_its_lower_bound_still_holds(
    lesson, monkeypatch, name, seed, n, d, C
):
    X, y = lopsided(seed, n, d)
    loss = lesson[name.replace(" ", "_")]
    best = solve(lesson, name, X, y, C)
    best_P = lesson["primal"](loss, best.w, best.b, X, y, C)
    monkeypatch.setitem(lesson, "descend", lambda *_: best.w + 0.05)
    poor = solve(lesson, name, X, y, C)
    P = lesson["primal"](loss, poor.w, poor.b, X, y, C)
    assert poor.gap > 1e-4
    assert abs(poor.alpha @ y) < 1e-12
    assert P * (1 - poor.gap) <= best_P < P


@each_problem
def test_pegasos_brackets_the_answer_of_liblinear(lesson, seed, n, d, C):
    X, y = lopsided(seed, n, d)
    X1 = lesson["with_ones"](X)
    options = {"loss": "hinge", "tol": 1e-9, "max_iter": 10**6, "random_state": 0}
    theirs = LinearSVC(C=C, **options).fit(X, y)  # it penalises b too
    best = np.append(theirs.coef_[0], theirs.intercept_)
    best_P = lesson["primal"](lesson["hinge"], best, 0, X1, y, C)
    assert lesson["best_penalised"](X1, y, C) == pytest.approx(best, abs=1e-5)

    for w, alpha in lesson["pegasos"](X1, y, C, 600):
        D, P = lesson["lower_and_upper"](w, alpha, X1, y, C)
        assert alpha.min() >= 0 and alpha.max() <= C
        assert np.abs(w - (alpha * y) @ X1).max() < 1e-10
        assert D <= best_P <= P + 1e-7
        assert np.linalg.norm(w - best) <= np.sqrt(2 * (P - D))
    assert P - D < 0.03 * P


def test_the_bug_hunts_gap_can_be_negative(lesson):
    X, y = two_clouds(10, 2.0)
    XB = np.column_stack([X + 3, np.full(len(y), 2)])
    gaps = []
    for w, alpha in lesson["pegasos"](XB, y, 0.1, 300):
        D, P = lesson["lower_and_upper"](w, alpha, XB, y, 0.1)
        assert lesson17.dual.right(alpha, X + 3, y, 2) == pytest.approx(D)
        gaps.append(P - lesson17.old_dual(alpha, X + 3, y))
    assert min(gaps) < 0


def test_a_mean_with_no_axis_is_named():
    answer = "lam * w - np.mean(((y * (X @ w) < 1) * y)[:, None] * X)"
    assert "Give mean an axis" in said_to("17.subgradient", answer)


def test_the_logistic_loss_bounds_the_mistakes_only_in_base_2(lesson):
    m = np.linspace(-5, 5, 1001)
    mistakes = m <= 0
    assert np.all(lesson["hinge"](m) >= mistakes)
    assert np.all(lesson["squared_hinge"](m) >= mistakes)
    assert np.all(lesson["logistic"](m) / np.log(2) >= mistakes)
    assert np.any(lesson["logistic"](m) < mistakes)


def slopes_and_turns(position):
    """Each in the order hinge, logistic, squared hinge."""
    (explorer,) = run("17").explorers
    caption = caption_alone(explorer, position=position)
    assert "not proved" not in caption
    found = re.findall(r"p = ([\d.]+), turned ([\d.]+)°", caption)
    return np.array(found, dtype=float).T


def test_the_outlier_does_what_the_prose_says():
    (explorer,) = run("17").explorers
    seen = {at: slopes_and_turns(at) for at in stops(explorer.sliders["position"])}
    slopes, turns = seen[6]
    assert slopes[0] == slopes[2] == turns[0] == turns[2] == 0
    assert 0 < slopes[1] < 0.02
    assert seen[-4][1].argmax() == 0
    assert seen[-12][1].argmax() == 2
    assert seen[-24][1].tolist() == [27.3, 38.4, 42.5]
    most = np.max([slopes for slopes, _ in seen.values()], axis=0)
    assert most[1] < most[0] == 1
    assert most[2] == pytest.approx(4, abs=0.1)
    assert seen[-12][0][2] == pytest.approx(4, abs=0.1)


def test_the_still_picture_shows_every_line_turned():
    (start,) = run("17").first_values
    _, turns = slopes_and_turns(start["position"])
    assert turns.min() > 5


def epochs_to_one_percent(gaps):
    return np.flatnonzero(gaps < 0.01)[0] + 1


def test_the_gaps_fall_as_the_prose_says(lesson):
    small_c, _, large_c = lesson["at_three_values_of_c"](*lesson["problem"]).values()
    assert epochs_to_one_percent(small_c) == pytest.approx(60, abs=5)
    assert small_c[99] / small_c[999] == pytest.approx(10, rel=0.1)
    assert 1000 * small_c[999] / 1e-6 == pytest.approx(500_000, rel=0.1)
    assert len(large_c) == 1000 and large_c.min() > 0.01

    sizes = lesson["at_three_sizes"]()
    assert epochs_to_one_percent(sizes["n = 600"]) == 6
    assert epochs_to_one_percent(sizes["n = 6,000"]) == 2
    last_gaps = [gaps[-1] for gaps in sizes.values()]
    steps = [n * len(gaps) for n, gaps in zip(lesson["sizes"], sizes.values())]
    assert steps == [60_000] * 3
    assert max(last_gaps) < 3 * min(last_gaps)


def test_the_steps_by_hand(lesson, monkeypatch):
    in_order = Mock(permutation=range)
    monkeypatch.setattr(np.random, "default_rng", lambda seed: in_order)
    X1 = np.array([[2.0, 1], [0, 1]])
    (first, _), (second, alpha) = lesson["pegasos"](X1, np.array([1, -1]), 0.5, 2)
    assert first == pytest.approx([1, 0])
    assert second == pytest.approx([1 / 2, -1 / 4])
    assert alpha == pytest.approx([1 / 4, 1 / 2])
