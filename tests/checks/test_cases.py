"""For every exercise, present and future: no wrong answer passes by luck."""

import ast
from copy import deepcopy
from dataclasses import replace
from itertools import chain

import numpy as np
import pytest
from checks import lesson06, lesson07, lesson10
from checks.functions import named_inputs, parameters, result_of
from checks.judge import verdict

from helpers import DATASETS, fit, load_csv
from tests.support.answers import (
    EXERCISES,
    IN_CODE,
    TASKS,
    TYPED,
    answer_from,
    said_to_code,
)

# These are set in the plane, or have no arrays among their arguments.
FIXED_WIDTH = {"02.at_most", "02.best_height", "12.features"}


def solution_of(name):
    return answer_from(name, TASKS[name].solution)


def is_refused(said):
    return said.startswith("Not yet:")


@pytest.mark.parametrize("name", IN_CODE)
def test_the_cases_differ_in_answer_labels_order_and_size(name):
    exercise = EXERCISES[name]
    results = [result_of(exercise, exercise.right, case) for case in exercise.cases]
    yes_or_no = all(part.dtype == bool for part in results[0].values())
    assert len(exercise.cases) >= 4
    assert len(set(map(repr, results))) >= (2 if yes_or_no else 4)

    inputs = [named_inputs(exercise, case) for case in exercise.cases]
    for parameter, first in inputs[0].items():
        values = [case[parameter] for case in inputs]
        assert len(set(map(repr, values))) > 1, parameter
        if np.ndim(first) > 0 and name not in FIXED_WIDTH:
            assert len({value.shape[-1] for value in values}) >= 3, parameter
        if parameter == "y":
            assert {y[0] for y in values} == {y[-1] for y in values} == {-1, 1}
            assert any(np.count_nonzero(np.diff(y)) > 1 for y in values)
            assert any(y.sum() != 0 for y in values)


@pytest.mark.parametrize("name", IN_CODE)
def test_messages_name_the_parameters_as_the_lesson_does(name):
    assert parameters(EXERCISES[name].right) == parameters(solution_of(name))


@pytest.mark.parametrize("name", IN_CODE)
def test_no_constant_passes(name):
    exercise = EXERCISES[name]
    count = len(parameters(exercise.right))
    for case in exercise.cases[:6]:
        constant = exercise.right(*case[:count])
        assert is_refused(verdict(exercise, lambda *_, result=constant: result))


@pytest.mark.parametrize("name", IN_CODE)
def test_no_argument_can_be_ignored(name):
    exercise = EXERCISES[name]
    solution = solution_of(name)
    for position, parameter in enumerate(parameters(solution)):

        def ignoring(*arguments, position=position):
            # The first case's values, in whatever shape this case needs.
            first = exercise.cases[0][position]
            shape = np.shape(arguments[position])
            arguments = list(arguments)
            arguments[position] = np.resize(first, shape) if shape else first
            return solution(*arguments)

        assert is_refused(verdict(exercise, ignoring)), parameter


OPERATORS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr,
}
COMPARISONS = {ast.Gt: ast.Lt, ast.Lt: ast.Gt, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq}
METHODS = {"min": "max", "max": "mean", "sum": "max", "mean": "sum", "argmax": "argmin"}


def variants(node):
    """Small changes to one node of a syntax tree."""
    match node:
        case ast.BinOp(left, operator, right):
            yield left
            yield right
            if type(operator) in OPERATORS:
                yield ast.BinOp(left, OPERATORS[type(operator)](), right)
        case ast.UnaryOp(ast.USub(), operand):
            yield operand
        case ast.Compare(left, [operator], right) if type(operator) in COMPARISONS:
            yield ast.Compare(left, [COMPARISONS[type(operator)]()], right)
        case ast.Constant(int(value) | float(value)):
            yield ast.Constant(value + 1)
        case ast.Subscript(value, _):
            yield value
        case ast.Attribute(value, method) if method in METHODS:
            yield ast.Attribute(value, METHODS[method])


