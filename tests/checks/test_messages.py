"""What `check` accepts, and what it says about everything else."""

import linecache
import re
import runpy
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import count

import numpy as np
import pandas as pd
import pytest
from checks import check, lesson01, lesson02, lesson03, lesson04, lesson08
from checks.judge import Exercise, verdict
from scipy.sparse import csr_array

from svm_course.layout import NOTEBOOKS
from tests.support.answers import EXERCISES, IN_CODE, TYPED

DOUBLE = Exercise(lambda x: 2 * x, {}, [(np.array([1.0, 2]),), (np.array([3.0]),)])


@pytest.mark.parametrize(
    "answer",
    [
        Fraction(2, 9),
        Decimal("0.222"),
        np.float32(2 / 9),
        np.float32(0.222),
        np.array(2 / 9),
        np.array([[2 / 9]]),
        [2 / 9],
        (Fraction(2, 9),),
        2 / 9 + 0j,
        0.22222224718293,
    ],
)
def test_forms_of_a_number(answer):
    assert verdict(lesson08.best_dual, answer) == "Correct."


@pytest.mark.parametrize(
    "answer",
    [
        (0.75, 0.25, 1),
        [Fraction(3, 4), Decimal("0.25"), np.True_],
        [np.array([0.75]), 0.25, 1],
        np.array([Fraction(3, 4), Fraction(1, 4), 1]),
        (k / 4 for k in [3, 1, 4]),
        {0: 0.75, 4: 0.25, 1: 1}.values(),
        pd.Series([0.75, 0.25, 1]),
    ],
)
def test_forms_of_a_list(answer):
    assert verdict(lesson08.ray, answer) == "Correct."


def test_a_sparse_matrix_is_a_matrix():
    right = lesson04.q_matrix.right
    assert verdict(lesson04.q_matrix, lambda X, y: csr_array(right(X, y))) == "Correct."


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("0.75, 0.25, 1", "no quotation marks"),
        (["3/4", "1/4", "1"], "no quotation marks"),
        ({0.75, 0.25, 1}, "a set has no order"),
        ({0: 0.75}, "dictionary"),
        (lambda: [0.75, 0.25, 1], "Call it"),
        ([[0.75], [0.25], [1]], "flat array of 3 numbers, not a column"),
        ([[0.75, 0.25], [1]], "differ in size"),
        (0.75, "not one number"),
        (None, "None"),
        (1j, "complex"),
        ([0.75, ..., 1], "Not answered"),
        ([0.8, 0.2, 1], "close, give more figures"),
        ([0.7, 0.6, 1], "1 of its 3 entries right"),
        ([np.nan, np.inf, 1], "1 of its 3 entries right"),
    ],
)
def test_a_typed_answer_is_told_what_is_wanted(answer, expected):
    assert expected in verdict(lesson08.ray, answer)


def test_a_number_that_is_both_a_rounding_and_a_mistake_hears_both():
    said = verdict(lesson08.best_dual, 0.2)
    assert said.startswith("Not yet: that is what the closest data point")
    assert said.endswith("if you only rounded: close, give more figures.")


@pytest.mark.parametrize("answer", [269, 271])
def test_a_count_that_is_off_by_one_is_not_blamed_on_rounding(answer):
    said = verdict(EXERCISES["13.count_fits"], answer)
    assert said.startswith("Not yet:") and "round" not in said


@pytest.mark.parametrize(
    ("body", "arrays"),
    [
        ("return y[0] - w @ X[0]", "w"),
        ("return sum(alpha[i] * Q[i, 0] for i in range(2)) + w[0]", "Q and w"),
        ("return objective(alpha)", "Q"),
        ("w = alpha @ X; return w[0]", None),
        ("return alpha.Q", None),
        ("return w[0] * 0 + right(alpha, X, y)", None),
    ],
)
def test_a_failing_function_hears_which_arrays_it_took_from_the_notebook(body, arrays):
    notebook = {"w": np.ones(2), "Q": np.eye(60), "X": np.ones((60, 2))}
    notebook["right"] = lesson01.intercept.right
    exec("def objective(alpha): return alpha @ Q @ alpha", notebook)
    exec(f"def intercept(alpha, X, y): {body}", notebook)
    said = verdict(lesson01.intercept, notebook["intercept"])
    assert re.findall(r"reads the notebook's (.*?)\.", said) == (
        [arrays] if arrays else []
    )


def test_an_unknown_typed_number_does_not_give_the_answer_away():
    said = verdict(lesson08.best_dual, 7)
    assert said == "Not yet: 7 is not the answer. Try the hint."


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (lambda x: x + x, "Correct."),
        (lambda x: np.multiply(x, 2, out=x), "Correct."),
        (lambda x: (2 * entry for entry in x), "Correct."),
        (lambda x, factor=2: factor * x, "Correct."),
        (partial(np.multiply, 2), "Correct."),
        (lambda x: -2 * x, "sign is flipped"),
        (lambda x: 2.001 * x, "1.0005 times what it should be"),
        (lambda x: None, "return missing"),
        (lambda x: "two", "text"),
        (lambda x: 2 * x[:, None], "2 numbers, not a column of shape (2, 1)"),
        (lambda x: x * np.nan, "Your result: [nan, nan]"),
        (lambda x: sys.exit(), "raised SystemExit"),
        (lambda x, y: x, "should take (x)"),
        (np.array([2.0, 4]), "the function itself"),
        (..., "Not answered"),
    ],
)
def test_verdicts_on_a_function(answer, expected):
    assert expected in verdict(DOUBLE, answer)


