"""The course's data: seeded clouds, and the files in `datasets/`."""

import csv
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from helpers.inputs import Array

DATASETS = Path(__file__).parent / "datasets"


def two_clouds(n_per_class: int = 30, spread: float = 1.0, seed: int = 0) -> tuple[Array, Array]:
    """Normal clouds around (-2, -2), labelled -1, and (2, 2), labelled +1.

    The seed fixes one draw and `spread` stretches it, so points glide as `spread` changes.
    """
    if n_per_class < 1 or not 0 <= spread < np.inf:
        raise ValueError("n_per_class must be 1 or more, and spread a finite number, 0 or more.")
    y = np.repeat([-1.0, 1.0], n_per_class)
    return 2 * y[:, None] + spread * np.random.default_rng(seed).normal(size=(len(y), 2)), y


def load_penguins(features: Sequence[str], classes: Sequence[str]) -> tuple[Array, Array]:
    """The measurements and species of the Palmer penguins that have all of `features`."""
    with open(DATASETS / "penguins.csv", encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["species"] in classes]
    rows = [row for row in rows if all(row[name] != "NA" for name in features)]
    X = np.array([[float(row[name]) for name in features] for row in rows])
    return X, np.array([row["species"] for row in rows])


def load_breast_cancer() -> tuple[Array, Array]:
    """Thirty measurements of each of 569 tumours, and whether it was benign or malignant."""
    table = np.loadtxt(DATASETS / "wdbc.csv", dtype=str, delimiter=",", skiprows=1)
    return table[:, :-1].astype(float), table[:, -1]
