"""Problems on whose answers clarabel and cvxopt agree. `C: null` is a hard margin."""

import csv
import json
import re
from pathlib import Path

import numpy as np
from scipy import sparse

from helpers.data import DATASETS

SMALL, REAL = (
    {
        c["name"]: c
        for c in json.loads((Path(__file__).parent / "cases" / name).read_bytes())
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


def sms_words():
    """A row for each message, with a 1 for each word in it, as in lesson 19.

    The lesson goes on to drop repeated messages. Here all are kept.
    """
    lines = (DATASETS / "sms_spam.tsv").read_text("utf-8").rstrip("\n").split("\n")
    labels, messages = zip(*(line.split("\t", 1) for line in lines))
    found = [set(re.findall("[a-z0-9]+", message.lower())) for message in messages]
    column = {word: k for k, word in enumerate(sorted(set().union(*found)))}
    cells = [(i, column[word]) for i, words in enumerate(found) for word in words]
    X = sparse.csr_matrix((np.ones(len(cells)), tuple(zip(*cells))))
    return X, np.array(labels)
