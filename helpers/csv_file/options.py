"""Checks on the options of `load_csv`, before the file is opened."""

from collections.abc import Iterable

import numpy as np


def as_list(option: str, given: Iterable | None) -> list | None:
    """The items of an option that takes several."""
    if given is None:
        return None
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise ValueError(
            f"Give features, classes and categories as lists: {option}=[{given!r}]."
        )
    return list(given)


def check_options(
    label: object,
    classes: list | None,
    header: object,
    first_line: object,
    separator: object,
) -> None:
    """Refuse an option that no file could satisfy."""
    if isinstance(label, list | tuple | set):
        raise ValueError(f"label names one column, not {label!r}. Drop the brackets.")
    if classes == []:
        raise ValueError("classes is empty. List some labels, or give None for all.")
    if not isinstance(header, bool):
        raise ValueError(
            f"header must be True or False, not {header!r}. "
            "To say on which line the table starts, give first_line."
        )
    is_line = isinstance(first_line, int | np.integer) and first_line >= 1
    if first_line is not None and not is_line:
        raise ValueError(f"first_line must be a line number from 1: {first_line!r}.")
    is_character = isinstance(separator, str) and len(separator) == 1
    if separator is not None and (not is_character or separator in ('"', "\r", "\n")):
        raise ValueError(f"separator must be a character such as '|': {separator!r}.")
