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
from tests.support.answers import said_to
from tests.support.editing import Session
from tests.support.lessons import code_cells

pytestmark = [
    pytest.mark.quotes_lesson,
    pytest.mark.filterwarnings("error"),
]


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
    (row,) = lesson["loaded"]["prepare"].transform(lesson["new_penguin"])
    assert row[4:].tolist() == [0, 0, 0, 0, 0, 1]


@pytest.mark.parametrize("C", [0.001, 1, 1000])
def test_the_bounds_enclose_the_optimum(lesson, C):
    X, y = lesson["standard"], lesson["y"]
    P, D = lesson["bounds"](SVC(kernel="linear", C=C).fit(X, y), X, y)
    model = fit(X, y, C=C)
    optimum = lesson["primal"](model.w, model.b, X, y, C)
    assert D * (1 - 1e-12) <= optimum <= P * (1 + 1e-6)  # rounding, and fit's gap


@pytest.mark.parametrize(("C", "is_small"), [(1, True), (100, False), (1000, False)])
def test_only_a_small_gap_is_called_a_proof(lesson, C, is_small):
    session = Session("21")
    session.namespace = lesson | {"C": C}
    cells = {cell.id: cell for cell in code_cells("21")}
    session.run(cells["tumours"])
    said = session.run(cells["gap"]).text
    assert ("the gap is under 1%" in said) == is_small
    assert ("This proves" in said) == is_small
    assert ("does not prove" in said) != is_small


def test_the_worked_examples():
    svc = SVC(kernel="linear").fit([[-1, -1], [1, 1]], [-1, 1])
    assert svc.dual_coef_[0] == pytest.approx([-0.25, 0.25])
    assert svc.coef_[0] == pytest.approx([0.5, 0.5])
    assert float(np.float32(16_000_000.4)) == 16_000_000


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
    theirs = lesson["linear_wb"]
    ours = minimize(lesson["squared_objective"], np.zeros_like(theirs)).x
    assert theirs == pytest.approx(ours, abs=1e-4)


