"""Prove that no hard margin exists, by finding a point in both hulls (lesson 08)."""

from collections.abc import Hashable

import numpy as np
from scipy import sparse

from svm_solver.arrays import EQUAL, Array
from svm_solver.points import Points, centred, dense, ranges_of


def point_with_both_labels(X: Points, y: Array) -> Array | None:
    """A point that is in both classes, which no kernel can separate from itself."""
    negatives = {fingerprint(X, i) for i in np.flatnonzero(y < 0).tolist()}
    for i in np.flatnonzero(y > 0).tolist():
        if fingerprint(X, i) in negatives:
            return dense(X[[i]])[0]
    return None


def fingerprint(X: Points, i: int) -> Hashable:
    """Something that is equal for equal rows of X, and that a set can hold."""
    if not sparse.issparse(X):
        return (X[i] + 0.0).tobytes()  # adding 0 turns -0 into 0
    row = slice(X.indptr[i], X.indptr[i + 1])
    return X.indices[row].tobytes(), X.data[row].tobytes()


def meeting_point(X: Points, y: Array, alpha: Array) -> Array | None:
    """The mean of each class, weighted by alpha, if the two are the same point.

    Along a Ray, the sums of alpha_i y_i x_i and of alpha_i y_i are both zero. The two
    classes then have the same weighted sum and the same total weight: the same mean.
    """
    used = np.flatnonzero(alpha > 0)
    X, y, alpha = X[used], y[used], alpha[used]
    if not (np.any(y > 0) and np.any(y < 0)):
        return None
    origin = dense(X[[0]])[0]
    nearby = centred(X, origin)  # so that a large offset costs no digits
    p = alpha[y > 0] @ nearby[y > 0] / alpha[y > 0].sum()
    q = alpha[y < 0] @ nearby[y < 0] / alpha[y < 0].sum()
    they_meet = np.all(np.abs(p - q) <= EQUAL * ranges_of(X))
    return origin + p if they_meet else None


def unit_box(X: Points) -> Points:
    """X with every feature's range made 1. That cannot make or remove an overlap."""
    ranges = ranges_of(X)
    moved = centred(X, dense(X[[0]])[0])
    evened = moved / np.where(ranges > 0, ranges, 1)
    return sparse.csr_array(evened) if sparse.issparse(X) else evened
