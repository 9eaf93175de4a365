"""Turn the caller's X and y into arrays, or say what is wrong with them."""

from collections.abc import Hashable
from contextlib import suppress
from decimal import Decimal
from enum import Enum
from numbers import Number, Real
from typing import Any

import numpy as np
from scipy import sparse

from svm_solver.arrays import Array
from svm_solver.points import Points

MAX_VALUES = 100_000_000  # in X, not counting a sparse matrix's zeros: 800 MB
MAX_SPARSE_SIDE = 10_000_000  # rows or columns, since alpha and w are dense


def as_points(X: Any) -> Points:
    """X as finite floats, one row a point. A flat list is taken as one feature."""
    table = X if sparse.issparse(X) else as_array(X, "X")
    refuse_wrong_shape(table, type(X).__name__)
    if table.dtype.kind in "cmM":
        raise ValueError(f"X holds {table.dtype}. Convert it to real numbers.")
    table = table.reshape(table.shape[0], -1)
    if sparse.issparse(table):
        return as_sparse_points(table)
    if table.dtype.kind not in "biuf":
        refuse_text(X)
    points = table.astype(float, copy=False)
    finite = np.isfinite(points)
    if not finite.all():
        row, column = np.argwhere(~finite)[0]
        raise not_finite(points[row, column], row, column)
    return points


def as_sparse_points(X: Any) -> Points:
    """A copy of a sparse matrix, stored by rows, with each value stored once."""
    points = sparse.csr_array(X, dtype=float, copy=True)
    points.sum_duplicates()
    points.eliminate_zeros()
    finite = np.isfinite(points.data)
    if not finite.all():
        k = finite.argmin()
        rows, columns = points.tocoo().coords
        raise not_finite(points.data[k], rows[k], columns[k])
    return points


def as_array(given: Any, name: str) -> Array:
    """The argument called `name` as an array, whatever it holds."""
    if np.ma.is_masked(given):
        raise ValueError(f"{name} has masked values. Drop those rows, or fill them in.")
    try:
        return np.asarray(given)
    except ValueError:
        raise ValueError(
            f"The rows of {name} differ in length. Make them all the same."
        ) from None


def refuse_wrong_shape(table: Any, kind: str) -> None:
    """Refuse an X that is no table, is empty, or is too large."""
    if table.ndim == 0:
        raise ValueError(
            f"X is a single {kind}, and not a table. Give a list or an array with one "
            "row of numbers for each point, such as [[1, 2], [3, 4]]."
        )
    if table.ndim > 2:
        raise ValueError(
            f"X has the shape {table.shape}, and so is not a table. Make each point "
            "one row, with np.reshape(X, (len(X), -1))."
        )
    if 0 in table.shape:
        raise ValueError("X is empty. Give one row of numbers for each point.")
    if table.size > MAX_VALUES:
        raise ValueError(
            f"X is over the limit of {MAX_VALUES:,} values. Use a sample of the "
            "points, or a sparse matrix if most values are 0."
        )
    if sparse.issparse(table) and max(table.shape) > MAX_SPARSE_SIDE:
        raise ValueError(
            f"X has the shape {table.shape}, which is over the limit of "
            f"{MAX_SPARSE_SIDE:,} rows or columns for a sparse matrix."
        )


def bad_cell(what: str, row: int, column: int) -> ValueError:
    """The error for one cell of X."""
    return ValueError(
        f"X has {what} at row {row}, column {column} (counting from 0). "
        "Put a number there, or drop that row."
    )


def not_finite(value: float, row: int, column: int) -> ValueError:
    """The error for a NaN or an infinity in X."""
    return bad_cell("NaN" if np.isnan(value) else "infinity", row, column)


def refuse_text(X: Any) -> None:
    """Name the first cell that is not a real number."""
    cells = np.asarray(X, dtype=object)
    cells = cells.reshape(len(cells), -1)
    for (row, column), cell in np.ndenumerate(cells):
        if isinstance(cell, complex | np.complexfloating):
            raise bad_cell(f"a complex number, {cell},", row, column)
        if not isinstance(cell, Number | np.bool_):
            raise bad_cell(f"text or a missing value, {cell!r},", row, column)


