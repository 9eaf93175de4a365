"""Turn the caller's X and y into arrays, or say what is wrong with them."""

from numbers import Number, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svm_solver.arrays import Array

MAX_VALUES = 100_000_000  # in X: 800 MB


def as_points(X: ArrayLike) -> Array:
    """X as finite floats, one row a point. A flat list is taken as one feature."""
    table = as_table(X)
    if table.dtype.kind in "cmM":
        raise ValueError(f"X holds {table.dtype}. Convert it to real numbers.")
    if table.dtype.kind not in "biuf":
        refuse_text(X)
    points = table.astype(float, copy=False).reshape(len(table), -1)
    refuse_non_finite(points)
    return points


def as_table(X: ArrayLike) -> Array:
    """X as an array of a usable shape and size, whatever it holds."""
    if np.ma.is_masked(X):
        raise ValueError("X has masked values. Drop those rows, or fill them in.")
    try:
        table = np.asarray(X)
    except ValueError:
        raise ValueError(
            "The rows of X differ in length. Give each the same features."
        ) from None
    if table.ndim not in (1, 2):
        raise ValueError(
            f"This {type(X).__name__} is not a table. Give X as a 2-D array."
        )
    if table.size == 0:
        raise ValueError("X is empty. Give one row for each point.")
    if table.size > MAX_VALUES:
        raise ValueError(f"X is over the limit of {MAX_VALUES:,} values.")
    return table


def bad_cell(what: str, row: int, column: int) -> ValueError:
    """The error for one cell of X."""
    return ValueError(
        f"X has {what} at row {row}, column {column} (counting from 0). "
        "Put a number there, or drop that row."
    )


def refuse_text(X: ArrayLike) -> None:
    """Name the first cell that is not a number."""
    cells = np.asarray(X, dtype=object)
    cells = cells.reshape(len(cells), -1)
    for (row, column), cell in np.ndenumerate(cells):
        if not isinstance(cell, Number | np.bool_):
            raise bad_cell(f"text or a missing value, {cell!r},", row, column)


def refuse_non_finite(points: Array) -> None:
    """Name the first NaN or infinity."""
    finite = np.isfinite(points)
    if not finite.all():
        row, column = np.argwhere(~finite)[0]
        what = "NaN" if np.isnan(points[row, column]) else "infinity"
        raise bad_cell(what, row, column)


def as_signs(y: ArrayLike, n: int) -> tuple[Array, Array]:
    """The two classes in sorted order, and y as -1 for the first, +1 for the second."""
    labels = np.asarray(y)
    if labels.shape not in ((n,), (n, 1)):
        raise ValueError(
            f"X has {n} rows and y has shape {labels.shape}: "
            f"give y as one column of length {n}."
        )
    labels = labels.ravel()
    usable = usable_labels(y, labels)
    if not usable.all():
        row = usable.argmin()
        raise ValueError(
            f"y has a missing or odd label, {labels[row]}, at row {row}. Mend it."
        )
    classes = np.unique(labels)
    if len(classes) != 2:
        count = "only one class" if len(classes) == 1 else f"{len(classes)} classes"
        raise ValueError(f"y has {count}, {classes[:5].tolist()}. Give exactly two.")
    return classes, np.where(labels == classes[1], 1.0, -1.0)


def usable_labels(y: ArrayLike, labels: Array) -> Array:
    """Which labels can be used: the texts, if there is any; else the finite numbers."""
    if labels.dtype.kind not in "UO":
        return np.isfinite(labels)
    # Look at y as it was given, since NumPy turns a NaN among strings into "nan".
    given = np.asarray(y, dtype=object).ravel()
    is_text = np.array([isinstance(label, str) for label in given])
    if is_text.any():
        return is_text
    return np.isfinite([real_or_nan(label) for label in given])


def real_or_nan(value: Any) -> float:
    """The value if it is a real number; if not, NaN, which fails every comparison."""
    return float(value) if isinstance(value, Real | np.bool_) else np.nan
