"""Read an answer in whatever form it comes, or say what form is wanted."""

from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any

import numpy as np
from scipy.optimize import OptimizeResult
from scipy.sparse import issparse

from helpers import Array

MOST_ENTRIES = 10_000  # an endless generator must not hang the check


class Unanswered(Exception):
    """The answer still holds the stub's `...`."""


class WrongForm(Exception):
    """The answer cannot be compared as it stands. The message says what is wanted."""


def unpacked(value: Any) -> Any:
    """The value with its tuples, generators and the like turned into lists."""
    if value is ...:
        raise Unanswered
    if issparse(value):
        return value.toarray()
    if isinstance(value, np.ndarray) and value.dtype == object:
        return unpacked(value.tolist())
    is_whole = isinstance(value, str | bytes | Mapping | Set | type)
    if is_whole or hasattr(value, "__array__") or not isinstance(value, Iterable):
        return value
    return [unpacked(entry) for entry in islice(value, MOST_ENTRIES)]


def refuse_what_is_not_a_number(value: Any) -> None:
    if isinstance(value, list):
        for entry in value:
            refuse_what_is_not_a_number(entry)
    elif value is None:
        raise WrongForm("there is None in place of a number. Is a return missing?")
    elif isinstance(value, Set):
        raise WrongForm("a set has no order. Give a number, a list or an array.")
    elif isinstance(value, OptimizeResult):
        raise WrongForm(
            "that is SciPy's whole result. "
            "Take the part that you need, such as .fun or .success."
        )
    elif isinstance(value, Mapping):
        raise WrongForm("that is a dictionary. Give only the value that is asked for.")
    elif callable(value):
        raise WrongForm("there is a function in place of a number. Call it.")
    elif np.asarray(value).dtype.kind in "SU":
        raise WrongForm("that is text. Give numbers, with no quotation marks.")


def numbers(value: Any) -> Array:
    """The value as an array of real numbers, or of True and False."""
    value = unpacked(value)
    refuse_what_is_not_a_number(value)
    if isinstance(value, list):
        entries = [numbers(entry) for entry in value]
        if all(entry.size == 1 for entry in entries):
            shapes = {entry.shape for entry in entries}
            if len(shapes) > 1:  # such as [0.5, array([0.2])]
                entries = [entry.reshape(()) for entry in entries]
        if len({entry.shape for entry in entries}) > 1:
            raise WrongForm("the parts differ in size, so they do not make one array.")
        return np.array(entries)
    if np.ma.is_masked(value):
        value = value.astype(float).filled(np.nan)
    array = np.asarray(value)
    if array.dtype.kind in "biu":
        return array
    if array.dtype == np.float32:  # by its digits, or 0.222 would be 0.22200000286
        return array.astype(str).astype(float)
    if np.iscomplexobj(array) and np.any(array.imag):
        raise WrongForm("that is a complex number. Give a real one.")
    try:
        return (array.real if np.iscomplexobj(array) else array).astype(float)
    except (TypeError, ValueError, OverflowError):
        kind = type(value).__name__
        raise WrongForm(f"this {kind} cannot be read as numbers.") from None


def indices(value: Any) -> Array:
    """Positions in an array, in any order."""
    if isinstance(value, Set):
        raise WrongForm("a set cannot index an array. Give the indices as a list.")
    array = numbers(value)
    if array.size == 0:
        return np.array([], dtype=int)
    if array.dtype == bool:
        raise WrongForm("return indices, not True and False.")
    if array.dtype.kind == "f":
        raise WrongForm("return indices, which are integers. These are floats.")
    if array.ndim == 2 and len(array) == 1:  # np.where's tuple indexes just as well
        array = array[0]
    if array.ndim > 1:
        raise WrongForm(f"return a flat array of indices, not {described(array)}.")
    return np.sort(np.atleast_1d(array))


def described(array: Array) -> str:
    """An array's shape, in words."""
    if array.size == 1:
        return "one number"
    if array.ndim == 1:
        return f"a flat array of {array.size} numbers"
    if array.shape[1:] == (1,):
        return f"a column of shape {array.shape}"
    return f"an array of shape {array.shape}"


def same_shape(given: Array, right: Array) -> bool:
    """Whether the shapes agree. One number is one number, however it is wrapped."""
    return given.shape == right.shape or given.size == right.size == 1


def w_and_b(pair: Any) -> dict[str, Any]:
    if not isinstance(pair, list) or len(pair) != 2:
        raise WrongForm("return two things, w and then b, as in `return w, b`.")
    return {"w": pair[0], "b": pair[1]}


def dot_products(mapped: Any, n: int) -> dict[str, Array]:
    table = numbers(mapped).astype(float)
    if table.ndim == 2 and len(table) != n and table.shape[1] == n:
        raise WrongForm("that has a column for each point. Return a row for each.")
    if table.ndim != 2 or len(table) != n:
        raise WrongForm(
            f"return an array with one row for each point, not {described(table)}."
        )
    return {"the matrix of dot products of the rows": table @ table.T}
