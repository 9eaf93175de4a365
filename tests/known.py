"""Problems on whose answers clarabel and cvxopt agree. `C: null` is a hard margin."""

import csv
import json
from pathlib import Path

import numpy as np

from helpers.data import DATASETS

SMALL, REAL = (
    {
        c["name"]: c
        for c in json.loads((Path(__file__).parent / "cases" / name).read_text())
    }
    for name in ("small.json", "real.json")
)


def real_data(case):
    with open(DATASETS / case["file"], encoding="utf-8", newline="") as file:
        rows = [
            row
            for row in csv.DictReader(file)
            if row[case["label_column"]] in (case["positive"], case["negative"])
            and "NA" not in [row[name] for name in case["features"]]
        ]
    X = np.array(
        [[row[name] for name in case["features"]] for row in rows], dtype=float
    )
    y = np.array(
        [1 if row[case["label_column"]] == case["positive"] else -1 for row in rows]
    )
    assert len(y) == case["n"]
    return ((X - X.mean(axis=0)) / X.std(axis=0) if case["standardised"] else X), y
