"""`fit`, which returns a proved answer or raises a named error, and the `Model` that it returns."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from helpers.active_set import active_set
from helpers.certificate import (
    ConvergenceError,
    NotSeparableError,
    certify,
    meeting_point,
    midway_intercept,
)
from helpers.inputs import Array, as_points, as_signs, unit_box
from helpers.spaces import ROUNDING, LinearSpace

MAX_GAP = 1e-6  # the promise: no model's objective is further than this from the best, relatively
MAX_ALLOWANCE = MAX_GAP / 10  # how much of that may go on rounding in a caller's own X @ w + b


@dataclass(eq=False)
class Model:
    """A trained SVM. `classes[1]` lies on the side where the decision value is positive."""

    classes: Array
    alpha: Array
    w: Array
    b: float
    margin: float
    dual_objective: float
    gap: float
    _decide: Callable[[Array], Array]
    _features: int
    _columns: list

    @property
    def support(self) -> Array:
        """The indices of the support vectors."""
        return np.flatnonzero(self.alpha)

    def decision_function(self, X: ArrayLike) -> Array:
        """w . x + b for each row of X. A flat list is one point, unless there is one feature."""
        points = as_points(X)
        points = points.T if np.ndim(X) == 1 and self._features > 1 else points
        if points.shape[1] != self._features:
            raise ValueError(
                f"X has {points.shape[1]} features, but the model needs {self._features}."
            )
        if self._columns and list(getattr(X, "columns", self._columns)) != self._columns:
            raise ValueError(f"X must have the columns {self._columns}, in that order.")
        return self._decide(points)

    def predict(self, X: ArrayLike) -> Array:
        """The label for each row of X."""
        return self.classes[(self.decision_function(X) > 0).astype(int)]

    def __repr__(self) -> str:
        return (
            f"SVM for the classes {self.classes[0]} and {self.classes[1]}\n"
            f"  margin           {self.margin:.4g}\n"
            f"  support vectors  {len(self.support):,} of {len(self.alpha):,} points\n"
            f"  duality gap      under {10 ** np.ceil(np.log10(max(self.gap, 1e-9))):.0e}"
        )


def linear_decision(points: Array, origin: Array, w: Array, b: float) -> Array:
    """Measuring from the middle of the data keeps the digits that a large offset would cost."""
    return (points - origin) @ w + b


def prove_overlap(X: Array, y: Array, alpha: Array) -> None:
    """Raise NotSeparableError if alpha, or a second search on evened-out features, shows it."""
    point = meeting_point(X, y, alpha)
    if point is None:
        beta = active_set(LinearSpace(unit_box(X)), y, np.inf, np.zeros(len(y)))
        point = meeting_point(X, y, beta * y)
    if point is not None:
        raise NotSeparableError(point)


@np.errstate(all="ignore")  # an overflow leaves a NaN, which no certificate passes
def fit(X: ArrayLike, y: ArrayLike) -> Model:
    """The hard-margin SVM, with a relative duality gap of at most MAX_GAP."""
    points = as_points(X)
    classes, signs = as_signs(y, len(points))
    space = LinearSpace(points)
    beta = active_set(space, signs, np.inf, np.zeros(len(signs)))
    alpha, support = np.maximum(beta * signs, 0), np.flatnonzero(beta)
    scores, v = space.scores(), beta[support] @ space.X[support]
    b = midway_intercept(scores, signs)
    offset = ROUNDING * np.abs(space.origin) @ np.abs(space.w)
    allowance = np.max(
        ROUNDING * (np.abs(space.X[support]) @ np.abs(space.w) + 1), initial=0
    ) + min(offset, MAX_ALLOWANCE)
    scale, dual, gap = certify(
        signs * (scores + b) - allowance, alpha, signs, np.inf, space.w @ space.w, v @ v
    )
    if not abs(gap) <= MAX_GAP:
        prove_overlap(points, signs, alpha)
        raise ConvergenceError(
            "Any margin here is too thin for double precision. Standardise the features."
        )
    w, b = scale * space.w, scale * b
    decide = partial(linear_decision, origin=space.origin, w=w, b=b)
    columns = list(getattr(X, "columns", []))
    return Model(
        classes,
        alpha,
        w,
        b - w @ space.origin,
        1 / np.linalg.norm(w),
        dual,
        max(gap, 0),
        decide,
        len(w),
        columns,
    )
