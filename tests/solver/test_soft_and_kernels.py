import _thread
import pickle

import numpy as np
import pytest

from helpers import ConvergenceError, NotSeparableError, fit, two_clouds, two_moons
from svm_solver import Kernel, kernel_space
from tests.known import REAL, SMALL, real_data
from tests.memory import peak_megabytes
from tests.proofs import assert_proved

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
    svm = pytest.importorskip("sklearn.svm")
    new = two_moons(seed=1)[0]
    theirs = svm.SVC(C=C, tol=1e-9, **options).fit(X, y).decision_function(new)
    # SVC keeps its kernel values in single precision.
    assert fit(X, y, C=C, **options).decision_function(new) == pytest.approx(
        theirs, 1e-3, 1e-3
    )


def assert_kernel_gap(model, K, labels, C):
    beta, values = model.alpha * labels, labels * (K @ (model.alpha * labels) + model.b)
    primal = beta @ K @ beta / 2 + C * np.maximum(0, 1 - values).sum()
    assert (
        model.alpha.min() >= 0 and model.alpha.max() <= C and abs(beta.sum()) < 1e-9 * C
    )
    assert 1 - (model.alpha.sum() - beta @ K @ beta / 2) / primal <= 1e-6
    assert np.all(model.alpha[values > 1 + 1e-6] == 0)


@pytest.mark.parametrize("name", REAL)
def test_default_kernels_converge_on_standardised_bundled_data(name):
    points, labels = real_data(REAL[name])
    points = (points - points.mean(axis=0)) / points.std(axis=0)
    d = points.shape[1]
    rbf = np.exp(-((points[:, None] - points) ** 2).sum(axis=2) / d)
    for kernel, K in [("rbf", rbf), ("poly", (points @ points.T / d) ** 3)]:
        for C in (0.01, 1, 1000):
            assert_kernel_gap(fit(points, labels, C=C, kernel=kernel), K, labels, C)


def test_smo_finishes_alone_when_nearly_every_point_is_free(monkeypatch):
    monkeypatch.setattr(kernel_space, "MAX_FREE", 0)
    points, labels = two_moons(700)
    model = fit(points, labels, C=10, kernel="rbf", gamma=1e4)
    assert_kernel_gap(model, Kernel("rbf", 1e4)(points, points), labels, 10)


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
    with pytest.raises(ConvergenceError, match="smaller C"):
        fit(*two_clouds(spread=4), kernel="poly")


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
def test_identical_points_give_the_majority(kernel):
    assert fit(np.ones((3, 2)), ["a", "b", "b"], C=1, kernel=kernel).predict(
        [1, 1]
    ) == ["b"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("C", [0, -1, np.nan, "1", None, [1]]),
        ("kernel", ["sigmoid", "RBF", None, len]),
        ("gamma", [0, -1, np.inf, np.nan, "big", None]),
        ("degree", [0, 2.5, np.inf, "3"]),
        ("coef0", [-1, np.nan, "0"]),
    ],
)
def test_a_nonsense_option_is_refused_by_name(name, values):
    for value in values:
        with pytest.raises(ValueError, match=f"^{name} "):
            fit(X, y, **{name: value})


@pytest.mark.parametrize(
    ("shape", "kernel", "limit"),
    [
        ((200_001, 1), "rbf", "200,000 points"),
        ((2001, 2001), "linear", "2,000 points"),
        ((10**8, 2), "linear", "100,000,000 values"),
    ],
)
def test_size_limits(shape, kernel, limit):
    labels = np.broadcast_to(0, shape[:1])
    with pytest.raises(ValueError, match=f"limit .*{limit}"):
        fit(np.broadcast_to(0.0, shape), labels, C=1, kernel=kernel)


def test_too_many_free_points_are_refused_before_they_fill_the_memory(monkeypatch):
    monkeypatch.setattr(kernel_space, "MAX_FREE", 2)
    with pytest.raises(ConvergenceError, match="on the edges"):
        fit(X, y, C=10, kernel="rbf")


def test_memory_is_bounded_in_training_and_in_scoring(monkeypatch):
    monkeypatch.setattr(kernel_space, "CACHE_BYTES", 2e6)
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
    evaluate = Kernel.__call__
    monkeypatch.setattr(
        Kernel, "__call__", lambda *a: _thread.interrupt_main() or evaluate(*a)
    )
    with pytest.raises(KeyboardInterrupt):
        fit(X, y, C=1, kernel="rbf")
