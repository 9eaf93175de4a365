"""What a model says of itself is what it predicts with."""

import copy
import pickle
from datetime import date
from enum import Enum

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from svm_solver import fit

X = [[0, 0], [0, 1], [3, 0], [3, 1]]
Plain = Enum("Plain", ["NO", "YES"])
Worded = Enum("Worded", {"NO": "no", "YES": "yes"}, type=str)


@pytest.fixture(params=["fitted", "copied", "pickled"])
def model(request):
    fitted = fit(X, [0, 0, 1, 1])
    if request.param == "pickled":
        return pickle.loads(pickle.dumps(fitted))
    return copy.deepcopy(fitted) if request.param == "copied" else fitted


def test_no_attribute_can_be_replaced(model):
    for name in vars(model):
        with pytest.raises(AttributeError, match=f"{name} cannot be changed"):
            setattr(model, name, 10)


@pytest.mark.parametrize("name", ["w", "alpha", "support", "classes"])
def test_no_array_can_be_written_to(model, name):
    with pytest.raises(ValueError, match="read-only"):
        getattr(model, name)[0] = 1


@pytest.mark.parametrize(
    "pair",
    [
        (date(2020, 1, 1), date(2021, 1, 1)),
        (np.datetime64("2020"), np.datetime64("2021")),
        (Plain.NO, Plain.YES),
        (Worded.NO, Worded.YES),
        (frozenset("a"), frozenset("b")),
    ],
)
def test_labels_need_not_be_text_or_numbers(pair):
    first, second = pair
    labels = [second, second, first, first]
    model = fit(X, labels, C=10, class_weight="balanced")
    assert list(model.classes) == [first, second]
    assert list(model.predict(X)) == labels


def test_a_series_may_hold_tuples_but_no_missing_label():
    labels = [(1, 10), (1, 10), (1, 9), (1, 9)]
    assert fit(X, pd.Series(labels)).predict(X).tolist() == labels
    for missing in (pd.NA, pd.NaT, None):
        with pytest.raises(ValueError, match="missing or odd label.* at row 0"):
            fit(X, [missing, missing, Plain.NO, Plain.NO])


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_rounding_makes_no_support_vector(form):
    points = form([[0, 0, 0], [1, 1, 1], [2, 0, 0], [0, 0, 2], [3, 3, 3]])
    assert fit(points, [0, 1, 1, 1, 1], C=1).support.tolist() == [0, 2, 3]


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_on_a_lattice_no_multiplier_is_a_whisker_from_its_limit(kernel):
    rng = np.random.default_rng(0)
    for _ in range(100):
        points = rng.integers(3, size=(8, 3))
        alpha = fit(points, np.arange(8) % 2, C=1, kernel=kernel, gamma=1).alpha
        room = np.minimum(alpha, 1 - alpha)
        assert np.all((room == 0) | (room > 1e-13 * alpha.max()))


def test_a_tiny_weight_is_not_taken_for_rounding():
    model = fit([0, 2, 3], [0, 1, 0], C=1, sample_weight=[1, 1, 1e-15])
    assert model.support.tolist() == [0, 1, 2]
