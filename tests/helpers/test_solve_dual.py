import numpy as np
import pytest
from scipy.sparse import csr_array

from helpers import DATASETS, ConvergenceError, fit, load_csv, solve_dual, two_clouds
from helpers.certificate import duality_gap
from helpers.slsqp import MAX_SLSQP_GAP
from tests.reference import clarabel_line

X3, y3 = np.array([[0.0, 0], [2, 0], [3, 1]]), np.array([-1.0, 1, 1])


@pytest.mark.parametrize(
    ("X", "y", "alpha", "b"),
    [
        (X3, y3, [0.5, 0.5, 0], -1),
        ([[1, 1], [3, 2]], [[-1], [1]], [0.4, 0.4], -2.2),
        ([[3, 3], [4, 3], [1, 1]], [1, 1, -1], [0.25, 0, 0.25], -2),
    ],
)
def test_answers_worked_by_hand(X, y, alpha, b):
    result = solve_dual(X, y)
    assert result.x == pytest.approx(alpha, abs=1e-6)
    assert -result.multipliers[0] == pytest.approx(b, abs=1e-5)


@pytest.mark.parametrize("seed", range(30))
def test_agrees_with_clarabel(seed):
    X, y = two_clouds(spread=1.3, seed=seed)
    line = clarabel_line(X, y)
    if line is None:
        with pytest.raises(ConvergenceError, match="overlap"):
            solve_dual(X, y)
    else:
        result = solve_dual(X, y)
        assert (result.x * y) @ X == pytest.approx(line[0], rel=1e-3)
        assert -result.fun == pytest.approx(line[0] @ line[0] / 2, rel=1e-6)


def test_the_penguins_margin():
    X, species = load_csv(
        DATASETS / "penguins.csv",
        "species",
        ["bill_depth_mm", "flipper_length_mm"],
        ["Adelie", "Gentoo"],
    )
    y = np.where(species == "Gentoo", 1, -1)
    assert 1 / np.linalg.norm((solve_dual(X, y).x * y) @ X) == pytest.approx(
        0.99408456, abs=1e-5
    )


def test_a_false_success_is_raised_with_its_result():
    X, y = two_clouds()
    with pytest.raises(ConvergenceError, match="duality gap") as caught:
        solve_dual(1e6 * X, y)
    assert caught.value.result.success


@pytest.mark.parametrize("scale", [1e-12, 1e-3, 1e-2, 0.1, 10, 100, 1e3, 1e8])
@pytest.mark.parametrize("offset", [0, 1e3, 1e7])
def test_in_any_units_the_answer_is_right_or_refused(scale, offset):
    X, y = two_clouds(10, seed=2)
    w = fit(X, y).w
    moved = scale * (X + offset)
    try:
        alpha = solve_dual(moved, y).x
    except ConvergenceError as error:
        assert "duality gap" in str(error)
    else:
        # What the accepted gap proves: P - D is at least half the squared error in w.
        error = (alpha * y) @ moved * scale - w
        assert error @ error <= MAX_SLSQP_GAP * (w @ w)


@pytest.mark.parametrize("scale", [0.1, 0.5, 3, 10, 100])
@pytest.mark.parametrize("offset", [0, -20])
def test_in_moderate_units_the_answer_is_given(scale, offset):
    X, y = two_clouds(10, seed=2)
    moved = scale * (X + offset)
    w = (solve_dual(moved, y).x * y) @ moved
    assert w * scale == pytest.approx(fit(X, y).w, rel=0.01)


def test_the_gap_by_hand():
    def gap(alpha):
        return duality_gap(X3, y3, np.array(alpha, dtype=float))

    assert gap([0.5, 0.5, 0]) == 0
    assert gap([0.25, 0.25, 0]) == pytest.approx(0.25)  # D = 3/8
    for infeasible_or_no_line in ([1, 2, -1], [0.5, 0.6, 0], [0, 0, 0]):
        assert gap(infeasible_or_no_line) == np.inf


@pytest.mark.parametrize(
    ("X", "y", "cause"),
    [
        ([[0, 0], [1, np.nan]], [-1, 1], "NaN at row 1, column 1"),
        ([[0, -np.inf], [1, 1]], [-1, 1], "infinity at row 0, column 1"),
        (X3, [-1, 1, np.nan], "missing or odd label, nan, at row 2"),
        (X3, [-1, 1], "3 rows and y has shape"),
        (X3, [0, 1, 1], r"labels -1 and \+1, but y has \[0, 1\]"),
        (X3, ["a", "b", "b"], r"labels -1 and \+1"),
        (X3, [1, 1, 1], "only one class"),
        (
            np.zeros((2001, 2)),
            np.resize([-1, 1], 2001),
            "over the limit of 2,000 points",
        ),
    ],
)
def test_bad_input_is_refused_by_name(X, y, cause):
    with pytest.raises(ValueError, match=cause):
        solve_dual(X, y)


def test_arguments_are_left_alone():
    X, y = two_clouds()
    X.flags.writeable = y.flags.writeable = False
    assert solve_dual(X, y).success


@pytest.mark.parametrize("height", [1e-8, 1e-10, 1e-12])
def test_a_thin_street_is_not_called_an_overlap(height):
    with pytest.raises(ConvergenceError, match="Use fit") as caught:
        solve_dual([[0, 0], [1, 0], [0.5, height], [0.3, 1]], [-1, -1, 1, 1])
    assert "overlap" not in str(caught.value)


@pytest.mark.parametrize(
    "y",
    [
        [0, 1, 1],
        [2, 1, 1],
        ["-1", "+1", "+1"],
        [["a"], ["b"], ["b"]],
        [b"a", b"b", b"b"],
        np.array(["2020", "2021", "2021"], dtype="datetime64"),
    ],
)
def test_the_advice_on_labels_can_be_followed_as_it_stands(y):
    with pytest.raises(ValueError) as caught:
        solve_dual(X3, y)
    code = str(caught.value).partition(", use ")[2]
    assert eval(code, {"np": np, "y": y}).tolist() == [-1, 1, 1]


def test_a_sparse_matrix_is_sent_to_fit():
    with pytest.raises(ValueError, match="sparse.*Use fit"):
        solve_dual(csr_array(X3), y3)
