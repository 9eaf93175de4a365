"""Prove that no hard margin exists, by finding a point in both hulls (lesson 08)."""

import numpy as np

from svm_solver.active_set import active_set
from svm_solver.arrays import EQUAL, Array
from svm_solver.linear_space import LinearSpace
from svm_solver.problem import Problem


def point_with_both_labels(X: Array, y: Array) -> Array | None:
    """A point that is in both classes, which no kernel can separate from itself."""
    negatives = set(map(tuple, X[y < 0]))
    positives = set(map(tuple, X[y > 0]))
    shared = negatives & positives
    return np.array(min(shared)) if shared else None


def point_in_both_hulls(problem: Problem, beta: Array) -> Array | None:
    """The point that a Ray's beta describes, or else one from a second search."""
    X, y = problem.X, problem.y
    point = meeting_point(X, y, beta * y)
    if point is not None:
        return point
    # Features of very different sizes can hide an overlap, so even them out.
    evened = LinearSpace(unit_box(X))
    beta = active_set(evened, y, problem.C, start=np.zeros(len(y))).beta
    return meeting_point(X, y, beta * y)


def meeting_point(X: Array, y: Array, alpha: Array) -> Array | None:
    """The mean of each class, weighted by alpha, if the two are the same point.

    Along a Ray, the sums of alpha_i y_i x_i and of alpha_i y_i are both zero. The two
    classes then have the same weighted sum and the same total weight: the same mean.
    """
    used = alpha > 0
    X, y, alpha = X[used], y[used], alpha[used]
    if not (np.any(y > 0) and np.any(y < 0)):
        return None
    nearby = X - X[0]  # so that a large offset costs no digits
    p = np.average(nearby[y > 0], axis=0, weights=alpha[y > 0])
    q = np.average(nearby[y < 0], axis=0, weights=alpha[y < 0])
    they_meet = np.all(np.abs(p - q) <= EQUAL * np.ptp(X, axis=0))
    return X[0] + p if they_meet else None


def unit_box(X: Array) -> Array:
    """X with every feature's range made 1. That cannot make or remove an overlap."""
    ranges = np.ptp(X, axis=0)
    return (X - X[0]) / np.where(ranges > 0, ranges, 1)
