"""Spot the habits that can spoil a function in any exercise."""

import ast
import dis
import inspect
from collections.abc import Iterator
from types import CodeType
from typing import Any

import numpy as np

from checks.typed import MOST_TYPED_FIGURES, is_rounding
from helpers import Array

NO_POWER = "In Python, ^ is not a power: write x**2, and not x^2."
CARET_ERRORS = ("for ^", "bitwise_xor")  # in Python's words, and in NumPy's


def has_caret(source: str) -> bool:
    """Whether some code uses the operator ^. Comments and text do not count."""
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return False
    return any(isinstance(node, ast.BitXor) for node in ast.walk(tree))


def needs_word_on_caret(fault: str, source: str) -> bool:
    """Whether ^ may be behind a fault in the cell `source`, and is yet to be named."""
    is_suspect = has_caret(source) or any(words in fault for words in CARET_ERRORS)
    return is_suspect and NO_POWER not in fault


def is_rounded(given: Array, right: Array) -> bool:
    """Whether `given` is `right`, all to so many places or all to so many figures."""
    for digits in range(MOST_TYPED_FIGURES):
        units = given * 10**digits
        is_short = np.allclose(units, units.round(), rtol=1e-13, atol=0)
        if is_short and np.all(abs(units - right * 10**digits) <= 0.500001):
            return True
        if all(is_rounding(a, b, digits + 1) for a, b in zip(given, right)):
            return True
    return False


def feature_count(inputs: dict[str, Any]) -> int | None:
    """How many features a case has, going by the names that the course uses."""
    for name, value in inputs.items():
        if name in ("X", "X_train", "w", "w_new"):
            return value.shape[-1]
        if name in ("z", "A"):  # their last entry belongs to b
            return value.shape[-1] - 1
    return None


def global_names(code: CodeType) -> Iterator[str]:
    """The names that some code looks up in its notebook, even inside a lambda."""
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from global_names(constant)


def notebook_arrays(answer: Any) -> list[str]:
    """The notebook's arrays that a function reads, itself or through another."""
    if not inspect.isfunction(answer):
        return []
    notebook = answer.__globals__
    arrays = set()
    functions = [answer]
    for function in functions:  # the list grows as we go
        for name in global_names(function.__code__):
            value: Any = notebook.get(name)
            is_local = inspect.isfunction(value) and value.__globals__ is notebook
            if isinstance(value, np.ndarray):
                arrays.add(name)
            elif is_local and value not in functions:
                functions.append(value)
    return sorted(arrays)
