import numpy as np
import pytest

from helpers import NotSeparableError, fit
from tests.proofs import assert_in_both_hulls, assert_proved
from tests.reference import clarabel_line

hypothesis = pytest.importorskip("hypothesis")
st = hypothesis.strategies
seeded = hypothesis.settings(
    derandomize=True, max_examples=60, deadline=None, database=None
)
given, seeds = hypothesis.given, st.integers(0, 10**6)


@st.composite
def problems(draw, separable=True):
    """Smooth, gridded (full of ties) or with dependent features; tall or wide."""
    rng = np.random.default_rng(draw(seeds))
    n, d = draw(st.integers(2, 40)), draw(st.sampled_from([1, 2, 3, 6, 50]))
    X, normal = rng.normal(size=(n, d)), rng.normal(size=d)
    kind = draw(st.sampled_from(["smooth", "grid", "dependent"]))
    if kind == "grid":
        X = X.round()
    y = np.where(X @ normal > np.median(X @ normal), 1.0, -1.0)
    if not separable:
        y[rng.random(n) < 0.15] *= -1
    if kind == "dependent":
        X = np.column_stack([X, np.full(n, 3.7), X.sum(axis=1)])
    hypothesis.assume(len(set(y)) == 2)
    return X, y


def assert_close(a, b):
    assert np.linalg.norm(a - b) <= 1e-6 * np.linalg.norm(b)


@seeded
@given(problems(separable=False))
def test_agrees_with_clarabel(problem):
    line = clarabel_line(*problem)
    if line is None:
        with pytest.raises(NotSeparableError) as caught:
            fit(*problem)
        assert_in_both_hulls(caught.value.point, *problem)
    else:
        model = fit(*problem)
        assert np.linalg.norm(model.w - line[0]) <= 1e-4 * np.linalg.norm(line[0])
        assert model.dual_objective == pytest.approx(line[0] @ line[0] / 2, rel=1e-6)


@seeded
@given(problems(), seeds)
def test_the_gap_holds_with_a_different_unit_and_offset_for_each_feature(problem, seed):
    (X, y), rng = problem, np.random.default_rng(seed)
    X = (X + 10 ** rng.uniform(0, 4, X.shape[1])) * 10 ** rng.uniform(-4, 4, X.shape[1])
    assert_proved(fit(X, y), X, y)


@seeded
@given(problems(), seeds)
def test_rotating_the_data_rotates_w(problem, seed):
    X, y = problem
    rotation = np.linalg.qr(np.random.default_rng(seed).normal(size=(X.shape[1],) * 2))[
        0
    ]
    assert_close(fit(X @ rotation, y).w, fit(X, y).w @ rotation)


@seeded
@given(problems(), st.integers(-30, 30), st.floats(-1e5, 1e5))
def test_scaling_and_shifting_keep_the_decision_values(problem, power, shift):
    (X, y), s = problem, 10.0**power
    model, moved = fit(X, y), fit(s * (X + shift), y)
    assert_close(moved.w * s, model.w)
    assert_close(moved.dual_objective * s**2, model.dual_objective)
    assert_close(moved.decision_function(s * (X + shift)), model.decision_function(X))


@seeded
@given(problems(), seeds)
def test_reordering_and_duplicating_change_nothing_and_swapping_labels_flips(
    problem, seed
):
    (X, y), rng = problem, np.random.default_rng(seed)
    rows = rng.permutation(
        np.append(np.arange(len(y)), rng.integers(len(y), size=len(y)))
    )
    values = fit(X, y).decision_function(X)
    assert_close(fit(X[rows], y[rows]).decision_function(X), values)
    assert_close(fit(X, -y).decision_function(X), -values)


@seeded
@given(problems(separable=False), st.integers(-6, 10))
def test_the_gap_holds_for_any_C(problem, power):
    assert_proved(fit(*problem, C=10.0**power), *problem, 10.0**power)


@seeded
@given(problems(separable=False), st.sampled_from(["linear", "rbf", "poly"]))
def test_doubling_every_point_is_doubling_C(problem, kernel):
    X, y = problem
    doubled = fit(np.vstack([X, X]), np.append(y, y), C=1, kernel=kernel)
    assert_close(doubled.dual_objective, fit(X, y, C=2, kernel=kernel).dual_objective)
