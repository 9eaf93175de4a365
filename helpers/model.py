"""`fit`, which returns a proved answer or raises a named error, and the `Model` that it returns."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers import certificate
from helpers.active_set import active_set
from helpers.certificate import MAX_GAP, ConvergenceError, NotSeparableError
from helpers.inputs import Array, as_points, as_signs, check_options, require, unit_box
from helpers.interior_point import interior_point
from helpers.kernels import Kernel
from helpers.smo import smo
from helpers.spaces import ROUNDING, KernelSpace, LinearSpace, Space

FEW = 50  # with no more dimensions than this, a hard margin is found fastest from zero
NEARLY_HARD = 1e10  # on data of size 1, a C that only a hair-thin margin would reach


class Model:
    """A trained SVM. `classes[1]` lies on the side where the decision value is positive."""

    def __init__(self, space: Space, y: Array, C: float, beta: Array, classes: Array) -> None:
        """Make a feasible line from beta = alpha * y, and measure its duality gap."""
        self.classes, self.alpha, self.support = classes, np.abs(beta), np.flatnonzero(beta)
        self._features, self._columns = space.X.shape[1], list[Any]()
        if isinstance(space, LinearSpace):
            self._kernel, self._origin, weights = None, space.origin, space.w
            w_w, v_v, shift = space.w @ space.w, sum((beta @ space.X) ** 2), space.origin * space.w
        else:
            space.reset(beta)  # a proof must not rest on a running total
            self._kernel, self._vectors, weights = space.kernel, space.X[beta != 0], beta[beta != 0]
            w_w, v_v, shift = beta @ space.scores(), beta @ space.scores(), np.zeros(1)
        scores = space.scores()
        b = certificate.best_intercept(scores, y)
        # Leave room for rounding: ours, and as far as the gap allows, that in a caller's X @ w + b.
        ours = space.rounding(beta, self.support[self.alpha[self.support] < C])
        callers = min(ROUNDING * (1 + abs(b) + np.abs(shift).sum()), MAX_GAP / 10)
        values = y * (scores + b) - (ours + callers)
        scale, self.dual_objective, self.gap = certificate.certify(values, beta * y, y, C, w_w, v_v)
        self._weights, self._intercept = scale * weights, scale * b
        self.w = None if self._kernel else self._weights.copy()
        self.b, self.margin = scale * (b - shift.sum()), 1 / scale / np.sqrt(abs(w_w))

    def decision_function(self, X: ArrayLike) -> Array:
        """w . x + b for each row of X. A flat list is one point, unless there is one feature."""
        points, d = as_points(X), self._features
        points = points.T if np.ndim(X) == 1 and d > 1 else points
        require(points.shape[1] == d, f"X has {points.shape[1]} features, but the model needs {d}.")
        if self._columns and list(getattr(X, "columns", self._columns)) != self._columns:
            raise ValueError(f"X must have the columns {self._columns}, in that order.")
        if self._kernel:
            return self._kernel.scores(self._vectors, self._weights, points) + self._intercept
        return (points - self._origin) @ self._weights + self._intercept  # offsets cost no digits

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


def attempts(space: Space, y: Array, C: float) -> Iterator[Array]:
    """Candidates for beta: each is a start, finished by the active-set method."""
    if isinstance(space, KernelSpace):
        beta, finished = smo(space, y, C)
        yield beta if finished else active_set(space, y, C, beta)
        return
    if np.isfinite(C) or min(space.X.shape) > FEW:
        cap = C if np.isfinite(C) else NEARLY_HARD / space.X.var()
        beta = interior_point(space.X, y, cap)
        if np.abs(beta).max() < cap or cap == C:
            yield active_set(space, y, C, beta)
    yield active_set(space, y, C, np.zeros(len(y)))


@np.errstate(all="ignore")  # an overflow leaves a NaN, which no certificate passes
def fit(
    X: ArrayLike,
    y: ArrayLike,
    C: float = np.inf,
    kernel: str = "linear",
    gamma: Any = "scale",
    degree: int = 3,
    coef0: float = 0.0,
) -> Model:
    """The SVM, with a relative duality gap of at most 1e-6. An infinite C is a hard margin."""
    points = as_points(X)
    check_options(points, C, kernel, gamma, degree, coef0)
    classes, signs = as_signs(y, len(points))
    C, d = float(C), points.shape[1]
    if kernel == "linear":
        space: Space = LinearSpace(points)
    else:
        sides = (set(map(tuple, points[signs == sign])) for sign in (-1, 1))
        if np.isinf(C) and (both := set.intersection(*sides)):  # no kernel splits a point in two
            raise NotSeparableError(np.array(min(both)))
        gamma = {"scale": 1 / (d * points.var() or 1), "auto": 1 / d}.get(gamma, gamma)
        space = KernelSpace(points, Kernel(kernel, float(gamma), degree, float(coef0)))
    for beta in attempts(space, signs, C):
        model = Model(space, signs, C, beta, classes)
        if 0 <= model.gap <= MAX_GAP:
            model._columns = list(getattr(X, "columns", []))
            return model
    if np.isinf(C) and kernel == "linear":
        point = certificate.meeting_point(points, signs, beta * signs)
        if point is None:  # features of very different sizes can hide an overlap, so even them out
            beta = active_set(LinearSpace(unit_box(points)), signs, C, 0 * signs)
            point = certificate.meeting_point(points, signs, beta * signs)
        if point is not None:
            raise NotSeparableError(point)
    raise ConvergenceError(
        "No answer could be proved: the margin is very thin or absent, or the numbers are too "
        "extreme for double precision. Use a smaller C, such as C=1, or standardise the features."
    )
