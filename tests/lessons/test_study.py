"""Lesson 13: its study against scikit-learn's, and its cell for a learner's file."""

import re

import numpy as np
import pytest

from helpers import DATASETS, load_csv
from tests.support.lessons import notebook, run, runs, tagged

pytestmark = runs("13")


def test_the_search_and_the_vote_match_the_table_of_scikit_learn_terms():
    pytest.importorskip("sklearn")
    from sklearn.model_selection import GridSearchCV, PredefinedSplit
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC

    lesson = run("13").namespace
    X, y = lesson["X_train"], lesson["y_train"]
    theirs = GridSearchCV(
        make_pipeline(StandardScaler(), SVC(tol=1e-8)),
        {"svc__C": lesson["Cs"], "svc__gamma": lesson["gammas"]},
        cv=PredefinedSplit(lesson["deal"](y, 5)),
    ).fit(X, y)
    # They average the folds' accuracies and we pool them; one fold is a point larger.
    assert theirs.cv_results_["mean_test_score"] == pytest.approx(
        lesson["table"].ravel(), abs=5e-4
    )
    assert (
        theirs.predict(lesson["X"][lesson["test"]]).tolist()
        == lesson["predicted"].tolist()
    )

    X, y = load_csv(DATASETS / "penguins.csv", "species", lesson["bills"])
    theirs = make_pipeline(StandardScaler(), SVC(gamma=0.5, tol=1e-8)).fit(X, y)
    assert (
        theirs.predict(X).tolist() == lesson["train_voters"](X, y, 1, 0.5)(X).tolist()
    )


def run_own_file_cell(path, features):
    (cell,) = [cell for cell in notebook("13").cells if tagged(cell, "own-file")]
    source = cell.source
    for name, value in {
        "path": str(path),
        "label": "kind",
        "features": features,
    }.items():
        source = re.sub(
            f"(?m)^{name} = .*", lambda _, new=f"{name} = {value!r}": new, source
        )
    namespace = dict(run("13").namespace)
    exec(source, namespace)
    return namespace["my_model"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("features", [["$x^$"], ["$x^$", "same"], None])
@pytest.mark.parametrize("labels", [["<b>", "$5 ^$"], [0, 1, 2]])
def test_the_own_file_cell(tmp_path, capsys, features, labels):
    rows = [
        f"{k * 10 + i},5;7;{i};{label}"
        for k, label in enumerate(labels)
        for i in range(5)
    ]
    (tmp_path / "my table.csv").write_text(
        "Title\n$x^$;same;_z;Kind\n" + "\n".join(rows)
    )
    predict = run_own_file_cell(tmp_path / "my table.csv", features)
    d = len(features) if features else 3
    assert predict(np.array([[12.5, 7, 2][:d]]))[0] == labels[1]
    with pytest.raises(ValueError, match="features"):
        predict(np.ones((1, 1 if d > 1 else 2)))
    assert f"true {labels[0]}" in capsys.readouterr().out


def test_a_class_too_small_to_split_is_named(tmp_path):
    (tmp_path / "few.csv").write_text("x,kind\n" + "1,common\n" * 9 + "2,rare\n")
    with pytest.raises(ValueError, match="'rare': 1"):
        run_own_file_cell(tmp_path / "few.csv", ["x"])
