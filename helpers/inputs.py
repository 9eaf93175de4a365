"""Turn what the caller passed into arrays, or say what is wrong with it."""

from numbers import Number, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]

MAX_VALUES = 100_000_000  # in X: 800 MB
MAX_SIDE = 2000  # the linear solvers factorise matrices of side min(n, d)
MAX_KERNEL_POINTS = 200_000  # with a kernel, time grows as n squared, to many minutes by here


def require(condition: Any, message: str) -> None:
    if not condition:
        raise ValueError(message)


def as_points(X: ArrayLike) -> Array:
    """X as finite floats, one row a point. A flat list is taken as one feature."""
    require(not np.ma.is_masked(X), "X has masked values. Drop those rows, or fill them in.")
    try:
        table = np.asarray(X)
    except ValueError:
        raise ValueError("The rows of X differ in length. Give each the same features.") from None
    require(table.ndim in (1, 2), f"This {type(X).__name__} is not a table. Give X as a 2-D array.")
    require(table.size > 0, "X is empty. Give one row for each point.")
    require(table.size <= MAX_VALUES, f"X is over the limit of {MAX_VALUES:,} values.")
    require(table.dtype.kind not in "cmM", f"X holds {table.dtype}. Convert it to real numbers.")
    place = "at row {}, column {} (counting from 0). Put a number there, or drop that row."
    if table.dtype.kind not in "biuf":
        for at, cell in np.ndenumerate(np.asarray(X, dtype=object).reshape(len(table), -1)):
            if not isinstance(cell, Number | np.bool_):
                raise ValueError(f"X has text or a missing value, {cell!r}, {place.format(*at)}")
    points = table.astype(float, copy=False).reshape(len(table), -1)
    for name, faulty in [("NaN", np.isnan(points)), ("infinity", np.isinf(points))]:
        if faulty.any():
            raise ValueError(f"X has {name} {place.format(*np.argwhere(faulty)[0])}")
    return points


def as_signs(y: ArrayLike, n: int) -> tuple[Array, Array]:
    """The two classes in sorted order, and y as -1 for the first and +1 for the second."""
    labels = np.asarray(y)
    mismatch = f"X has {n} rows and y has shape {labels.shape}: give y as one column of length {n}."
    require(labels.shape in ((n,), (n, 1)), mismatch)
    labels = labels.ravel()
    if labels.dtype.kind in "UO":  # as given, for NumPy turns a NaN among strings into "nan"
        given = np.asarray(y, dtype=object).ravel()
        text = any(isinstance(label, str) for label in given)
        usable: Any = [isinstance(x, str) if text else np.isfinite(number(x)) for x in given]
    else:
        usable = np.isfinite(labels)
    row = np.argmin(usable)
    require(np.all(usable), f"y has a missing or odd label, {labels[row]}, at row {row}. Mend it.")
    classes = np.unique(labels)
    count = "only one class" if len(classes) == 1 else f"{len(classes)} classes"
    require(len(classes) == 2, f"y has {count}, {classes[:5].tolist()}. Give exactly two.")
    return classes, np.where(labels == classes[1], 1.0, -1.0)


def number(value: Any) -> float:
    """The value if it is a real number; if not, NaN, which fails every comparison."""
    return float(value) if isinstance(value, Real | np.bool_) else np.nan


def check_options(X: Array, C: Any, kernel: Any, gamma: Any, degree: Any, coef0: Any) -> None:
    """Refuse an option of `fit` that makes no sense, or a problem too large for its kernel."""
    named = isinstance(gamma, str) and gamma in ("scale", "auto")
    require(number(C) > 0, f"C must be a number above 0, or np.inf, not {C!r}.")
    require(kernel in ("linear", "rbf", "poly"), f"kernel is linear, rbf or poly, not {kernel!r}.")
    require(named or 0 < number(gamma) < np.inf, f"gamma is scale, auto or above 0, not {gamma!r}.")
    require(number(degree) >= 1 and degree % 1 == 0, f"degree must be 1, 2, 3..., not {degree!r}.")
    require(0 <= number(coef0) < np.inf, f"coef0 must be 0 or more for a valid kernel: {coef0!r}.")
    size, limit = (min(X.shape), MAX_SIDE) if kernel == "linear" else (len(X), MAX_KERNEL_POINTS)
    what = "points or else features" if kernel == "linear" else "points"
    require(size <= limit, f"X has shape {X.shape}. The {kernel} kernel's limit: {limit:,} {what}.")


def unit_box(X: Array) -> Array:
    """X with every feature's range made 1. That changes a margin, but not whether one exists."""
    ranges = np.ptp(X, axis=0)
    return (X - X[0]) / np.where(ranges > 0, ranges, 1)
