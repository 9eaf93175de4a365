import numpy as np
import pytest

from helpers import ConvergenceError, NotSeparableError, fit, two_clouds
from tests.known import REAL, SMALL, real_data
from tests.proofs import assert_in_both_hulls, assert_proved

CAUSES = {
    "single_class": "one class",
    "nan_feature": "NaN",
    "three_classes": "3 classes",
}


def assert_answer(X, y, expect, C=np.inf):
    if expect.get("error") == "not_separable":
        with pytest.raises(NotSeparableError, match="overlap") as caught:
            fit(X, y)
        assert_in_both_hulls(caught.value.point, X, y)
        return
    model = fit(X, y, C=C)
    assert np.linalg.norm(model.w - expect["w"]) <= 1e-7 * (
        np.linalg.norm(expect["w"]) or 1e-3
    )
    assert model.b == pytest.approx(expect["b"], rel=1e-7, abs=1e-9)
    assert model.dual_objective == pytest.approx(
        expect["dual_objective"], rel=1e-8, abs=0
    )
    assert_proved(model, X, y, C)


@pytest.mark.parametrize(
    "name", [n for n, c in SMALL.items() if c["kernel"] == "linear"]
)
def test_small_cases(name):
    case = SMALL[name]
    X = np.array(case["X"], dtype=float)
    if name in CAUSES:
        with pytest.raises(ValueError, match=CAUSES[name]):
            fit(X, case["y"])
    else:
        assert_answer(X, case["y"], case["expect"], case["C"] or np.inf)


@pytest.mark.parametrize("name", REAL)
@pytest.mark.parametrize(("answer", "C"), [("hard_margin", np.inf), ("C1", 1)])
def test_real_data(name, answer, C):
    assert_answer(*real_data(REAL[name]), REAL[name][answer], C)


@pytest.mark.parametrize("scale", [1e-140, 1e-12, 1e12, 1e140])
def test_extreme_units(scale):
    X, y = two_clouds(seed=34)
    assert fit(scale * X, y).w * scale == pytest.approx(fit(X, y).w, rel=1e-9)


@pytest.mark.parametrize("offset", [1e9, 1e12, 1e15])
def test_an_offset_at_the_edge_of_double_precision(offset):
    case = SMALL["labels_0_1"]
    X = np.array(case["X"]) + offset
    model = fit(X, case["y"])
    assert model.w == pytest.approx(case["expect"]["w"], rel=1e-6)
    assert np.abs(model.decision_function(X)).min() == pytest.approx(1, abs=1e-6)


def test_one_far_outlier_costs_no_digits():
    X, y = two_clouds(seed=34)
    model = fit(np.vstack([[1e13, 1e13], X]), np.append(1, y))
    assert model.w == pytest.approx(fit(X, y).w, rel=1e-6)


def test_overlap_is_proved_when_features_differ_by_twenty_powers_of_ten():
    X, y = two_clouds(spread=1.5)
    with pytest.raises(NotSeparableError) as caught:
        fit(X * [1e10, 1e-10], y)
    assert_in_both_hulls(caught.value.point / [1e10, 1e-10], X, y)


@pytest.mark.parametrize("X", [[[0, 0], [2, 2], [1, 1]], [[5, 5]] * 3])
def test_hulls_that_only_touch_are_not_separable(X):
    with pytest.raises(NotSeparableError):
        fit(X, [0, 0, 1])


def test_what_double_precision_cannot_prove_is_an_error():
    X = np.array([[-2, -1e-13], [2, -1e-13], [0.3, 1e-13]]) @ [[0.6, 0.8], [-0.8, 0.6]]
    with pytest.raises((ConvergenceError, NotSeparableError)):
        fit(X, [0, 0, 1])
    with pytest.raises(ConvergenceError, match="double precision"):
        fit([[0], [1e-200]], [0, 1])
