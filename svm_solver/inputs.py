"""Turn the caller's X and y into arrays, or say what is wrong with them."""

from decimal import Decimal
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
    labels = as_column(y, n, "y")
    if labels.dtype.kind in "cV":
        raise ValueError(f"y holds {labels.dtype}. Use real numbers or text as labels.")
    if labels.dtype.kind in "USTO":
        # Look at y as it was given, since NumPy turns a NaN among strings into "nan".
        refuse_odd_labels(np.asarray(y, dtype=object).ravel())
    else:
        refuse_unless(np.isfinite(labels), labels)
    classes = np.unique(labels)
    if len(classes) != 2:
        count = "only one class" if len(classes) == 1 else f"{len(classes)} classes"
        shown = f"{classes[:5].tolist()}{' and more' if len(classes) > 5 else ''}"
        raise ValueError(f"y has {count}, {shown}. Give exactly two.")
    return classes, np.where(labels == classes[1], 1.0, -1.0)


def refuse_odd_labels(labels: Array) -> None:
    """Refuse labels unless all are text, or all are bytes, or all are numbers."""
    for kind in (str, bytes):
        is_of_kind = np.array([isinstance(label, kind) for label in labels])
        if is_of_kind.any():
            return refuse_unless(is_of_kind, labels)
    refuse_unless(np.isfinite([real_or_nan(label) for label in labels]), labels)


def refuse_unless(usable: Array, labels: Array) -> None:
    """Name the first label that is not usable."""
    if not usable.all():
        row = usable.argmin()
        raise ValueError(
            f"y has a missing or odd label, {labels[row]}, at row {row} (counting "
            "from 0). Make the labels all text or all numbers, or drop that row."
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
