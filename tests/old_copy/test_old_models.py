"""A `Model` that version 1 pickled still opens and predicts.

Each pickle holds a model and what it then said. Never remake them to pass a test.
"""

import pickle
import zipfile
from pathlib import Path

import pytest

ARCHIVE = Path(__file__).with_name("models-1.zip")


@pytest.mark.parametrize("name", ["hard", "soft", "rbf", "poly", "sparse", "own"])
def test_an_old_model_says_what_it_said(name):
    stored = zipfile.Path(ARCHIVE, f"{name}.pickle").read_bytes()
    model, X, values, labels, b, summary = pickle.loads(stored)
    assert model.decision_function(X) == pytest.approx(values, abs=1e-9)
    assert model.predict(X).tolist() == labels.tolist()
    assert (model.b, str(model)) == (b, summary)
