"""The playground from Python, and what its notebook says of each challenge."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from helpers import fit
from helpers.playground import Playground
from helpers.playground.still import mark_support, still_picture
from svm_widgets.playground.drawings import Drawings


def test_points_go_in_with_any_two_labels_and_come_back_as_arrays():
    board = Playground()
    board.set_points([[1, 2], [3, 4]], ["yes", "no"])
    board.X[:] = 0
    assert board.X.tolist() == [[1, 2], [3, 4]]
    assert board.y.tolist() == [1, -1]
    board.set_points([[1, 2]], [-1])
    assert board.y.tolist() == [-1]
    assert len(Playground().y) == 24


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        (np.eye(3), [0, 1, 1], "two features"),
        (np.zeros((201, 2)), np.arange(201) % 2, "limit of 200"),
        ([[0, np.nan], [1, 1]], [0, 1], "NaN at row 0"),
        (np.eye(2), [1], "y has shape"),
    ],
)
def test_bad_points_are_refused_and_the_old_ones_stay(X, y, cause):
    board = Playground()
    with pytest.raises(ValueError, match=cause):
        board.set_points(X, y)
    assert np.array_equal(board.X, Playground().X)


@pytest.mark.parametrize(
    "options", [{"preset": np.eye(2)}, {"kernel": "tanh"}, {"C": 0}, {"gamma": "scale"}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))} must"):
        Playground(**options)


@pytest.mark.parametrize(
    ("rows", "words"),
    [(slice(0), "two classes"), (slice(1), "two classes"), (slice(None), "overlap")],
)
def test_a_still_says_why_it_has_no_line(rows, words):
    board = Playground("overlap")
    caption, _ = still_picture(board.X[rows], board.y[rows], {})
    assert words in caption


DRAWN = "x1,x2,label\n-2,0.5,-1\n2,1e-7,1\n"


def files_in(folder):
    return sorted(path.read_text() for path in folder.rglob("*.csv"))


def reply_to(playground, **request):
    """What the board is told, when its browser makes this request."""
    replies = []
    playground.board.send = replies.append
    playground.board._handle_custom_msg(request, [])
    return replies[0]["news"]


def test_a_board_that_nobody_touches_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = Playground()
    board.set_points([[0, 0], [1, 1]], [-1, 1])
    board._ipython_display_()
    assert list(tmp_path.iterdir()) == []


def test_each_drawing_of_each_board_has_one_file(tmp_path):
    first, second = Drawings(tmp_path), Drawings(tmp_path)
    first.keep(1, "begun")
    first.keep(2, "another")
    second.keep(1, "a third")
    first.keep(1, "finished")
    assert files_in(tmp_path) == ["a third", "another", "finished"]


def test_saving_keeps_the_file_that_had_the_name(tmp_path):
    (tmp_path / "playground.csv").write_text("mine")
    drawings = Drawings(tmp_path)
    news = drawings.save(DRAWN)
    assert drawings.names()[1] in news
    drawings.save(DRAWN)
    assert (tmp_path / "playground.csv").read_text() == DRAWN
    assert files_in(tmp_path) == ["mine", DRAWN]


@pytest.mark.parametrize(
    ("csv", "y", "words"),
    [
        (DRAWN, [-1, 1], "Opened playground.csv"),
        ("x1,x2,label\n1,2,1\n", [1], "Opened playground.csv"),
        ("x1;x2;label\n1;2;1\n", None, "playground.csv could not be opened"),
        ("x1,x2,label\n1,2\n3,4\n5,6\n", None, "playground.csv could not be opened"),
    ],
)
def test_a_board_opens_a_file_or_says_why_not(tmp_path, monkeypatch, csv, y, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "playground.csv").write_text(csv)
    playground = Playground()
    (name,) = playground.board.drawings
    assert words in reply_to(playground, action="open", name=name)
    assert playground.y.tolist() == (y or Playground().y.tolist())


def test_a_drawing_that_cannot_be_kept_is_not_lost_in_silence(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "drawings").write_text("a file, where the folder would go")
    news = reply_to(Playground(), action="keep", drawing=1, csv=DRAWN)
    assert "could not be written" in news


def test_a_still_rings_the_free_points_and_dots_the_bound_ones():
    X, y, model = solved("overlap", C=1)
    ax = Figure().subplots()
    mark_support(ax, X, model.alpha, C=1)
    (rings,), (dots,) = ax.collections, ax.lines
    assert np.array_equal(dots.get_xydata(), X[model.alpha == 1])
    assert np.array_equal(rings.get_offsets(), X[(model.alpha > 0) & (model.alpha < 1)])


def solved(preset, **options):
    board = Playground(preset)
    model = fit(board.X, board.y, coef0=1, **options)
    return board.X, board.y, model


def test_the_lowest_C_binds_every_point_but_not_an_extra_one():
    X, y, model = solved("clouds", C=0.001)
    assert np.all(model.alpha == 0.001)
    for extra in ([-3, -3], [0, 0], [-2, 1]):
        model = fit([*X, extra], [*y, -1], C=0.001)
        assert np.sum(model.alpha == 0.001) < 25
        assert np.all(model.predict(X) == -1)
    assert len(fit([*X, [2.8, -2]], [*y, -1], C=0.001).support) == 25


def test_a_small_C_gives_up_on_the_outlier():
    assert solved("one outlier")[2].margin < 0.5
    assert solved("one outlier", C=1)[2].margin > 1
    X, y, model = solved("one outlier", C=0.1)
    assert model.margin > 1
    assert np.flatnonzero(model.predict(X) != y).tolist() == [24]
    X[24] = -4, -3
    assert model.alpha[24] == fit(X, y, C=0.1).alpha[24] == 0.1


@pytest.mark.parametrize("preset", ["XOR", "rings"])
@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_both_kernels_separate_xor_and_the_rings(preset, kernel):
    X, y, model = solved(preset, kernel=kernel, gamma=0.1)
    assert np.array_equal(model.predict(X), y)


def test_narrow_bumps_learn_the_overlap_by_heart():
    X, y, model = solved("overlap", kernel="rbf", gamma=0.1, C=1)
    assert np.any(model.predict(X) != y)
    X, y, model = solved("overlap", kernel="rbf", gamma=10)
    assert np.array_equal(model.predict(X), y)
    assert len(model.support) > 0.9 * len(y)
