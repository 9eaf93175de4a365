"""Columns of text, as features of 0 and 1."""

from array import array

import numpy as np

from helpers.csv_file.cells import key
from svm_solver import Array

MAX_VALUES = 100_000_000  # in X, which is as many as `fit` takes
FEW_VALUES = 4  # so few are a fair category, however short the table


class Codes:
    """A column of text, held as one small number a row."""

    def __init__(self) -> None:
        self.code_of: dict[str, int] = {}  # in order of first appearance
        self.codes = array("i")

    def add(self, value: str) -> None:
        """Take in one more row's value."""
        code = self.code_of.setdefault(value, len(self.code_of))
        self.codes.append(code)


def note_twins(values: list[str], heading: str, notes: list[str]) -> None:
    """Point out two values that may be one, typed in two ways."""
    by_key = {key(value): value for value in values}
    for value in values:
        twin = by_key[key(value)]
        if twin != value:
            notes.append(
                f"Kept {value!r} and {twin!r} apart in {heading!r}. "
                "If they are one category, spell them alike."
            )
            return


def note_rare_values(text: Codes, heading: str, notes: list[str]) -> None:
    """Point out a category whose values seldom recur, as names do."""
    values = len(text.code_of)
    rows = len(text.codes)
    if values > max(FEW_VALUES, rows / 2):
        notes.append(
            f"{heading!r} has {values:,} different values in {rows:,} rows, and each "
            "becomes a feature. A value that never recurs says nothing about a new "
            "row, so consider leaving that column out."
        )


def check_size(
    rows: int, headings: list[str], features: list[int], texts: dict[int, Codes]
) -> None:
    """Refuse categories that would make X too large."""
    counts = {k: len(text.code_of) for k, text in texts.items()}
    width = sum(counts.get(k, 1) for k in features)
    if rows * width > MAX_VALUES:
        worst = max(counts, key=lambda k: counts[k])
        raise ValueError(
            f"{headings[worst]!r} has {counts[worst]:,} different values, which would "
            f"take X over the limit of {MAX_VALUES:,} numbers. Leave that column out."
        )


def assemble(
    numbers: Array, texts: dict[int, Codes], features: list[int], headings: list[str]
) -> tuple[Array, list[str]]:
    """X and its columns' names. Each column of text becomes one column a value."""
    if not texts:
        return numbers, [headings[k] for k in features]
    check_size(len(numbers), headings, features, texts)
    numeric_columns = iter(numbers.T)
    columns = []
    names = []
    for k in features:
        if k not in texts:
            columns.append(next(numeric_columns))
            names.append(headings[k])
            continue
        codes = np.asarray(texts[k].codes)
        for value, code in sorted(texts[k].code_of.items()):
            columns.append(codes == code)
            names.append(f"{headings[k]}={value}")
    return np.stack(columns, axis=1, dtype=float), names
