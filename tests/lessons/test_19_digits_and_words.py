"""Lesson 19: its functions against independent answers, and its claims."""

import csv
import re
from collections import Counter
from copy import copy
from itertools import combinations

import numpy as np
import pytest
from scipy import sparse
from sklearn.svm import SVC

from helpers import DATASETS, fit
from helpers.settings import Unusable
from tests.known import sms_words
from tests.support.editing import Session, cell_with
from tests.support.lessons import code_cells, run
from tests.support.sliders import caption_alone

pytestmark = pytest.mark.quotes_lesson


LONG_NUMBER = re.compile(r"\d{5}")


@pytest.mark.parametrize("seed", range(3))
def test_the_ten_svms_agree_with_scikit_learn(lesson, seed):
    rows = np.random.default_rng(seed).permutation(1797)
    X, y = lesson["images"][rows[:300]], lesson["digits"][rows[:300]]
    new = lesson["images"][rows[300:400]]
    ours = lesson["ten_values"](lesson["train_ten"](X, y), new)
    for digit in range(10):
        theirs = SVC(C=1, gamma=0.25, tol=1e-8).fit(X, y == digit)
        assert ours[:, digit] == pytest.approx(theirs.decision_function(new), abs=2e-3)


@pytest.mark.parametrize("seed", range(3))
def test_the_gap_is_that_of_the_primal_and_the_dual(lesson, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(30, 3))
    y = np.sign(X[:, 0] + rng.normal(size=30))
    model = fit(X, y, C=0.1)  # feasible for C = 1 too, but not the best
    w = model.w
    P = w @ w / 2 + np.maximum(0, 1 - y * (X @ w + model.b)).sum()
    D = model.alpha.sum() - w @ w / 2
    assert lesson["relative_gap"](model, X, y, 1) == pytest.approx((P - D) / P)
    assert lesson["proof"](model, X, y).endswith("not proved")


def test_what_the_slider_is_said_to_show(lesson):
    sizes = [len(svm.support) for svm in lesson["svms"]]
    assert (np.argmin(sizes), np.argmax(sizes)) == (0, 8)
    (explorer,) = run("19").explorers
    assert "most common are 1s" in caption_alone(explorer, digit=8)
    rivals = Counter(lesson["y_train"][lesson["svms"][8].support].tolist())
    del rivals[8]
    (first, most), (second, next_most) = rivals.most_common(2)
    assert {first, second} == {1, 9}
    assert most - next_most <= 2


def test_the_labels_repeat_about_every_130_rows(lesson):
    labels = "".join(map(str, lesson["digits"]))
    starts = [found.start() for found in re.finditer("0955650", labels)]
    assert len(starts) == 14
    assert np.diff(starts) == pytest.approx(130, abs=6)


def test_a_csv_reader_loses_two_messages_and_the_lesson_none(lesson):
    with open(DATASETS / "sms_spam.tsv", encoding="utf-8", newline="") as file:
        assert len(list(csv.reader(file, delimiter="\t"))) == 5572
    texts = Counter(text for _, text in lesson["collection"])
    assert texts.total() == 5574
    assert texts["Sorry, I'll call later"] == 30


def test_the_table_of_words_is_the_one_with_known_answers(lesson):
    labels, texts = zip(*lesson["collection"])
    ours = lesson["word_matrix"](texts, lesson["vocabulary_of"](texts))
    known, known_labels = sms_words()
    assert (ours != known).nnz == 0
    assert list(labels) == list(known_labels)


def test_no_message_or_word_leaks_from_the_test_set(lesson):
    bags = np.array([lesson["bag"](text) for text in lesson["texts"]])
    assert len(set(bags)) == len(bags)
    assert set(lesson["vocabulary"]) == set().union(*bags[~lesson["is_test"]])


def test_the_filter_agrees_with_scikit_learn(lesson):
    X = sparse.csr_matrix(lesson["X"])
    X.indices = X.indices.astype(np.int32)
    X.indptr = X.indptr.astype(np.int32)
    theirs = SVC(kernel="linear", tol=1e-6).fit(X, lesson["y"])
    ours = lesson["spam_filter"]
    assert ours.w == pytest.approx(theirs.coef_.toarray()[0], abs=2e-3)
    assert ours.b == pytest.approx(theirs.intercept_[0], abs=2e-3)


def test_the_contributions_add_up_to_the_decision_value(lesson):
    model = lesson["spam_filter"]
    values = model.decision_function(lesson["X_all"][:200])
    parts = map(lesson["contributions"], lesson["texts"][:200])
    totals = [sum(each.values()) for each in parts]
    assert np.add(totals, model.b) == pytest.approx(values)