class Swap(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old = old
        self.new = new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutants(code):
    """Each version of the code with one small change, and that change in words."""
    tree = ast.parse(code)
    bodies = [part for node in tree.body for part in getattr(node, "body", [])]
    for node in chain.from_iterable(map(ast.walk, bodies)):
        for variant in variants(node):
            copy, old, new = deepcopy((tree, node, variant))
            change = f"{ast.unparse(old)} -> {ast.unparse(new)}"
            yield change, ast.unparse(Swap(old, new).visit(copy))


# Changes that leave a solution right.
BY_A_LABEL = "alpha * y -> alpha / y"
HARMLESS = {
    # The mirror image of the hill is as high, and an unused unknown changes nothing.
    "02.best_height": {"p[0] - 4 -> p[0] + 4", "p[1] - 1.5 -> p[1] + 1.5", "2 -> 3"},
    "08.separable": {"-A -> A"},  # the same line, facing the other way
    "10.leave_one_out": {"model.predict(X[[i]])[0] -> model.predict(X[[i]])"},
}


@pytest.mark.parametrize("name", IN_CODE)
def test_a_mutated_solution_fails(name):
    survivors = {
        change
        for change, code in mutants(TASKS[name].solution)
        if not is_refused(said_to_code(name, code))
    }
    assert survivors - {BY_A_LABEL} == HARMLESS.get(name, set())


@pytest.mark.parametrize("name", EXERCISES)
def test_each_known_mistake_earns_its_own_advice(name):
    exercise = EXERCISES[name]
    for advice, mistake in exercise.mistakes.items():
        said = verdict(exercise, mistake)
        assert said.startswith(f"Not yet: {advice}")


@pytest.mark.parametrize("name", IN_CODE)
def test_a_mistake_is_not_blamed_on_the_number_of_features(name):
    exercise = EXERCISES[name]
    unknowing = replace(exercise, mistakes={})
    for advice, mistake in exercise.mistakes.items():
        is_blamed = "in the plane" in verdict(unknowing, mistake)
        assert is_blamed == ("in the plane" in advice), advice


@pytest.mark.parametrize("name", IN_CODE)
def test_a_mistake_is_named_only_if_it_is_made_on_every_case(name):
    exercise = EXERCISES[name]
    count = len(parameters(exercise.right))
    for advice, mistake in exercise.mistakes.items():
        alone = replace(exercise, mistakes={advice: mistake})
        wrong_on = [
            case
            for case in exercise.cases
            if verdict(replace(alone, cases=[case]), mistake) != "Correct."
        ]
        spared = repr(wrong_on[-1][:count])

        def mostly(*arguments, mistake=mistake, spared=spared):
            is_spared = repr(arguments) == spared
            return (exercise.right if is_spared else mistake)(*arguments)

        assert verdict(alone, mostly) != f"Not yet: {advice}"


@pytest.mark.parametrize("name", IN_CODE)
def test_nan_has_many_causes_so_is_not_blamed_on_one(name):
    exercise = EXERCISES[name]
    for advice, mistake in exercise.mistakes.items():
        with np.errstate(all="ignore"):
            results = [result_of(exercise, mistake, case) for case in exercise.cases]
        if any(np.isnan(part).any() for result in results for part in result.values()):
            assert "is nan" in advice


def to_figures(values, figures):
    return [float(f"{value:.{figures}g}") for value in np.ravel(values)]


@pytest.mark.parametrize("name", TYPED)
def test_the_rule_for_typed_numbers(name):
    exercise = EXERCISES[name]
    right = np.ravel(exercise.right).astype(float)
    for figures in range(1, 18):
        rounded = to_figures(right, figures)
        said = verdict(exercise, rounded)
        if figures >= 3 or rounded == to_figures(right, 3):
            assert said == "Correct.", rounded
        else:
            assert is_refused(said) and "close, give more figures" in said, rounded

    for figures in range(3, 7):
        unit = 10 ** (np.floor(np.log10(abs(right[0]))) + 1 - figures)
        for slip in (-unit, unit):
            wrong = to_figures(right, figures)
            wrong[0] += slip
            is_a_rounding = any(
                np.allclose(wrong, to_figures(right, fewer), rtol=1e-12)
                for fewer in range(3, figures)
            )
            assert is_a_rounding or is_refused(verdict(exercise, wrong)), wrong


def test_the_penguins_margins_are_those_that_fit_finds():
    models = []
    for length in ["bill_length_mm", "flipper_length_mm"]:
        columns = [length, "bill_depth_mm"]
        path = DATASETS / "penguins.csv"
        models.append(fit(*load_csv(path, "species", columns, ["Adelie", "Gentoo"])))
    bill, flipper = models
    assert bill.margin == pytest.approx(lesson06.bill_margin.right, rel=1e-8)
    assert "flipper" in verdict(lesson06.bill_margin, flipper.margin)


def test_the_cases_keep_the_promises_of_their_exercises():
    for w, alpha, X, y in lesson07.margin_range.cases:
        scores = X @ w
        assert scores[y > 0].min() - scores[y < 0].max() >= 2
        assert alpha.min() >= 0 and abs(alpha @ y) < 1e-12
        low, high = lesson07.margin_range.right(w, alpha, X, y)
        assert low < fit(X, y).margin < high
    for X, y in lesson10.leave_one_out.cases:
        for i in range(len(y)):
            model = fit(np.delete(X, i, axis=0), np.delete(y, i))
            assert abs(X[i] @ model.w + model.b) > 0.01
