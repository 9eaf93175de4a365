"""Which columns could name the rows, and the list of importances."""

import numpy as np
import pytest

from helpers.leakage import identifiers, original_columns, print_importances

RANDOM = np.random.default_rng(0)
NUMBERS = np.sort(RANDOM.choice(10**6, 200, replace=False)).astype(float)
NOISE = RANDOM.normal(size=200)
AGES = RANDOM.integers(18, 80, 200)


@pytest.mark.parametrize("copies", [1, 2, 7])
@pytest.mark.parametrize(
    "column",
    [
        NUMBERS,
        -NUMBERS,
        np.where(np.arange(200) % 3, NUMBERS, np.nan),
        np.r_[NUMBERS[:190], NUMBERS[:10]],
    ],
    ids=["gaps", "negative", "missing", "a few shared"],
)
def test_an_identifier_is_found_in_any_order_and_behind_another(column, copies):
    X = np.tile(np.column_stack([NOISE, column, AGES]), (copies, 1))
    X = np.random.default_rng(1).permutation(X)
    assert identifiers(X) == [1]
    assert identifiers(X, exempt=[1]) == []
    assert identifiers(np.column_stack([X, np.arange(len(X))])) == [1, 3]


def test_measurements_and_small_tables_are_kept():
    assert identifiers(np.column_stack([NUMBERS / 7, AGES])) == []
    assert identifiers(np.column_stack([NUMBERS, AGES])) == [0]
    assert identifiers(np.column_stack([NUMBERS, NOISE])[:36]) == []
    assert identifiers(np.column_stack([NUMBERS, NOISE])[:37]) == [0]


def test_only_one_hot_features_are_one_column():
    X = np.array([[1, 0, 1, 1], [0, 1, 1, 0]])
    columns = original_columns(X, ["c=a", "c=b", "n>=1", "n>=2"])
    assert columns == {"c": [0, 1], "n>=1": [2], "n>=2": [3]}


def test_the_five_largest_importances_are_listed(capsys):
    print_importances(dict(a=-0.2, b=0.3, c=-1e-9, d=0.1, e=0.05, f=0.2))
    listed = " ".join(capsys.readouterr().out.splitlines()[1:-1])
    assert " ".join(listed.split()) == "30.0 b 20.0 f 10.0 d 5.0 e 0.0 c"


OTHER_AGES = np.random.default_rng(0).integers(18, 80, 200)


@pytest.mark.parametrize("other", [np.arange(200) < 3, OTHER_AGES > 64, np.zeros(200)])
def test_equal_ages_beside_a_column_of_few_values_are_not_copies(other):
    numbers = np.arange(200.0) * 7
    assert identifiers(np.column_stack([OTHER_AGES, other]).astype(float)) == []
    assert identifiers(np.column_stack([OTHER_AGES, other, numbers])) == [2]
    assert identifiers(np.column_stack([other, numbers])) == [1]


def test_a_numbered_column_does_not_read_as_an_importance(capsys):
    print_importances({"2": 0.087})
    assert "8.7  column 2\n" in capsys.readouterr().out
