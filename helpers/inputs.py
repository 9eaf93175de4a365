"""Turn what the caller passed into arrays, or say what is wrong with it."""

from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def as_points(X: ArrayLike) -> Array:
    """X as finite floats, one row a point. A flat list is taken as one feature."""
    if np.ma.is_masked(X):
        raise ValueError("X has masked values. Drop those rows, or fill the values in.")
    try:
        table = np.asarray(X)
    except ValueError:
        raise ValueError("The rows of X differ in length. Give each the same features.") from None
    if table.ndim not in (1, 2) or table.size == 0:
        raise ValueError(f"X is empty or not a table (shape {table.shape}). Give one row a point.")
    if table.dtype.kind in "cmM":
        raise ValueError(f"X holds {table.dtype} values. Convert them to real numbers.")
    if table.dtype.kind not in "biuf":
        cells = np.asarray(X, dtype=object).reshape(len(table), -1)
        for (row, column), cell in np.ndenumerate(cells):
            if not isinstance(cell, Number | np.bool_):
                raise ValueError(
                    f"X has text or a missing value, {cell!r}, at row {row}, column {column} "
                    "(counting from 0). Convert it to a number, or leave it out."
                )
    points = table.astype(float, copy=False).reshape(len(table), -1)
    if not np.isfinite(points).all():
        row, column = np.argwhere(~np.isfinite(points))[0]
        raise ValueError(
            f"X has {'NaN' if np.isnan(points[row, column]) else 'infinity'} at row {row}, "
            f"column {column} (counting from 0). Drop that row, or fill the value in."
        )
    return points


def as_signs(y: ArrayLike, n: int) -> tuple[Array, Array]:
    """The two classes in sorted order, and y as -1 for the first and +1 for the second."""
    labels = np.asarray(y)
    if labels.shape not in ((n,), (n, 1)):
        raise ValueError(
            f"X and y differ in length: X has {n} rows and y has shape {labels.shape}. "
            "Give one label a row."
        )
    labels = labels.ravel()
    try:
        if labels.dtype.kind == "U":  # NumPy turns a NaN among strings into the string "nan"
            sorted(set(np.asarray(y, dtype=object).flat))
        for row in np.flatnonzero((labels != labels) | (labels == np.inf) | (labels == -np.inf)):
            raise ValueError(
                f"y has NaN or infinity at row {row} (counting from 0). Drop that row."
            )
        classes = np.unique(labels)
    except TypeError:
        raise ValueError("y has missing labels, or mixes text and numbers. Mend those.") from None
    if len(classes) != 2:
        count = "only one class" if len(classes) == 1 else f"{len(classes)} classes"
        raise ValueError(f"y has {count}, {classes[:5].tolist()}. Give labels of exactly two.")
    return classes, np.where(labels == classes[1], 1.0, -1.0)


def unit_box(X: Array) -> Array:
    """X with every feature's range made 1. That changes a margin, but not whether one exists."""
    ranges = np.ptp(X, axis=0)
    return (X - X[0]) / np.where(ranges > 0, ranges, 1)