def test_an_unknown_result_shows_the_first_case_that_fails():
    with np.printoptions(precision=1, legacy="1.13"):
        said = verdict(DOUBLE, lambda x: np.minimum(2 * x, 5.25))
    assert said.splitlines() == [
        "Not yet: here is a case that comes out wrong.",
        "The input was:",
        "    x = [3]",
        "Your result: [5.25]",
        "The right one: [6]",
    ]


def test_an_exception_shows_the_learners_lines_and_no_librarys():
    def helper(x):
        return np.linalg.inv(x)

    def answer(x):
        x[:] = 0
        return helper(x)

    first, outer, inner, *inputs = verdict(DOUBLE, answer).splitlines()
    assert first.startswith("Not yet: your code raised LinAlgError")
    assert outer.endswith("in answer: return helper(x)")
    assert inner.endswith("in helper: return np.linalg.inv(x)")
    number = int(inner.split()[1].rstrip(","))
    assert "np.linalg.inv" in linecache.getline(__file__, number)
    assert inputs == ["The input was:", "    x = [1, 2]"]


def test_an_exception_in_code_that_runs_later_is_shown_too():
    def generator(x):
        yield x[5]

    def at_most(limit):
        return {"type": "ineq", "fun": lambda p: limit - p[2]}

    def make_all_g(n):
        return [lambda alpha: alpha[n]] * n

    assert "yield x[5]" in verdict(DOUBLE, generator)
    said = verdict(lesson02.at_most, at_most)
    assert "limit - p[2]" in said and "limit = 1.5" in said and "p = [" in said
    assert "alpha[n]" in verdict(lesson03.make_all_g, make_all_g)


def test_the_line_is_shown_under_ipython():
    cell = (
        "from checks import check, lesson07\n"
        "def objective(z):\n"
        "    return z[99]\n"
        "check(lesson07.objective, objective)"
    )
    code = (
        "from IPython import InteractiveShell\n"
        "from traitlets.config import Config\n"
        "config = Config(HistoryManager={'enabled': False})\n"
        f"InteractiveShell.instance(config=config).run_cell({cell!r})"
    )
    command = [sys.executable, "-c", code]
    printed = subprocess.check_output(command, cwd=NOTEBOOKS, text=True)
    assert "    line 3, in objective: return z[99]\n" in printed


@pytest.mark.parametrize(
    "broken",
    [
        Exercise(lambda x: x[9], {}, DOUBLE.cases),
        Exercise(lambda x: 2 * x, {"advice": lambda x: x[9]}, DOUBLE.cases),
        Exercise(lambda x: 2 * x, {}, DOUBLE.cases, read=lambda result: result[9]),
        Exercise("two", {}),
    ],
)
def test_the_checks_own_exception_is_not_blamed_on_the_learner(broken):
    answer = (lambda x: x) if broken.cases else 2
    assert verdict(broken, answer).startswith("The check itself failed")


def test_swapped_arguments_are_pointed_out():
    assert "exercise first" in verdict(0.4, lesson01.two_points)


def oddities():
    plain = [None, "", b"1", [], [[]], {}, set(), object(), int, 10**400, 1e308, 1e-320]
    arrays = [np.zeros((0, 3)), np.ones((2, 2, 2)), np.ma.masked, np.datetime64("2020")]
    return [*plain, *arrays, np.nan, -np.inf, [None, None], [1, "a"], [[1], [2, 3]]]


@pytest.mark.parametrize("name", EXERCISES)
def test_no_odd_answer_stops_the_check_or_passes(name, capsys):
    for odd in oddities():
        check(EXERCISES[name], odd if name in TYPED else lambda *_, odd=odd: odd)
        assert capsys.readouterr().out.startswith("Not yet: "), odd


def test_an_endless_generator_is_cut_short():
    assert verdict(lesson08.ray, count()).startswith("Not yet: ")


@pytest.mark.parametrize("name", IN_CODE)
def test_every_case_is_small_enough_to_show_in_full(name):
    for case in EXERCISES[name].cases:
        assert all(np.size(value) <= 40 for value in case)


@pytest.mark.parametrize(
    ("name", "answer", "mentions"),
    [
        ("03.ten_times_the_points", "3*10^3", 1),
        ("03.ten_times_the_points", "10^3*3", 1),
        ("16.most_updates", "5^2", 1),
        ("08.best_dual", "2 / (3^2)", 1),
        ("07.objective", "lambda z: sum(z[:-1]^2) / 2", 1),
        ("16.most_updates", "7  # not 5^2", 0),
    ],
)
def test_a_caret_is_said_to_be_no_power(name, answer, mentions, capsys, tmp_path):
    cell = tmp_path / "cell.py"
    cell.write_text(f"answer = {answer}\ncheck(exercise, answer)\n")
    runpy.run_path(str(cell), {"check": check, "exercise": EXERCISES[name]})
    assert capsys.readouterr().out.count("^ is not a power") == mentions


def test_a_caret_is_known_by_its_error_too():
    assert "^ is not a power" in verdict(DOUBLE, lambda x: x ^ 2)
    assert "^ is not a power" in verdict(DOUBLE, lambda x: [1.0 ^ 2])


def test_a_comma_in_a_number_is_explained():
    assert "A comma separates two numbers" in verdict(lesson01.two_points, (0, 4))


@pytest.mark.parametrize("factor", [1, 0.5])
def test_the_length_of_w_is_told_why_it_is_not_the_objective(factor):
    objective = EXERCISES["07.objective"]
    said = verdict(objective, lambda z: factor * np.linalg.norm(z[:-1]))
    assert "same minimiser" in said and "no gradient at w = 0" in said