def as_column(given: Any, n: int, name: str) -> Array:
    """One value for each of n points, from a flat list, a row or a column."""
    values = as_array(given, name)
    if values.ndim == 0:
        raise ValueError(
            f"{name} is a single {type(given).__name__}. Give a list or an array with "
            f"one entry for each of the {n} rows of X."
        )
    if values.shape not in ((n,), (n, 1), (1, n)):
        raise ValueError(
            f"X has {n} rows and {name} has shape {values.shape}. "
            f"Give {name} as a flat list of length {n}."
        )
    return values.ravel()


def as_signs(y: Any, n: int) -> tuple[Array, Array]:
    """The two classes in sorted order, and y as -1 for the first, +1 for the second."""
    return two_classes(as_labels(y, n))


def as_labels(y: Any, n: int) -> Array:
    """y as a flat array of n labels, all of one kind, with none missing."""
    labels = as_column(y, n, "y")
    if labels.dtype.kind in "cV":
        raise ValueError(f"y holds {labels.dtype}. Use real numbers or text as labels.")
    if labels.dtype.kind not in "USTO":
        refuse_unless(np.isfinite(labels), labels)
        return labels
    # Look at y as it was given, since NumPy turns a NaN among strings into "nan".
    given = np.asarray(y, dtype=object).ravel()
    refuse_odd_labels(given)
    return given if isinstance(given[0], Enum) else labels  # it garbles these too


def two_classes(labels: Array) -> tuple[Array, Array]:
    """What `as_signs` gives, for labels that have been checked."""
    classes = classes_of(labels)
    if len(classes) != 2:
        count = "only one class" if len(classes) == 1 else f"{len(classes)} classes"
        shown = f"{classes[:5].tolist()}{' and more' if len(classes) > 5 else ''}"
        raise ValueError(f"y has {count}, {shown}. Give exactly two.")
    return classes, np.where(labels == classes[1:], 1.0, -1.0)


def classes_of(labels: Array) -> Array:
    """The different labels, sorted. If they have no order, they go by their text."""
    if labels.dtype.kind != "O":
        return np.unique(labels)
    classes = sorted(dict.fromkeys(labels), key=str)
    with suppress(TypeError):
        classes = sorted(classes)
    return np.fromiter(classes, dtype=object)


def refuse_odd_labels(labels: Array) -> None:
    """Refuse labels unless all are of one kind, and none is missing."""
    kinds = [kind_of(label) for label in labels]
    refuse_unless(np.array([kind is not None for kind in kinds]), labels)
    expected = str if str in kinds else kinds[0]
    refuse_unless(np.array([kind is expected for kind in kinds]), labels)


def kind_of(label: Any) -> type | None:
    """Text, bytes, a number or a type of its own; None if it cannot name a class."""
    for kind in (str, bytes):
        if isinstance(label, kind):
            return kind
    if isinstance(label, Number | np.bool_):
        return Number if np.isfinite(real_or_nan(label)) else None
    if label is None or not isinstance(label, Hashable):
        return None
    # The marks for a missing value, such as pandas's NA and NaT, are unlike themselves.
    is_itself = label == label
    return type(label) if is_itself is True or is_itself is np.True_ else None


def refuse_unless(usable: Array, labels: Array) -> None:
    """Name the first label that is not usable."""
    if not usable.all():
        row = usable.argmin()
        raise ValueError(
            f"y has a missing or odd label, {labels[row]}, at row {row} (counting "
            "from 0). Make the labels all of one kind, such as all text or all "
            "numbers, or drop that row."
        )


def names_of_features(X: Any) -> list[Any]:
    """The names that a data frame, or rows of one, give their features; or none."""
    if hasattr(X, "columns"):
        return list(X.columns)
    rows = X if isinstance(X, list | tuple) else [X]
    named = [list(row.index) for row in rows if hasattr(row, "iloc")]
    if any(names != named[0] for names in named):
        raise ValueError("The rows of X name their features in different orders.")
    # A Series made from a bare list is numbered from 0, which names nothing.
    is_unnamed = not named or named[0] == list(range(len(named[0])))
    return [] if is_unnamed else named[0]


def real_or_nan(value: Any) -> float:
    """The value if it is a real number; if not, NaN, which fails every comparison."""
    return float(value) if isinstance(value, Real | Decimal | np.bool_) else np.nan