def test_the_kernel_is_the_dot_product_of_words_and_tallies(lesson):
    m = lesson["m"][:300]
    tallies = np.arange(m.max()) < m[:, None]
    features = np.hstack([lesson["X_all"][:300].toarray(), tallies])
    K = lesson["words_and_numbers"](lesson["wide"][:100], lesson["wide"][100:300])
    assert np.array_equal(K, features[:100] @ features[100:].T)


def test_the_model_answers_features_give_two_to_the_shared_words(lesson):
    X = np.random.default_rng(0).integers(0, 2, (12, 5))
    subsets = [list(S) for size in range(6) for S in combinations(range(5), size)]
    features = np.column_stack([X[:, S].all(axis=1) for S in subsets]).astype(int)
    assert np.array_equal(features @ features.T, 2 ** (X @ X.T))
    assert len(lesson["vocabulary"]) * np.log10(2) > 2000
    assert 2 ** lesson["X"].sum(axis=1).max() > 1e16


def test_only_common_words_with_no_long_number_may_be_shown(lesson):
    counts = Counter(word for bag in lesson["distinct"] for word in bag)
    shown = set(lesson["FIT_TO_SHOW"])
    assert min(counts[word] for word in shown) >= 20
    assert not any(LONG_NUMBER.search(word) for word in shown)
    assert not shown & {"sexy", "xxx", "babe"}

    left_out = set(lesson["heaviest"]) - shown
    assert sum(counts[word] < 20 for word in left_out) > len(left_out) / 2
    assert {"i", "me", "lt", "gt"} <= set(lesson["ends"]["towards ham"])
    assert {"service", "150p"} <= set(lesson["ends"]["towards spam"])


def output_of(start, namespace, source=None):
    """The output of the cell that starts so, or of `source` in its place."""
    (cell,) = [cell for cell in code_cells("19") if cell.source.startswith(start)]
    session = Session("19")
    session.namespace = dict(namespace)
    return session.run(cell, source)


def test_the_figure_of_weights_keeps_to_the_list_whatever_is_heaviest(lesson):
    shown = set(lesson["FIT_TO_SHOW"])
    is_unlisted = np.array([word not in shown for word in lesson["vocabulary"]])
    extremes = np.resize([-100, 100], len(is_unlisted))
    model = copy(lesson["spam_filter"])
    vars(model)["w"] = model.w + is_unlisted * extremes
    output = output_of("# Figure: the common words", lesson | {"spam_filter": model})
    (figure,) = output.figures
    names = {label.get_text() for ax in figure.axes for label in ax.get_yticklabels()}
    assert len(names) == 20
    assert names <= shown
    assert "20 of the 20" in figure.get_suptitle()


@pytest.mark.parametrize(
    ("message", "said", "bars"),
    [
        ("", "the intercept alone", 0),
        ("zeppelin quokka", "ignored: quokka, zeppelin", 0),
        ("a" * 500 + " zeppelin", "aaa..., zeppelin", 0),
        ("無料で当選しました", "Only a to z", 0),
        ("Привет, call me", "Only a to z", 3),
        (r"$win$ $\cash{$", "", 3),
        ("<b>free</b>", "", 3),
        ("i you he she we they it a the to of in on at by", "", 14),
    ],
)
def test_any_message_gets_a_verdict(lesson, message, said, bars):
    output = output_of("message =", lesson, f"judge({message!r})")
    assert said in output.text
    assert len(output.figures) == (bars > 0)
    for figure in output.figures:
        figure.canvas.draw()
        sizes = [bar.get_width() for bar in figure.axes[0].patches]
        row = lesson["word_matrix"]([message], lesson["vocabulary"])
        assert len(sizes) == bars
        assert [sum(sizes)] == pytest.approx(
            lesson["spam_filter"].decision_function(row)
        )


def test_a_message_that_is_not_text_is_refused(lesson):
    with pytest.raises(ValueError, match="quotation marks"):
        lesson["judge"](12345)


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (
            lambda A, B: (A[:, None] == B).all(axis=2).sum(axis=1),
            "counts the duplicates",
        ),
        (lambda A, B: np.isin(A, B).all(axis=1), "says yes for every row"),
        (lambda A, B: [row in B for row in A], "one shared feature"),
    ],
)
def test_a_wrong_search_for_duplicates_is_told_its_own_mistake(lesson, answer, advice):
    source = "check(lesson19.has_twin, answer)"
    output = output_of("def has_duplicate", lesson | {"answer": answer}, source)
    assert advice in output.text


def test_an_invalid_kernel_gets_its_message_and_no_traceback():
    cell = cell_with("19", "def words_and_numbers")
    invalid = cell.source.replace("np.minimum", "np.maximum")
    with pytest.raises(Unusable, match="not positive semidefinite") as caught:
        exec(invalid, dict(run("19").namespace))
    assert caught.value._render_traceback_() == [str(caught.value)]
