"""Which labels to keep, and what y calls them."""

import re
from collections.abc import Sequence

import numpy as np

from helpers.csv_file.cells import MISSING, is_whole, key, listed
from svm_solver import Array

TWO_CAPITALS = re.compile("[A-Z]{2}")


def real_values(found: set[str], heading: str, notes: list[str]) -> list[str]:
    """The spellings in a column of text that do not mark a missing value, sorted."""
    values = found - MISSING
    # Among codes such as EU and AS, NA is North America or Namibia.
    if "NA" in found and values and all(map(TWO_CAPITALS.fullmatch, values)):
        notes.append(
            f"Took 'NA' in {heading!r} for a code like {min(values)!r}. "
            "If it marks a missing value, empty those cells."
        )
        values.add("NA")
    return sorted(values)


def kept_labels(
    found: set[str], classes: list | None, heading: str, notes: list[str]
) -> dict[str, str]:
    """Each spelling in `found` to keep, and the label that it stands for."""
    if classes is None:
        names = real_values(found, heading, notes)
    else:
        names = [str(name) for name in classes]
    found_keys = {key(spelling) for spelling in found}
    by_key = {key(name): name for name in names}
    for name in names:
        if key(name) not in found_keys:
            raise ValueError(
                f"No row has the label {name!r}. "
                f"Choose classes from those found: {listed(sorted(found))}."
            )
        twin = by_key[key(name)]
        if classes is None and twin != name:
            raise ValueError(
                f"Are {name!r} and {twin!r} one label or two? List the labels in "
                "classes, with one of these spellings to merge them, or with both."
            )
    alike = {text: by_key[key(text)] for text in found - MISSING if key(text) in by_key}
    exact = {name: name for name in names}
    return alike | exact


def label_array(names: Sequence[str], codes: Array) -> Array:
    """The label names[code] for each code: integers if all are, and otherwise text."""
    if all(map(is_whole, names)):
        return np.array([int(float(name)) for name in names])[codes]
    return np.array(names)[codes]
