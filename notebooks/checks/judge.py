"""Judge an answer to an exercise."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers import Array


@dataclass
class Exercise:
    """A right answer, and some wrong ones, each under the advice that it earns."""

    right: Any
    mistakes: dict[str, Any]
    # If the answer is a function, the arguments to try it on.
    cases: Sequence[tuple] = ()
    read: Callable[[Any], Any] = lambda result: result  # turns a result into numbers

    def results(self, answer: Any) -> list[Any]:
        return (
            [answer(*deepcopy(case)) for case in self.cases] if self.cases else [answer]
        )

    def numbers(self, results: list[Any]) -> list[Array]:
        arrays = [np.asarray(self.read(result), dtype=float) for result in results]
        return [a.reshape(()) if a.size == 1 else a for a in arrays]

    def matches(self, given: list[Array], answer: Any) -> bool:
        typed_decimal = not self.cases and not isinstance(self.right, int)
        # A typed decimal may be rounded to three figures.
        tolerance = 5e-3 if typed_decimal else 1e-4
        return all(
            a.shape == b.shape
            and np.allclose(a, b, tolerance, atol=1e-7 * np.abs(b).max())
            for a, b in zip(given, self.numbers(self.results(answer)))
        )


def verdict(exercise: Exercise, answer: Any) -> str:
    """What to tell a learner who gives this answer."""
    try:
        results = exercise.results(answer)
        if any(result is ... for result in results):
            return "Not answered yet: replace the ... and run the cell again."
        if any(result is None for result in results):
            return "Not yet: the result is None. Is a return missing?"
        given = exercise.numbers(results)
    except Exception as error:  # a learner's slip must not stop Run All
        return f"Not yet: trying your answer raised {type(error).__name__}: {error}"
    if exercise.matches(given, exercise.right):
        return "Correct."
    for advice, mistake in exercise.mistakes.items():
        if exercise.matches(given, mistake):
            return f"Not yet: {advice}"
    if exercise.matches([-numbers for numbers in given], exercise.right):
        return "Not yet: the size is right, but the sign is flipped."
    shape = exercise.numbers(exercise.results(exercise.right))[0].shape
    if given[0].shape != shape:
        wanted = (
            f"have shape {shape}, not {given[0].shape}" if shape else "be one number"
        )
        return f"Not yet: the result should {wanted}."
    return "Not yet, and it is not a mistake that the check knows. Try the hint."


def check(exercise: Exercise, answer: Any) -> None:
    """Print the verdict on an answer."""
    print(verdict(exercise, answer))
