"""Cut a function loose from the notebook's variables, which later cells may change.

A function looks up a variable each time that it is called (lesson 03). A slider calls
its function long after its cell has run, so it needs a copy of what that cell saw.
"""

import copy
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from ipywidgets import Widget
from matplotlib.artist import Artist


def snapshot(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, with its own copy of each variable and function that it uses."""
    inner: Any = function
    while isinstance(inner, partial) or hasattr(inner, "__wrapped__"):
        inner = inner.func if isinstance(inner, partial) else inner.__wrapped__
    return Snapshot(getattr(inner, "__globals__", {})).of(function)


def names_used(code: CodeType) -> Iterator[str]:
    """The names that some code may look up, those of its inner functions included."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_used(constant)


class Snapshot:
    """Copies of a notebook's variables, made as they are found to be needed."""

    def __init__(self, notebook: dict[str, Any]) -> None:
        self.notebook = notebook
        self.variables = {"__builtins__": __builtins__, "__name__": "snapshot"}
        self.copies: dict[int, Any] = {}  # by id, so that each thing is copied once

    def of(self, value: Any) -> Any:
        """A copy of `value` that nothing in the notebook can reach."""
        if isinstance(value, ModuleType | type | Artist | Widget):
            return value  # tools and places to draw, and not data
        if id(value) in self.copies:
            return self.copies[id(value)]
        if isinstance(value, FunctionType):
            is_the_notebooks = value.__globals__ is self.notebook
            return self.of_function(value) if is_the_notebooks else value
        if isinstance(value, partial):
            return partial(
                self.of(value.func), *self.of(value.args), **self.of(value.keywords)
            )
        if hasattr(value, "cache_parameters"):  # it was made with @cache
            return lru_cache(**value.cache_parameters())(self.of(value.__wrapped__))
        if type(value) in (list, tuple):
            return type(value)(map(self.of, value))
        if type(value) is dict:
            return {key: self.of(item) for key, item in value.items()}
        try:
            return copy.deepcopy(value, self.copies)
        except TypeError:  # an open file, say, cannot be copied
            return value

    def of_function(self, function: FunctionType) -> FunctionType:
        """The same code, looking up its variables among the copies."""
        old_cells = function.__closure__ or ()
        cells = tuple(CellType() for _ in old_cells)
        twin = FunctionType(function.__code__, self.variables, closure=cells)
        self.copies[id(function)] = twin  # now, in case it calls itself

        twin.__defaults__ = self.of(function.__defaults__)
        twin.__kwdefaults__ = self.of(function.__kwdefaults__)
        for cell, old_cell in zip(cells, old_cells):
            with suppress(ValueError):  # the variable has no value yet
                cell.cell_contents = self.of(old_cell.cell_contents)
        for name in names_used(function.__code__):
            if name in self.notebook and name not in self.variables:
                self.variables[name] = self.of(self.notebook[name])
        return twin
