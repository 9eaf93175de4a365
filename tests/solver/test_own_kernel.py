import numpy as np
import pytest
from scipy.spatial.distance import cdist

from helpers import two_moons
from svm_solver import Kernel, fit, fitting, own_kernel
from tests.proofs import assert_kernel_gap

X, y = two_moons(60)


def laplacian(A, B):
    return np.exp(-cdist(A, B, "cityblock"))


@pytest.mark.parametrize(
    "kernel",
    [
        laplacian,
        lambda A, B: (A @ B.T + 1) ** 3,
        lambda A, B: np.exp(-np.sum((A[:, None] - B) ** 2, axis=2)) + A @ B.T,
        lambda A, B: (A[:, :1] > 0) == (B[:, 0] > 0),
        lambda A, B: 0 * A @ B.T,
        Kernel("rbf", 3),
    ],
)
def test_a_valid_function_gives_a_proved_model(kernel):
    model = fit(X, y, C=3, kernel=kernel)
    assert_kernel_gap(model, 1.0 * kernel(X, X), y, 3)
    new = two_moons(4, seed=1)[0]
    expected = kernel(new, X) @ (model.alpha * y) + model.b
    assert model.decision_function(new) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("kernel", "cause"),
    [
        (lambda A, B: np.tanh(A @ B.T), "not positive semidefinite.* eigenvalue -"),
        (lambda A, B: cdist(A, B), "not positive semidefinite"),
        (lambda A, B: A @ B.T - 1e-6, "not positive semidefinite"),
        (lambda A, B: A @ B.T + A[:, :1], "not symmetric"),
        (lambda A, B: np.sum(A * A), "must return a table"),
        (lambda A, B: B @ A.T, "must return a table"),
        (lambda A, B: np.sqrt(A @ B.T), "not a finite real number"),
        (lambda A, B: laplacian(A, B).astype("float32"), "too few digits"),
    ],
)
def test_an_invalid_function_is_refused_by_name(kernel, cause):
    with pytest.raises(ValueError, match=f"^kernel '<lambda>' .*{cause}"):
        fit(X, y, C=1, kernel=kernel)


def test_a_function_cannot_spoil_the_points():
    def careless(A, B):
        table = laplacian(A, B)
        A += 1
        return table

    assert fit(X, y, C=1, kernel=careless).b == fit(X, y, C=1, kernel=laplacian).b


@pytest.fixture
def small_groups(monkeypatch):
    monkeypatch.setattr(own_kernel, "MAX_TESTED", 60)
    monkeypatch.setattr(fitting, "MAX_TESTED", 60)


def test_every_one_of_many_points_is_tested(small_groups):
    for odd in range(0, 120, 17):

        def kernel(A, B, x=X[odd, 0]):
            return laplacian(A, B) - 2 * np.outer(A[:, 0] == x, B[:, 0] == x)

        with pytest.raises(ValueError, match="semidefinite"):
            fit(X, y, C=1, kernel=kernel)


def test_the_support_vectors_are_tested_together(small_groups, monkeypatch):
    tested = []
    monkeypatch.setattr(
        own_kernel.OwnKernel, "refuse_matrix", lambda _, K: tested.append(len(K))
    )
    model = fit(X, y, C=1, kernel=laplacian)
    assert tested == [60, 60, len(model.support)]


def test_a_function_for_one_pair_of_points_is_told_what_it_was_given():
    with pytest.raises(ValueError, match="all pairs at once"):
        fit(X, y, C=1, kernel=np.dot)


def test_a_model_is_deaf_to_later_changes_in_its_kernel():
    kernel = Kernel("rbf", gamma=1)
    model = fit(X, y, C=1, kernel=kernel)
    before = model.decision_function(X)
    kernel.gamma = 0.01
    assert np.array_equal(model.decision_function(X), before)
