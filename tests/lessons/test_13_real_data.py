"""Lesson 13: its study against scikit-learn's, and its cell for a learner's file."""

import re
from unittest.mock import patch

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from helpers import DATASETS, load_csv, plots, study_plots
from helpers.leakage import row_groups
from tests.support.editing import Session, cells_tagged
from tests.support.lessons import run

pytestmark = pytest.mark.quotes_lesson


def test_the_search_and_the_vote_match_the_table_of_scikit_learn_terms(lesson):
    X, y = lesson["X_train"], lesson["y_train"]
    theirs = GridSearchCV(
        make_pipeline(StandardScaler(), SVC(tol=1e-8)),
        {"svc__C": lesson["Cs"], "svc__gamma": lesson["gammas"]},
        cv=PredefinedSplit(lesson["fold"]),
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


def test_balanced_accuracy_is_scikit_learns():
    random = np.random.default_rng(0)
    truth = random.choice(list("abc"), 60, p=[0.7, 0.2, 0.1])
    predicted = random.choice(list("abc"), 60)
    ours = run("13").namespace["balanced_accuracy"](truth, predicted)
    assert ours == pytest.approx(balanced_accuracy_score(truth, predicted))


def test_the_first_split_is_stratified_and_needs_no_groups(lesson):
    X, y = lesson["X"], lesson["y"]
    assert len(np.unique(X, axis=0)) == len(X)
    part = lesson["stratified_parts"](y, 4)
    for label in np.unique(y):
        assert np.ptp(np.bincount(part[y == label])) <= 1


def test_the_three_pairs_show_bias_and_variance(lesson):
    pairs = [(1, 0.0001), (lesson["C"], lesson["gamma"]), (1000, 0.01)]
    training, validation, disagreement = zip(*(lesson["compare"](*p) for p in pairs))
    assert training[0] < 0.85 and training[2] == 1
    assert validation[1] > max(validation[0], validation[2])
    assert disagreement[0] == 0 < disagreement[1] < disagreement[2]


def test_the_confusion_matrix_has_true_classes_in_rows():
    counts = run("13").namespace["confusion"](
        np.array(list("aaabb")), np.array(list("abbbb"))
    )
    assert counts.tolist() == [[1, 2], [0, 2]]


def run_own_file_cell(path, **settings):
    """The cell's model and output, when run after the whole lesson."""
    (cell,) = cells_tagged("13", "own-file")
    source = cell.source
    defaults = {"path": str(path), "label": "kind", "features": None}
    for name, value in (defaults | settings).items():
        line = f"{name} = {value!r}"
        source, found = re.subn(f"(?m)^{name} = .*", lambda _, new=line: new, source)
        assert found == 1, name
    session = Session("13")
    session.namespace = dict(run("13").namespace)
    output = session.run(cell, source)
    return session.namespace["my_model"], output


def saved(folder, X, y, header=True):
    """The path of a file of these points. Its columns are x0, x1, ... and kind."""
    rows = [[*point, label] for point, label in zip(X.tolist(), y)]
    if header:
        rows.insert(0, [*(f"x{k}" for k in range(X.shape[1])), "kind"])
    path = folder / "table.csv"
    path.write_text("\n".join(",".join(map(str, row)) for row in rows))
    return path


def noise(n, d=2):
    return np.random.default_rng(0).normal(size=(n, d))


def painted(output):
    (figure,) = output.figures
    plots.paint(figure)
    return figure.axes[0]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("features", [["$x^$"], ["$x^$", "same"], None])
@pytest.mark.parametrize("labels", [["<b>", "$5 ^$"], [0, 1, 2]])
def test_the_own_file_cell(tmp_path, features, labels):
    rows = [
        f"{k * 10 + i},5;7;{i};{label}"
        for k, label in enumerate(labels)
        for i in range(5)
    ]
    path = tmp_path / "my table.csv"
    path.write_text("Title\n$x^$;same;_z;Kind\n" + "\n".join(rows))
    predict, output = run_own_file_cell(path, features=features)
    d = len(features) if features else 3
    assert predict(np.array([[12.5, 7, 2][:d]]))[0] == labels[1]
    with pytest.raises(ValueError, match="features"):
        predict(np.ones((1, 1 if d > 1 else 2)))
    assert f"true {labels[0]}" in output.text
    assert painted(output).get_xlabel() == r"\$x^\$"


def test_a_rare_class_is_found_and_is_compared_with_the_baseline(tmp_path):
    y = np.repeat(["fraud", "ok"], [12, 388])
    X = noise(400) + 1.5 * (y == "fraud")[:, None]
    predict, output = run_own_file_cell(saved(tmp_path, X, y))
    assert np.mean(predict(X[:12]) == "fraud") > 0.6
    assert "(always ok): accuracy 97.0%, balanced accuracy 50.0%" in output.text
    assert "recall is uncertain for the class fraud" in " ".join(output.text.split())


def test_a_model_of_noise_is_not_flattered(tmp_path):
    y = np.repeat(["fraud", "ok"], [12, 388])
    _, output = run_own_file_cell(saved(tmp_path, noise(400), y))
    assert re.search("balanced accuracy (is no better|may be above)", output.text)


def test_text_columns_are_coded_and_named():
    predict, output = run_own_file_cell(
        DATASETS / "penguins.csv",
        label="sex",
        features=["body_mass_g"],
        categories=["species"],
    )
    assert "Columns used: body_mass_g, species=Adelie, species=Chin" in output.text
    assert predict(np.array([[4600, 1, 0, 0], [4600, 0, 0, 1]])).tolist() == [
        "male",
        "female",
    ]
    for wrong in ([[4600, "Adelie"]], [[4600, 1]], [[4600, 1, 0, 0], [1]]):
        with pytest.raises(ValueError, match="body_mass_g, species=Adelie.*1 or 0"):
            predict(wrong)
    ax = painted(output)
    assert ax.get_xlabel().startswith("body_mass_g")
    assert ax.get_ylabel().startswith("species=")


def test_a_file_with_no_header_and_a_bar_that_moves_at_every_fit(tmp_path):
    y = np.arange(32) % 4
    path = saved(tmp_path, noise(32) + 9 * y[:, None], y, header=False)
    with patch("svm_widgets.progress_bar.view_of") as view_of:
        predict, output = run_own_file_cell(path, header=False, label=-1)
    assert predict(np.array([[18, 18]])) == 2
    assert "Columns used: column 0, column 1" in output.text
    (bar,) = view_of.call_args.args
    assert bar.value == bar.max == (9 * 5 + 1) * 6


def test_long_labels_leave_room_for_the_plot_and_stay_distinct(tmp_path):
    names = [f"{'long ' * 12}{k}{' label' * 12}" for k in range(2)]
    _, output = run_own_file_cell(saved(tmp_path, noise(20), names * 10))
    ax = painted(output)
    assert ax.get_position().width > 0.4
    assert len(set(ax.get_legend_handles_labels()[1])) == 3


def test_a_sampled_picture_keeps_a_rare_class_and_rings_every_mistake():
    y = np.repeat([0, 1], [4950, 50])
    test = np.arange(5000) % 2 == 0
    with patch.object(study_plots, "show") as show:
        study_plots.show_study(noise(5000, 3), y, test, lambda X: 0, list("abc"))
    (ax,) = show.call_args.args[0].axes
    assert [len(line.get_xdata()) for line in ax.lines] == [200, 50, 25]
    assert "250 of 5,000 rows" in ax.get_title()


def balanced_accuracy_in(output):
    return float(re.search(r"points, balanced accuracy ([\d.]+)%", output.text)[1])


def test_repeated_rows_do_not_flatter_the_test_or_the_folds(lesson):
    train = lesson["train"]
    tests, folds = [], []
    for seed in range(10):  # one table has too few different rows to judge by
        random = np.random.default_rng(seed)
        rows = np.r_[:100, random.integers(100, size=250)]
        X, y = noise(100, 5)[rows], random.integers(2, size=100)[rows]
        group = lesson["duplicate_groups"](X)
        test = lesson["grouped_parts"](group, y, 4) == 0
        fold = lesson["grouped_parts"](group, y, 5)
        assert set(rows[test]).isdisjoint(rows[~test])
        tests.append(train(X[~test], y[~test], 100, 2)(X[test]) == y[test])
        folds.append(lesson["cross_validate"](train, X, y, fold, 100, 2) == y)
    assert np.concatenate(tests).mean() == pytest.approx(0.5, abs=0.08)
    assert np.mean(folds) == pytest.approx(0.5, abs=0.08)


def test_equal_rows_of_a_coarse_table_are_different_cases():
    settings = {"label": "species", "features": [], "categories": ["island"]}
    _, output = run_own_file_cell(DATASETS / "penguins.csv", **settings)
    assert balanced_accuracy_in(output) > 60


@pytest.mark.parametrize("different", [30, 38])
def test_a_mistyped_label_leaves_duplicates_together(tmp_path, different):
    y = np.tile(np.arange(different) % 2, 4)
    y[[-1, -3]] = 0
    path = saved(tmp_path, np.tile(noise(different, 4), (4, 1)), y)
    _, output = run_own_file_cell(path)
    assert f"Duplicate rows: {3 * different} of {4 * different}" in output.text
    assert float(re.search(r"fold balanced accuracy ([\d.]+)%", output.text)[1]) < 80
    assert "recall is uncertain for the classes 0, 1" in " ".join(output.text.split())


def test_a_coarse_table_with_no_conflict_is_studied(tmp_path):
    X = np.random.default_rng(0).integers([0, 1], [2, 4], size=(200, 2))
    _, output = run_own_file_cell(saved(tmp_path, X, np.any(X == 1, axis=1)))
    assert "equal rows count as different cases" in output.text
    assert balanced_accuracy_in(output) == 100


def most_important(output):
    fall, name = re.search(r"points\):\n *(\S+) +(.*)", output.text).groups()
    return name, float(fall)


@pytest.mark.parametrize(
    "column", [np.arange(80) // 2, np.arange(80) / 10, 1.7e9 - np.arange(80) ** 2 / 3]
)
def test_a_leak_that_is_no_identifier_heads_the_importances(tmp_path, column):
    X = np.column_stack([noise(80), column])
    _, output = run_own_file_cell(saved(tmp_path, X, np.repeat([0, 1], 40)))
    name, fall = most_important(output)
    assert name == "x2" and fall > 30
    assert "names the rows" in output.text.partition("Permutation importance")[2]


def test_the_planted_leak_is_as_the_prose_says(lesson):
    X, names = lesson["X_leaky"][lesson["test"]], lesson["leaky_features"]
    falls = lesson["importances"](lesson["leaky_model"], X, lesson["y_test"], names)
    assert lesson["leaky_result"] > 0.98
    assert falls.pop("days_in_hospital") == pytest.approx(0.5, abs=0.05)
    assert max(falls.values()) < 0.02


def test_a_one_hot_column_is_shuffled_whole_and_an_ignored_one_has_no_importance():
    y = np.arange(400) % 2
    X = np.column_stack([noise(400, 1), y, 1 - y])
    before = X.copy()

    def predict(points):
        assert np.all(points[:, 1] + points[:, 2] == 1)
        return points[:, 1].astype(int)

    falls = run("13").namespace["importances"](predict, X, y, ["x", "c=a", "c=b"])
    assert falls == {"x": 0, "c": pytest.approx(0.5, abs=0.03)}
    assert np.array_equal(X, before)


def test_the_helpers_group_duplicates_as_the_lesson_does():
    X = np.random.default_rng(0).integers(-4, 4, size=(90, 2)).astype(float)
    assert np.array_equal(run("13").namespace["duplicate_groups"](X), row_groups(X))


@pytest.mark.parametrize("copies", [1, 3])
def test_noise_with_an_identifier_scores_about_chance(tmp_path, copies):
    random = np.random.default_rng(0)
    numbers = np.sort(random.choice(10**6, 200, replace=False))
    rows = random.permutation(np.tile(np.arange(200), copies))
    receipts = random.choice(10**6, len(rows), replace=False)  # these hide the copies
    X = np.column_stack([numbers[rows], receipts, noise(200, 3)[rows]])
    path = saved(tmp_path, X, rows // 100)
    predict, output = run_own_file_cell(path)
    said = " ".join(output.text.split())
    assert "Left out the columns 'x0', 'x1'" in said and "name it in features" in said
    assert ("Duplicate rows: 400 of 600" in said) == (copies == 3)
    assert 35 < balanced_accuracy_in(output) < 65
    assert len(predict(noise(2, 3))) == 2

    _, output = run_own_file_cell(path, features=["x0", "x2"])
    assert "Caution: x0 could name the rows" in output.text
    assert most_important(output)[0] == "x0"


def test_a_counter_does_not_flatter_a_sorted_file(tmp_path):
    X = np.column_stack([np.arange(200), noise(200)])
    path = saved(tmp_path, X, np.repeat([0, 1], 100))
    _, output = run_own_file_cell(path)
    assert "Left out 'x0'" in output.text
    assert balanced_accuracy_in(output) < 65
    _, output = run_own_file_cell(path, features=["x0", "x1"])
    assert "Caution: x0 could name the rows" in output.text


@pytest.mark.parametrize(
    ("y", "name", "message"),
    [
        (
            list("aaaabbbbccc"),
            "table.csv",
            r"class 'c' has only 3.*classes = \['a', 'b'\]",
        ),
        (list("aaaaaaaab"), "table.csv", "class 'b' has only 1. Add rows"),
        (np.arange(40) + 0.99, "table.csv", "40 different values.*another label"),
        (list("aaaaaaaa"), "table.csv", "Every row has the label a"),
        (list("aaaabbbb"), "tabel.csv", "No file 'tabel.csv'"),
    ],
)
def test_a_fault_is_one_message_and_leaves_no_older_model(tmp_path, y, name, message):
    saved(tmp_path, noise(len(y)), y)
    assert run("13").namespace["my_model"]
    model, output = run_own_file_cell(tmp_path / name)
    assert model is None
    assert re.match(f"No model.*{message}", " ".join(output.text.split()))
    assert all(len(line) <= 88 for line in output.text.splitlines() if " " in line)


def test_a_mistyped_value_is_named_with_its_column(tmp_path):
    X = 170 + 10 * noise(40)
    X[5, 1] = 17000
    _, output = run_own_file_cell(saved(tmp_path, X, [0, 1] * 20))
    assert "Caution: x1 has the value 17000" in output.text


def test_labels_do_not_read_as_counts_and_no_mistake_is_said_so(tmp_path):
    y = np.arange(16) % 2
    _, output = run_own_file_cell(saved(tmp_path, noise(16) + 20 * y[:, None], y))
    assert "uncertain for the classes 0, 1." in " ".join(output.text.split())
    assert "No mistakes on the test set." in output.pictures[0].words


def test_the_options_that_messages_suggest_are_settings(tmp_path):
    rows = [f"{k}|{'é' if k < 4 else 'e'}" for k in range(8)]
    path = tmp_path / "table.csv"
    path.write_text("\n".join(["Title", *rows]), encoding="cp1252")
    options = {"encoding": "cp1252", "first_line": 2, "separator": "|"}
    predict, _ = run_own_file_cell(path, header=False, label=-1, **options)
    assert predict([[1], [6]]).tolist() == ["é", "e"]