def test_logistic_regression_is_p_with_another_loss(lesson):
    X, y = lesson["standard"], lesson["y"]
    model = LogisticRegression(tol=1e-10, max_iter=1000).fit(X, y)
    alpha = 1 / (1 + np.exp(y * model.decision_function(X)))
    assert model.coef_[0] == pytest.approx((alpha * y) @ X, abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_the_verdicts_on_sgd_do_not_hang_on_its_shuffle(lesson, seed):
    X, y = lesson["standard"], lesson["y"]
    for name in ("default_sgd", "long_sgd"):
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
    said = capsys.readouterr().out
    assert "Left out ['empty']" in said and "the columns 'row', 'name'." in said
    assert model.predict(frame.iloc[1:3]).tolist() == ["dog", "cat"]
    assert frame.equals(before)


@pytest.mark.parametrize(
    ("frame", "label", "advice"),
    [
        ("pets.csv", "kind", "Give a data frame"),
        (pets(), "Kind", "['kind', 'mass']"),
        (pets(), "mass", "40 different values"),
        (pets(10), "kind", "needs 8 different rows"),
        (pets()[::2], "kind", "two or more classes"),
        (pets()[["kind"]], "kind", "No column is left"),
        (pets().assign(kind=np.nan), "kind", "No row has a label"),
        (pets().assign(age=[np.inf, 1] * 20), "kind", "'age' holds infinity"),
        (pets()[["kind", "mass", "mass"]], "kind", "one column is named 'mass'"),
        (pets().assign(kind=[1, "dog"] * 20), "kind", "'kind'].astype('string')"),
        (pets().assign(kind=[0.5, 1.5] * 20), "kind", "'kind'].astype('string')"),
        (pets().assign(age=["old", *range(39)]), "kind", "to_numeric(my_frame['age']"),
    ],
)
def test_a_frame_that_cannot_be_studied_is_told_why(
    lesson, capsys, frame, label, advice
):
    assert lesson["study"](frame, label) is None
    said = " ".join(capsys.readouterr().out.split())
    assert "No model." in said and advice in said


def test_repeated_rows_and_a_cut_in_size_are_announced(lesson, capsys):
    X, *_ = lesson["tidy"](pd.concat([pets()] * 100), "kind", [])
    said = capsys.readouterr().out
    assert len(X) == 3000
    assert "3,000 of the 4,000 rows" in said and "rows: 2,960 of 3,000" in said


@pytest.mark.parametrize("seed", range(3))
def test_a_sample_keeps_every_class(lesson, monkeypatch, seed):
    monkeypatch.setitem(lesson["tidy"].__globals__, "seed", seed)
    frame = pets(30_000)
    frame.loc[:9, "kind"] = "fraud"
    X, y, *_ = lesson["tidy"](frame, "kind", [])
    assert pd.Series(y).value_counts().to_dict() == dict(cat=1499, dog=1499, fraud=10)
    assert set(X["mass"][y == "fraud"]) == set(frame["mass"][:10])


@pytest.mark.parametrize(
    ("labels", "dtype"),
    [
        ([0, 1], int),
        ([0, 1], "Int64"),
        ([0, 1], "category"),
        ([0.0, 1.0], float),
        ([False, True], object),
        (["0", "1"], "string"),
    ],
)
def test_predictions_have_the_type_of_the_labels(lesson, labels, dtype):
    frame = pets().assign(kind=pd.Series(labels * 20, dtype=dtype))
    predicted = lesson["study"](frame, "kind").predict(frame).tolist()
    assert predicted == labels * 20
    assert type(predicted[0]) is type(labels[0])


DAYS = pd.Series(np.arange(60) + 300 * (np.arange(60) % 2))


DATES = pd.Timestamp("2020-01-01") + pd.to_timedelta(DAYS, unit="D")


USEFUL_COLUMNS = {
    "dates": DATES,
    "dates with a zone and a gap": DATES.dt.tz_localize("UTC").mask(DAYS == 58),
    "dates as text": DATES.astype(str),
    "date objects": DATES.dt.date,
    "durations": pd.to_timedelta(DAYS, unit="D"),
    "a question mark": (DAYS / 7).astype(str).mask(DAYS == 58, "?"),
    "a space": (DAYS / 7).astype(object).mask(DAYS == 58, " "),
    "numbers and words": pd.Series([1, "many"] * 30),
    "ranges": pd.cut(DAYS, 2),
    "booleans with a gap": (DAYS > 99).astype("boolean").mask(DAYS == 58),
}


@pytest.mark.parametrize("name", USEFUL_COLUMNS)
def test_a_useful_column_is_used_and_the_model_reads_it(lesson, capsys, name):
    frame = pets(60).assign(mass=USEFUL_COLUMNS[name])
    model = lesson["study"](frame, "kind")
    assert "Left out" not in capsys.readouterr().out
    assert model.predict(frame[:2]).tolist() == ["cat", "dog"]


def test_a_frame_with_no_header_is_studied(lesson):
    frame = pets().set_axis([0, 1], axis="columns")
    assert lesson["study"](frame, 0).predict(frame[:2]).tolist() == ["cat", "dog"]


def test_the_planted_leak_is_as_the_prose_says(lesson):
    data = [lesson[name] for name in ("leaky_model", "ringed_test", "sex_test")]
    falls = lesson["importances"](*data)
    assert falls.pop("ring") == pytest.approx(0.5, abs=0.05)
    assert max(falls.values()) < 0.02


def coin_flips(n=120):
    """Rows that say nothing of their labels, sorted by label, with some gaps."""
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(n, 5)), columns=list("abcde"))
    frame.loc[::7, "a"] = np.nan
    return frame.assign(side=np.repeat(["heads", "tails"], n // 2))


def test_repeated_rows_flatter_neither_the_test_nor_the_search(
    lesson, capsys, monkeypatch
):
    searches = []
    tune = lesson["tune"]

    def recording_tune(*arguments):
        searches.append(tune(*arguments))
        return searches[-1]

    monkeypatch.setitem(lesson["study"].__globals__, "tune", recording_tune)
    lesson["study"](pd.concat([coin_flips()] * 4).assign(row=range(480)), "side")
    balanced_accuracy = capsys.readouterr().out.split("macro avg")[1].split()[1]
    assert float(balanced_accuracy) < 0.7
    assert searches[0].best_score_ < 0.7


@pytest.mark.parametrize("copies", [1, 3])
@pytest.mark.parametrize(
    "counter",
    [
        np.delete(np.arange(123), [7, 50, 51]),
        np.arange(120, 0, -1),
        np.random.default_rng(0).permutation(120),
        np.where(np.arange(120) == 9, np.nan, np.arange(120)),
        1000 + 10 * np.arange(120),
        [f"case {k}" for k in range(120)],
    ],
    ids=["gaps", "backwards", "shuffled", "one missing", "tens", "names"],
)
def test_a_counter_is_left_out_even_behind_another(lesson, counter, copies):
    frame = pd.concat([coin_flips().assign(case=counter)] * copies)
    X, _, group, _ = lesson["tidy"](frame.assign(row=range(len(frame))), "side", [])
    assert X.columns.tolist() == list("abcde")
    assert len(set(group)) == 120


def test_noise_with_an_identifier_scores_about_chance_unless_it_is_kept(lesson, capsys):
    numbers = np.sort(np.random.default_rng(0).choice(10**6, 200, replace=False))
    frame = coin_flips(200).assign(n=numbers).sample(frac=1, random_state=0)
    lesson["study"](frame, "side")
    said = capsys.readouterr().out
    assert "Left out the column 'n'" in said and "keep=['n']" in said
    assert 0.35 < float(said.split("macro avg")[1].split()[1]) < 0.65

    lesson["study"](frame, "side", keep=["n"])
    fall, name = capsys.readouterr().out.split("percentage points):")[1].split()[:2]
    assert name == "n" and float(fall) > 30


@pytest.mark.parametrize(
    ("column", "keep", "is_cautioned"),
    [
        (np.arange(120) * 7, ["n"], True),
        (pd.date_range("2020-01-01", periods=120), [], True),
        (pd.date_range("2020-01-01", periods=120, freq="37min"), [], True),
        (pd.date_range("2020-01-01", periods=12).repeat(10), [], False),
        (np.arange(120) / 7, ["n"], False),
    ],
)
def test_a_used_column_that_could_name_the_rows_gets_a_caution(
    lesson, capsys, column, keep, is_cautioned
):
    X, *_ = lesson["tidy"](coin_flips().assign(n=column), "side", keep)
    assert "n" in X.columns
    said = capsys.readouterr().out
    assert ("Caution: 'n' could name the rows" in said) == is_cautioned


def test_equal_rows_of_a_coarse_table_are_different_cases(lesson, capsys):
    frame = pets().assign(mass=["light", "heavy"] * 20)
    assert lesson["study"](frame, "kind") is not None
    assert "count as different cases" in capsys.readouterr().out


def test_a_rare_class_is_named_and_copies_do_not_make_it_common(lesson, capsys):
    hares = pd.DataFrame({"kind": "hare", "mass": np.linspace(1, 2, 8)})
    assert lesson["study"](pd.concat([pets(100), *[hares[:2]] * 5]), "kind") is None
    assert "class 'hare' has only 2" in " ".join(capsys.readouterr().out.split())
    assert lesson["study"](pd.concat([pets(100), hares]), "kind") is not None
    assert "uncertain for the class hare" in " ".join(capsys.readouterr().out.split())


def test_an_answer_of_the_wrong_shape_gets_advice_on_dual_coef():
    said = said_to("21.multipliers", "np.zeros(n) + dual_coef[0]")
    assert "dual_coef has one row" in said
