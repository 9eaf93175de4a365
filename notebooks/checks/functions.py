"""Judge a function by its results on an exercise's cases."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from checks.calling import LearnerError, call
from checks.display import assignments, without_noise, written
from checks.exercise import Exercise
from checks.forms import Unanswered, WrongForm, described, indices, numbers, same_shape
from helpers import Array

Result = dict[str, Array]  # most have one part, which is called WHOLE
WHOLE = "the result"


def parameters(function: Callable) -> list[str]:
    return list(inspect.signature(function).parameters)


def named_inputs(exercise: Exercise, case: tuple) -> dict[str, Any]:
    names = parameters(exercise.right)
    if len(case) > len(names):
        names += parameters(exercise.read)[1:]
    return dict(zip(names, case))


def argument_count(exercise: Exercise, case: tuple) -> int:
    """How many of a case's values are for the function. The rest are for `read`."""
    accepted = inspect.getfullargspec(exercise.right)
    return len(case) if accepted.varargs else min(len(case), len(accepted.args))


def result_of(exercise: Exercise, function: Callable, case: tuple) -> Result:
    count = argument_count(exercise, case)
    returned = call(function, *case[:count])
    if returned is None:
        raise WrongForm("the result is None. Is a return missing?")
    read = exercise.read(returned, *case[count:])
    parts = read if isinstance(read, dict) else {WHOLE: read}
    return {name: numbers(part) for name, part in parts.items()}


def close(given: Array, right: Array, tolerance: float) -> bool:
    """Whether two arrays hold the same numbers, whatever their shapes."""
    if given.size != right.size:
        return False
    a = given.astype(float).ravel()
    b = right.astype(float).ravel()
    scale = np.max(np.abs(b[np.isfinite(b)]), initial=1)
    return np.allclose(a, b, rtol=tolerance, atol=1e-7 * scale, equal_nan=True)


def same(given: Result, right: Result, tolerance: float) -> bool:
    return all(
        same_shape(given[name], part) and close(given[name], part, tolerance)
        for name, part in right.items()
    )


def behaves_like(exercise: Exercise, given: list[Result], mistake: Callable) -> bool:
    """Whether the learner's results are the mistake's, on every case."""
    return all(
        same(result, result_of(exercise, mistake, case), exercise.tolerance)
        for result, case in zip(given, exercise.cases)
    )


def common_factor(given: list[Result], right: list[Result]) -> float | None:
    """The number by which every result is too large, if there is such a number."""
    pairs = [(a[name], b[name]) for a, b in zip(given, right) for name in b]
    if not all(same_shape(a, b) and b.dtype != bool for a, b in pairs):
        return None
    theirs = np.concatenate([a.ravel() for a, _ in pairs]).astype(float)
    ours = np.concatenate([b.ravel() for _, b in pairs]).astype(float)
    factor = theirs @ ours / (ours @ ours)
    is_common = np.isfinite(factor) and close(theirs, factor * ours, 1e-6)
    return factor if is_common and abs(factor) > 1e-9 else None


def shape_advice(exercise: Exercise, given: Result, right: Result) -> str | None:
    if exercise.read is indices:  # too many indices is a wrong choice, not shape
        return None
    for name, part in right.items():
        if not same_shape(given[name], part):
            return f"{name} should be {described(part)}, not {described(given[name])}."
    return None


def headline(given: list[Result], right: list[Result]) -> str:
    factor = common_factor(given, right)
    if factor is None:
        return "here is a case that comes out wrong."
    if np.isclose(factor, -1):
        return "the size is right, but the sign is flipped."
    return f"every result is {factor:.6g} times what it should be."


def input_lines(exercise: Exercise, case: tuple) -> list[str]:
    return ["The input was:", *assignments(named_inputs(exercise, case))]


def result_lines(title: str, result: Result) -> list[str]:
    parts = {name: without_noise(part) for name, part in result.items()}
    if WHOLE in parts:
        return [f"{title} {written(parts[WHOLE])}"]
    return [title, *assignments(parts)]


def refuse_what_cannot_be_called(exercise: Exercise, answer: Any) -> None:
    if answer is ...:
        raise Unanswered
    if not callable(answer):
        raise WrongForm(
            "give `check` the function itself: its name, with no brackets after it."
        )
    count = argument_count(exercise, exercise.cases[0])
    try:
        inspect.signature(answer).bind(*range(count))
    except TypeError:
        wanted = ", ".join(parameters(exercise.right))
        raise WrongForm(f"the function should take ({wanted}).") from None
    except ValueError:  # a built-in function need not have a signature
        pass


def judge_function(exercise: Exercise, answer: Any) -> str | None:
    """What is wrong with the function, or None."""
    refuse_what_cannot_be_called(exercise, answer)
    given: list[Result] = []
    for case in exercise.cases:
        try:
            given.append(result_of(exercise, answer, case))
        except LearnerError as error:
            return "\n".join([str(error), *input_lines(exercise, case)])
        except WrongForm as error:
            if not given:
                raise
            # Earlier cases had the right form, so it matters which this one is.
            return "\n".join([str(error), *input_lines(exercise, case)])
    try:
        return compared(exercise, given)
    except (LearnerError, WrongForm) as error:  # raised by our answers, not theirs
        raise RuntimeError("one of its own answers cannot be run") from error


def compared(exercise: Exercise, given: list[Result]) -> str | None:
    right = [result_of(exercise, exercise.right, case) for case in exercise.cases]
    failures = [
        (case, theirs, ours)
        for case, theirs, ours in zip(exercise.cases, given, right)
        if not same(theirs, ours, exercise.tolerance)
    ]
    if not failures:
        return None
    for advice, mistake in exercise.mistakes.items():
        if behaves_like(exercise, given, mistake):
            return advice
    case, theirs, ours = failures[0]
    lines = [
        shape_advice(exercise, theirs, ours) or headline(given, right),
        *input_lines(exercise, case),
        *result_lines("Your result:", theirs),
        *result_lines("The right one:", ours),
    ]
    return "\n".join(lines)
