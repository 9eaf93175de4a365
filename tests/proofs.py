"""Check what `fit` claims with none of its code: exactly, or with another solver."""

from fractions import Fraction

import numpy as np
from scipy.optimize import nnls
from scipy.spatial.distance import cdist

exact = np.vectorize(lambda number: Fraction(float(number)), otypes=[object])


def assert_proved(model, X, y, C=np.inf):
    """The model's w, b and alpha are feasible, with a small gap, on X as given."""
    signs = np.where(np.ravel(y) == model.classes[1], 1, -1).astype(object)
    X, w, alpha = (
        exact(np.reshape(X, (len(signs), -1))),
        exact(model.w),
        exact(model.alpha),
    )
    values = signs * (X @ w + Fraction(model.b))
    assert min(alpha) >= 0 and max(alpha) <= C
    assert abs(alpha @ signs) <= 1e-12 * sum(alpha)
    assert all(alpha[values > 1 + 1e-6] == 0)
    primal = w @ w / 2
    if np.isinf(C):
        assert min(values) >= 1
    else:
        primal += Fraction(C) * sum(np.maximum(0, 1 - values))
    v = (alpha * signs) @ (X - X[model.support[0]])
    dual = sum(alpha) - v @ v / 2
    assert -1e-12 <= (primal - dual) / primal <= 1e-6
    assert abs(model.dual_objective / dual - 1) < 1e-8
    assert 0 <= model.gap <= 1e-6


def rbf_matrix(X, gamma):
    return np.exp(-gamma * cdist(X, X, "sqeuclidean"))


def assert_kernel_gap(model, K, y, C):
    """The same in floating point, given K. C may hold one ceiling for each point."""
    signs = np.where(np.asarray(y) == model.classes[1], 1, -1)
    beta = model.alpha * signs
    values = signs * (K @ beta + model.b)
    primal = beta @ K @ beta / 2 + np.sum(C * np.maximum(0, 1 - values))
    assert np.all(model.alpha >= 0) and np.all(model.alpha <= C)
    assert abs(beta.sum()) < 1e-9 * np.max(C)
    assert 1 - (model.alpha.sum() - beta @ K @ beta / 2) / primal <= 1e-6
    assert np.all(model.alpha[values > 1 + 1e-6] == 0)


def assert_in_both_hulls(point, X, y):
    X, y = np.asarray(X, dtype=float), np.ravel(y)
    moved = (X - point) / np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), 1)
    for label in np.unique(y):
        rows = np.vstack([moved[y == label].T, np.ones(np.sum(y == label))])
        assert nnls(rows, np.eye(len(rows))[-1])[1] < 1e-7
