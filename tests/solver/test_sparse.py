import numpy as np
import pytest
from scipy import sparse

from svm_solver import NotSeparableError, fit
from tests.known import sms_words
from tests.memory import peak_megabytes
from tests.proofs import assert_in_both_hulls, assert_kernel_gap, assert_proved


def words(n, d, per_row, seed=0):
    """Counts of words, some far commoner than others, and noisy labels."""
    rng = np.random.default_rng(seed)
    rows = np.repeat(np.arange(n), per_row)
    columns = (d * rng.random(len(rows)) ** 3).astype(int)
    X = sparse.coo_array((np.ones(len(rows)), (rows, columns)), shape=(n, d))
    scores = X @ rng.normal(size=d) + rng.normal(size=n)
    return X, np.where(scores > np.median(scores), 1, -1)


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
@pytest.mark.parametrize("d", [12, 300])
def test_sparse_and_dense_give_the_same_model(kernel, d):
    X, y = words(300, d, 6)
    models = [fit(points, y, C=1, kernel=kernel) for points in (X, X.toarray())]
    expected = models[1].decision_function(X.toarray())
    for model in models:
        for points in (X, X.toarray()):
            assert model.decision_function(points) == pytest.approx(expected, abs=1e-5)
        one_row = sparse.csr_array(X)[3]
        assert model.decision_function(one_row) == pytest.approx(expected[3], abs=1e-5)


@pytest.mark.parametrize(
    "kind",
    [sparse.csr_matrix, sparse.csc_array, sparse.lil_matrix, sparse.dok_array],
)
@pytest.mark.parametrize("dtype", [bool, np.uint8, np.float32])
def test_any_format_and_type(kind, dtype):
    X, y = words(40, 20, 4)
    X = X.toarray().astype(dtype)
    assert_proved(fit(kind(X), y, C=1), X, y, 1)


def test_the_callers_matrix_is_left_alone():
    X = sparse.csr_array(([1.0, 1, 0, 3], [1, 1, 0, 0], [0, 3, 4]), shape=(2, 2))
    assert fit(X, [0, 1]).margin == pytest.approx(13**0.5 / 2)
    assert X.data.tolist() == [1, 1, 0, 3]


def test_a_column_of_years_among_sparse_ones_costs_no_digits():
    X, y = words(200, 30, 4)
    X = np.column_stack([X.toarray(), 1e7 + np.arange(200) % 7])
    assert_proved(fit(sparse.csr_array(X), y, C=1), X, y, 1)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_wide_matrix_is_never_made_dense(kernel):
    X, y = words(600, 300_000, 10)
    model, peak = peak_megabytes(lambda: fit(X, y, C=1, kernel=kernel))
    assert peak < 60  # dense, X would take 1,440 MB
    assert peak_megabytes(lambda: model.predict(X))[1] < 60


def test_more_than_2000_points_and_features():
    X, y = words(2100, 2500, 8)
    K = (X @ X.T).toarray()
    for points in (X, X.toarray()):
        model = fit(points, y, C=1)
        assert_kernel_gap(model, K, y, 1)
        assert X @ model.w + model.b == pytest.approx(model.decision_function(X))


@pytest.mark.parametrize("d", [10, 300, 5000])
def test_an_overlap_is_proved(d):
    X, y = words(280, d, 6)
    X = sparse.csr_array(X)
    first, second = np.flatnonzero(y > 0)[:2]
    X = sparse.vstack([X, (X[[first]] + X[[second]]) / 2])
    y = np.append(y, -1)
    with pytest.raises(NotSeparableError) as caught:
        fit(X, y)
    assert_in_both_hulls(caught.value.point, X.toarray(), y)


def test_a_hard_margin_on_wide_data():
    X, y = words(400, 5000, 12)
    model = fit(X, y)
    assert np.min(y * (X @ model.w + model.b)) == pytest.approx(1)
    assert model.w @ model.w / 2 == pytest.approx(model.dual_objective, rel=1e-6)


@pytest.mark.parametrize(
    ("class_weight", "D", "b"),
    [(None, 25.9750533, -1.28312), ("balanced", 26.1638787, -1.25292)],
)
def test_the_sms_words(class_weight, D, b):
    X, y = sms_words()
    model = fit(X, y, C=1, class_weight=class_weight)
    assert X.shape == (5574, 8745)
    assert model.dual_objective == pytest.approx(D, abs=1e-7)
    assert model.b == pytest.approx(b, abs=1e-5)


def test_a_nan_is_found():
    X = sparse.csr_array([[0, 1, 0], [0, 0, np.nan]])
    with pytest.raises(ValueError, match="NaN at row 1, column 2"):
        fit(X, [0, 1])


@pytest.mark.parametrize(
    ("n", "d", "dearest"),
    [(600, 2000, 1e5), (600, 2001, 1e5), (300, 300_000, 1e7), (2100, 4000, 1e6)],
)
def test_a_column_of_prices_among_words(n, d, dearest):
    X, y = words(n, d - 1, 8)
    prices = np.random.default_rng(0).uniform(0, dearest, size=(n, 1))
    X = sparse.hstack([X, prices], format="csr")
    model = fit(X, y, C=1)
    slack = np.maximum(0, 1 - y * (X @ model.w + model.b))
    P = model.w @ model.w / 2 + slack.sum()
    v = (model.alpha * y) @ X
    D = model.alpha.sum() - v @ v / 2
    assert model.alpha.max() <= 1 and abs(model.alpha @ y) < 1e-9
    assert (P - D) / P <= 1e-6
