"""Cells as numbers."""

import re
from array import array
from contextlib import suppress
from math import isfinite

import numpy as np

from helpers.csv_file.advice import advice_on_text
from helpers.csv_file.cells import as_float, is_number, quoted
from helpers.csv_file.columns import Columns
from helpers.csv_file.table import Table
from svm_solver import Array

# Made of these alone, whatever `float` accepts is a plain number, and not "inf".
PLAIN_CHARACTERS = re.compile(r"[-+0-9.eE ]*")
MAYBE_THOUSANDS = re.compile(r"(?<!\S)[-+−]?[1-9]\d{0,2}[.,]\d{3}(?!\S)")


class Numbers:
    """The numeric features of a table, gathered a row at a time."""

    def __init__(self, table: Table, columns: Columns) -> None:
        self.table = table
        self.columns = columns
        textual = set(columns.categories)
        self.positions = [k for k in columns.features if k not in textual]
        self.values = array("d")  # 8 bytes a number, where a list would take 32
        self.decimal_marks: set[str] = set()  # those seen in cells such as 1.5 or 0,25
        self.doubts: dict[str, str] = {}  # for each mark, the first cell like 1,234

    def place(self, line: int, column: int, cell: str) -> str:
        """Where a cell is and what it holds, to start a message."""
        name = self.table.heading_or_number(column)
        return f"Line {line}, column {name!r}: {quoted(cell)}"

    def value(self, line: int, column: int, cell: str) -> float:
        """The number in one cell."""
        if not is_number(cell):
            place = self.place(line, column, cell)
            advice = advice_on_text(self.table, self.columns, line, column)
            raise ValueError(f"{place} is not a plain number. {advice}")
        value = as_float(cell)
        if not isfinite(value):
            place = self.place(line, column, cell)
            raise ValueError(
                f"{place} is too large: numbers end near 1.8e308. "
                "Mend it, or empty the cell to drop its row."
            )
        return value

    def add(self, line: int, cells: list[str]) -> None:
        """Take in one row's cells, in the order of `positions`."""
        text = " ".join(cells)
        values = None
        if PLAIN_CHARACTERS.fullmatch(text):
            with suppress(ValueError):
                values = array("d", map(float, cells))  # the usual row, at one stroke
        if values is None or not isfinite(sum(values)):
            pairs = zip(self.positions, cells)
            values = array("d", (self.value(line, k, cell) for k, cell in pairs))
        self.values.extend(values)
        for mark in ".,":
            if mark in text:
                self.note_mark(mark, line, cells, text)

    def note_mark(self, mark: str, line: int, cells: list[str], text: str) -> None:
        """Record how a row uses `mark`: surely for decimals, or maybe for thousands."""
        if mark not in self.decimal_marks and mark in MAYBE_THOUSANDS.sub("", text):
            self.decimal_marks.add(mark)
        if mark in self.doubts or not MAYBE_THOUSANDS.search(text):
            return
        for column, cell in zip(self.positions, cells):
            if mark in cell and MAYBE_THOUSANDS.fullmatch(cell):
                self.doubts[mark] = self.place(line, column, cell)
                return

    def as_array(self, rows: int) -> Array:
        """All the numbers, provided that the clear ones settle what 1,234 is."""
        marks = self.decimal_marks
        if not marks and self.table.source.separator != ";":
            marks = {"."}
        for mark, place in self.doubts.items():
            if marks != {mark}:
                raise ValueError(
                    f"{place} is ambiguous. "
                    "If a decimal, add a 0; if not, drop the mark."
                )
        return np.array(self.values).reshape(rows, len(self.positions))
