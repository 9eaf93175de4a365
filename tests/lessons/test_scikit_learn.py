"""Lesson 21: what it says of scikit-learn, and its study of a learner's frame."""

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from helpers import fit
from svm_solver.estimator import audit
from tests.support.lessons import run, runs

pytestmark = [
    runs("21"),
    pytest.mark.quotes_lesson,
    pytest.mark.filterwarnings("error"),
]


@pytest.fixture
def lesson():
    return run("21").namespace


def test_the_penguins_are_as_the_prose_says(lesson):
    penguins = lesson["penguins"]
    assert penguins.shape == (344, 7)
    assert not penguins.drop(columns="species").duplicated().any()
    assert penguins.iloc[3, 2:].isna().all()
    assert lesson["prepared"].shape == (8, 10)


def test_the_saved_model_is_the_winner_and_leaves_no_file(lesson):
    X_test = lesson["X_test"]
    assert np.all(lesson["loaded"].predict(X_test) == lesson["search"].predict(X_test))
    assert not lesson["file"].parent.exists()


def test_an_unseen_word_is_all_zeros_and_a_missing_one_is_a_word(lesson):
    (row,) = lesson["loaded"]["prepare"].transform(lesson["stranger"])
    assert row[4:].tolist() == [0, 0, 0, 0, 0, 1]


@pytest.mark.parametrize("C", [0.001, 1, 1000])
def test_the_bounds_enclose_the_optimum(lesson, C):
    X, y = lesson["standard"], lesson["y"]
    P, D = lesson["bounds"](SVC(kernel="linear", C=C).fit(X, y), X, y)
    model = fit(X, y, C=C)
    optimum = lesson["primal"](model.w, model.b, X, y, C)
    assert D * (1 - 1e-12) <= optimum <= P * (1 + 1e-6)  # rounding, and fit's gap


@pytest.mark.parametrize(("seed", "tol"), [(0, 1e-3), (1, 1e-3), (2, 1e-6)])
def test_rounding_is_the_cause_in_any_order_and_at_a_smaller_tol(lesson, seed, tol):
    order = np.random.default_rng(seed).permutation(len(lesson["y"]))
    X, y = lesson["measured"][order], lesson["y"][order]
    svc = SVC(kernel="linear", C=100, tol=tol).fit(X, y)
    assert svc.fit_status_ == 0
    assert audit(svc, X, y).P > 8 * lesson["best"].P
    assert svc.score(X, y) < lesson["proved"].score(X, y) - 0.02

    K = X @ X.T
    believed = lesson["edge_values"](svc, K.astype(np.float32), y)
    actual = lesson["edge_values"](svc, K, y)
    assert believed == pytest.approx(1, abs=2 * tol)
    assert actual.min() < 0 and actual.max() > 2


def test_standardising_and_then_tol_close_the_gap(lesson):
    X, y = lesson["standard"], lesson["y"]
    for tol, most in [(1e-3, 0.1), (1e-6, 1e-3)]:
        svc = SVC(kernel="linear", C=100, tol=tol).fit(X, y)
        assert audit(svc, X, y).gap < most


def test_linear_svc_has_the_very_minimum_that_is_claimed(lesson):
    theirs = lesson["theirs"]
    ours = minimize(lesson["squared_objective"], np.zeros_like(theirs)).x
    assert theirs == pytest.approx(ours, abs=1e-4)


def test_logistic_regression_is_p_with_another_loss(lesson):
    X, y = lesson["standard"], lesson["y"]
    model = LogisticRegression(C=2, tol=1e-10, max_iter=1000).fit(X, y)
    alpha = 2 / (1 + np.exp(y * model.decision_function(X)))
    assert model.coef_[0] == pytest.approx((alpha * y) @ X, abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_the_verdicts_on_sgd_do_not_hang_on_its_shuffle(lesson, seed):
    X, y = lesson["standard"], lesson["y"]
    for name in ("hasty", "patient"):
        sizes = set()
        other = clone(lesson[name]).set_params(random_state=seed + 1).fit(X, y)
        for sgd in (lesson[name], other):
            P = lesson["primal"](sgd.coef_[0], sgd.intercept_[0], X, y, 1)
            sizes.add(lesson["size_of"](1 - lesson["D"] / P))
        assert len(sizes) == 1


def pets(n=40):
    rng = np.random.default_rng(0)
    is_dog = np.arange(n) % 2
    return pd.DataFrame(
        {
            "kind": np.where(is_dog, "dog", "cat"),
            "mass": 4 + 20 * is_dog + rng.random(n),
        }
    )


def test_a_frame_with_every_sort_of_column_is_studied(lesson, capsys):
    frame = pets().assign(
        row=range(40),
        name=[f"pet {k}" for k in range(40)],
        empty=np.nan,
        is_old=[True, True, False, False] * 10,
        coat=pd.Categorical(["long", "short", None, "short", "long"] * 8),
        legs=pd.array([4, 4, 4, None, 3] * 8, dtype="Int64"),
        home=["flat", None, "farm", "farm", "flat"] * 8,
    )
    frame.loc[0, "kind"] = None
    before = frame.copy()
    model = lesson["study"](frame, "kind")
    assert "Columns left out: ['row', 'name', 'empty']" in capsys.readouterr().out
    assert model.predict(frame.iloc[1:3]).tolist() == ["dog", "cat"]
    assert frame.equals(before)


@pytest.mark.parametrize(
    ("frame", "label", "advice"),
    [
        ("pets.csv", "kind", "Give a data frame"),
        (pets(), "Kind", "['kind', 'mass']"),
        (pets(), "mass", "two or more classes"),
        (pets(10), "kind", "8 rows or more"),
        (pets()[::2], "kind", "two or more classes"),
        (pets()[["kind"]], "kind", "No column is left"),
        (pets().assign(age=[np.inf, 1] * 20), "kind", "infinity"),
    ],
)
def test_a_frame_that_cannot_be_studied_is_told_why(
    lesson, capsys, frame, label, advice
):
    assert lesson["study"](frame, label) is None
    said = " ".join(capsys.readouterr().out.split())
    assert "No model." in said and advice in said


def test_repeated_rows_and_a_cut_in_size_are_announced(lesson, capsys):
    table = lesson["tidy"](pd.concat([pets()] * 100), "kind")
    said = capsys.readouterr().out
    assert len(table) == 3000
    assert "3000 of the 4000 rows" in said and "Repeated rows: 2960" in said
