import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import SVC

from helpers import two_clouds, two_moons
from svm_solver import fit
from tests.proofs import assert_kernel_gap, rbf_matrix

X, y = (part[:75] for part in two_moons(50, spread=0.4))
WEIGHTS = np.random.default_rng(0).integers(4, size=len(y))
each_kernel = pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])


@each_kernel
@pytest.mark.parametrize("class_weight", [None, "balanced", {1: 7}, {-1: 0.2, 1: 3}])
@pytest.mark.parametrize("sample_weight", [None, WEIGHTS + 0.5])
def test_weights_mean_what_they_mean_to_svc(kernel, class_weight, sample_weight):
    options = {"C": 2, "kernel": kernel, "class_weight": class_weight}
    theirs = SVC(tol=1e-9, **options).fit(X, y, sample_weight)
    ours = fit(X, y, sample_weight=sample_weight, **options)
    assert ours.decision_function(X) == pytest.approx(
        theirs.decision_function(X), abs=2e-3
    )


@each_kernel
@pytest.mark.parametrize("C", [1e-3, 1, 100])
def test_a_whole_weight_is_that_many_copies_and_0_is_none(kernel, C):
    options = {"C": C, "kernel": kernel, "gamma": 1}
    weighted = fit(X, y, sample_weight=WEIGHTS, **options)
    copied = fit(X.repeat(WEIGHTS, axis=0), y.repeat(WEIGHTS), **options)
    assert weighted.decision_function(X) == pytest.approx(
        copied.decision_function(X), abs=1e-5
    )
    assert weighted.alpha.shape == y.shape
    assert WEIGHTS[weighted.support].all()


@pytest.mark.parametrize("n", [100, 4000])
@pytest.mark.parametrize("seed", range(3))
def test_the_gap_holds_for_weights_of_many_sizes(n, seed):
    points, labels = two_moons(n // 2, spread=0.5, seed=seed)
    weights = 10 ** np.random.default_rng(seed).uniform(-4, 2, n)
    for kernel, K in [("linear", points @ points.T), ("rbf", rbf_matrix(points, 1))]:
        model = fit(points, labels, 1, kernel, gamma=1, sample_weight=weights)
        assert_kernel_gap(model, K, labels, weights)


def test_b_is_the_middle_of_its_interval_with_weights_too():
    four, labels = [0, 1, 3, 6], [-1, -1, 1, 1]
    model = fit(four, labels, C=0.01, sample_weight=[1, 3, 2, 2])
    # w = 0.01 (6 + 12 - 3) = 0.15, so b may lie from -1 to 1 - 6 w.
    assert model.b == pytest.approx((-1 + 0.1) / 2)


def test_with_a_hard_margin_only_a_weight_of_0_matters():
    points, labels = two_clouds()
    weights = np.append(np.linspace(1, 9, 60), 0)
    model = fit([*points, points[0]], [*labels, 1], sample_weight=weights)
    assert model.w == pytest.approx(fit(points, labels).w)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"class_weight": "Balanced"}, 'must be "balanced"'),
        ({"class_weight": {"1": 2}}, r"label '1', but those in y are \[-1.0, 1.0\]"),
        ({"class_weight": {1: -2}}, "0 or more, not -2"),
        ({"class_weight": {1: 0}}, "class 1.0 has the weight 0"),
        ({"sample_weight": y > 0}, "class -1.0 has the weight 0"),
        ({"sample_weight": 0}, "class -1.0 has the weight 0"),
        ({"sample_weight": [1, 2]}, "sample_weight has shape"),
        ({"sample_weight": [1, np.nan] + [1] * 73}, "nan at row 1"),
        ({"sample_weight": [1, -1] + [1] * 73}, "-1 at row 1"),
        ({"sample_weight": [1, None] + [1] * 73}, "None at row 1"),
        ({"sample_weight": [1e308] * 75}, "too large"),
    ],
)
def test_a_bad_weight_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        fit(X, y, C=10, **options)


def test_a_far_point_of_weight_0_does_not_set_gamma():
    points, labels = [0, 1, 2, 3, 4, 5, 9999], [0, 0, 1, 1, 0, 0, 0]
    model = fit(points, labels, C=10, kernel="rbf", sample_weight=[1] * 6 + [0])
    assert model.predict(points[:6]).tolist() == [0, 0, 1, 1, 0, 0]


@each_kernel
@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_a_point_of_weight_0_might_never_have_been_given(kernel, form):
    options = {"C": 2, "kernel": kernel, "class_weight": "balanced"}
    kept = WEIGHTS > 0
    labels = np.where(kept, y, np.resize([1, 7], len(y)))  # 7 is a third class
    weighted = fit(form(X), labels, sample_weight=WEIGHTS, **options)
    without = fit(form(X[kept]), y[kept], sample_weight=WEIGHTS[kept], **options)
    assert weighted.classes.tolist() == [-1, 1]
    assert weighted.alpha[kept] == pytest.approx(without.alpha)
    assert weighted.decision_function(X) == pytest.approx(without.decision_function(X))


def test_points_of_weight_0_do_not_count_towards_the_limit():
    points = np.arange(300_000)
    model = fit(points, points % 2, C=1, kernel="rbf", sample_weight=points < 2)
    assert model.support.tolist() == [0, 1]
