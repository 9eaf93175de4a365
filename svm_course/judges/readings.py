"""Other ways to read an answer that fails as it stands.

A convention costs nothing. A slip costs the first part in which it is made. Either
counts only if the judge accepts the answer once it is read in that way.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from helpers import Array

ROUNDING = 1e-3  # numbers may be rounded to three decimals
STOPPED_EARLY = 0.03  # the error that a solver's default tolerance can leave

Answer = dict[str, Any]


class Work(NamedTuple):
    """What one student handed in for a set."""

    student_id: str
    answers: Mapping[str, Answer]  # by part, each in its right form


# The new values of some of a judge's arguments, or {} if the reading does not apply.
Changes = Callable[[Answer, Work], Answer]
Near = Callable[[Answer, Work, float], Answer]  # the same, for errors of a given size


class Reading(NamedTuple):
    remark: str  # what the student did. It also identifies a slip from part to part.
    changes: Changes
    is_slip: bool = False


class Variant(NamedTuple):
    answer: Answer
    readings: tuple[Reading, ...] = ()

    @property
    def slip(self) -> str:
        """The remark of its slip, or ""."""
        return "".join(each.remark for each in self.readings if each.is_slip)


def slip(remark: str, changes: Changes) -> Reading:
    return Reading(remark, changes, is_slip=True)


def variants(
    answer: Answer, readings: Sequence[Reading], work: Work
) -> Iterator[Variant]:
    """The answer under each combination of readings that has at most one slip."""
    found = [Variant(answer)]
    for reading in readings:
        for before in found.copy():
            if reading.is_slip and before.slip:
                continue
            if changes := reading.changes(before.answer, work):
                after = Variant(before.answer | changes, (*before.readings, reading))
                found.append(after)
                yield after


def option(**options: Any) -> Changes:
    """Give these options to the judge."""
    return lambda answer, work: options


def each(change: Callable[[Any], Any], *names: str) -> Changes:
    """Apply a change to those of these names that the answer has."""
    return lambda answer, work: {n: change(answer[n]) for n in names if n in answer}


def witness_of(shape: tuple[int, ...], change: Callable[[Array], object]) -> Changes:
    """Apply a change to a witness that has this shape."""

    def changes(answer: Answer, work: Work) -> Answer:
        witness = answer["witness"]
        return {"witness": change(witness)} if np.shape(witness) == shape else {}

    return changes


def signed_multipliers(labels: Callable[[Answer, str], Array]) -> Reading:
    """`labels` gives y, from the answer and the student's ID."""

    def changes(answer: Answer, work: Work) -> Answer:
        name = "alphas" if "alphas" in answer else "alpha"
        if answer[name].min() >= 0:
            return {}
        return {name: answer[name] * labels(answer, work.student_id)}

    return Reading("Your multipliers are alpha times y, as in `dual_coef_`.", changes)


def nearest_solution(start: Array, movable: Array, A: Array, target: Array) -> Array:
    """The nearest solution of A x = target that changes only movable entries."""
    solution = start.copy()
    step, *_ = np.linalg.lstsq(A[:, movable], target - A @ start, rcond=1e-10)
    solution[movable] += step
    return solution


def if_near(answer: Answer, exact: Answer, error: float) -> Answer:
    """Those exact values from which the answer differs only by this error.

    The error is relative to the largest entry, if that entry is above 1.
    """

    def is_near(name: str) -> bool:
        size = max(1, np.abs(exact[name]).max())
        return bool(np.abs(answer[name] - exact[name]).max() <= error * size)

    return {name: exact[name] for name in exact if is_near(name)}


def near_to(exact: Callable[[Answer, str], Answer]) -> Near:
    """`exact` gives the exact values, from the answer and the student's ID."""

    def near(answer: Answer, work: Work, error: float) -> Answer:
        return if_near(answer, exact(answer, work.student_id), error)

    return near


def inexact(near: Near, most: float = STOPPED_EARLY) -> list[Reading]:
    """A small error is free. A larger one is a slip, since each set warns of it."""
    return [
        Reading(
            "Your numbers are slightly inexact, as after rounding.",
            lambda answer, work: near(answer, work, ROUNDING),
        ),
        slip(
            "Your numbers are near a right answer, but not near enough for a proof: "
            "you rounded too much, or a solver stopped early.",
            lambda answer, work: near(answer, work, most),
        ),
    ]


SAMPLE_DEVIATION = Reading(
    "Your standard deviation divides by n - 1 (`ddof=1`, the default in pandas).",
    option(ddof=1),
)
OPPOSITE_B = slip(
    "Your b has the opposite sign: the decision value is w . x + b.",
    each(np.negative, "b"),
)
OPPOSITE_LINE = slip(
    "Your w and b have the opposite sign: the class +1 is on the positive side.",
    each(np.negative, "w", "b"),
)
OPPOSITE_ALPHA = slip(
    "Your multipliers have the opposite sign: they must be at least 0.",
    each(np.negative, "alpha", "alphas"),
)
FROM_ONE = "You counted the points from 1, but indices count from 0."
