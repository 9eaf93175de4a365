import _thread
import pickle

import numpy as np
import pytest
from sklearn.svm import SVC

from helpers import ConvergenceError, NotSeparableError, fit, two_clouds, two_moons
from svm_solver import kernel_matrix, kernels
from tests.known import REAL, SMALL, real_data
from tests.memory import peak_megabytes
from tests.proofs import assert_kernel_gap, assert_proved, rbf_matrix

X, y = two_moons(40)


@pytest.mark.parametrize("power", range(-6, 11))
def test_the_whole_range_of_C(power):
    names = [
        "iris/setosa-versicolor/sepal",
        "penguins/Adelie-Chinstrap/bill_depth_mm+body_mass_g",
    ]
    for points, labels in [
        two_clouds(spread=2),
        *(real_data(REAL[name]) for name in names),
    ]:
        assert_proved(fit(points, labels, C=10.0**power), points, labels, 10.0**power)


def test_a_huge_C_on_thin_real_data_is_the_hard_margin():
    points, labels = real_data(REAL["wdbc"])
    assert fit(points, labels, C=1e10).w == pytest.approx(
        REAL["wdbc"]["hard_margin"]["w"], 1e-5
    )


def test_xor_by_hand():
    case = SMALL["textbook_haykin_xor"]
    model = fit(case["X"], case["y"], kernel="poly", **case["kernel_params"])
    assert model.w is None
    assert model.alpha == pytest.approx([0.125] * 4)
    assert model.dual_objective == pytest.approx(0.25)
    assert model.decision_function(X) == pytest.approx(-X[:, 0] * X[:, 1], abs=1e-7)


@pytest.mark.parametrize("C", [0.001, 1, 30])
@pytest.mark.parametrize(
    "options",
    [
        {"kernel": "linear"},
        {"kernel": "rbf"},
        {"kernel": "rbf", "gamma": "auto"},
        {"kernel": "rbf", "gamma": 7},
        {"kernel": "poly"},
        {"kernel": "poly", "degree": 2, "gamma": 0.5, "coef0": 2},
    ],
    ids=str,
)
def test_decision_values_agree_with_svc(C, options):
    new = two_moons(seed=1)[0]
    theirs = SVC(C=C, tol=1e-9, **options).fit(X, y).decision_function(new)
    # SVC keeps its kernel values in single precision.
    assert fit(X, y, C=C, **options).decision_function(new) == pytest.approx(
        theirs, 1e-3, 1e-3
    )


@pytest.mark.parametrize("name", REAL)
def test_default_kernels_converge_on_standardised_bundled_data(name):
    points, labels = real_data(REAL[name])
    points = (points - points.mean(axis=0)) / points.std(axis=0)
    d = points.shape[1]
    rbf = rbf_matrix(points, 1 / d)
    for kernel, K in [("rbf", rbf), ("poly", (points @ points.T / d) ** 3)]:
        for C in (0.01, 1, 1000):
            assert_kernel_gap(fit(points, labels, C=C, kernel=kernel), K, labels, C)


def test_nearly_every_point_is_free():
    points, labels = two_moons(700)
    model = fit(points, labels, C=10, kernel="rbf", gamma=1e4)
    assert_kernel_gap(model, rbf_matrix(points, 1e4), labels, 10)


def test_a_wide_hard_margin_is_proved_or_refuted():
    rng = np.random.default_rng(0)
    points, labels = rng.normal(size=(60, 150)), rng.integers(2, size=60)
    assert_proved(fit(points, labels), points, labels)
    with pytest.raises(NotSeparableError):
        fit(np.vstack([points, points[0]]), np.append(labels, 1 - labels[0]))


def test_a_hard_margin_with_a_kernel():
    assert np.min(
        y * fit(X, y, kernel="rbf", gamma=5).decision_function(X)
    ) == pytest.approx(1)
    with pytest.raises(NotSeparableError) as caught:
        fit(np.vstack([X, X[3]]), np.append(y, 1), kernel="rbf")
    assert caught.value.point.tolist() == X[3].tolist()
    with pytest.raises(ConvergenceError, match="finite C"):
        fit(*two_clouds(spread=4), kernel="poly")


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_identical_points_give_the_majority(kernel):
    assert fit(np.ones((3, 2)), ["a", "b", "b"], C=1, kernel=kernel).predict(
        [1, 1]
    ) == ["b"]


def test_memory_is_bounded_in_training_and_in_scoring(monkeypatch):
    monkeypatch.setattr(kernel_matrix, "CACHE_BYTES", 2e6)
    monkeypatch.setattr(kernel_matrix, "CHEAP_FEATURES", 0)
    points, labels = two_moons(1500, spread=0.6)
    model, peak = peak_megabytes(lambda: fit(points, labels, C=1, kernel="rbf"))
    assert len(model.support) * len(labels) * 8 > 25e6 and peak < 5
    many = np.resize(points, (30_000, 2))
    values, peak = peak_megabytes(lambda: model.decision_function(many))
    assert peak < 30
    assert values[-3000:] == pytest.approx(
        pickle.loads(pickle.dumps(model)).decision_function(points)
    )


def test_an_interrupt_stops_a_fit(monkeypatch):
    evaluate = kernels.dot_products
    monkeypatch.setattr(
        kernels, "dot_products", lambda *a: _thread.interrupt_main() or evaluate(*a)
    )
    with pytest.raises(KeyboardInterrupt):
        fit(X, y, C=1, kernel="rbf")
