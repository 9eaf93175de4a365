"""Exercises of 02_minimize_interface."""

from collections.abc import Callable
from itertools import product

import numpy as np

from checks.constraint import allows
from checks.exercise import Exercise

bounded_value = Exercise(
    -2.75,
    {
        "that is the height. SciPy reports the flipped function "
        "that it minimised.": 2.75,
        "that is the value at the summit, which the bound rules out.": -5,
        "that is the height of the summit, which the bound rules out.": 5,
        "that is the value at (1, 0). Nothing stops p1 from moving.": -1.625,
        "that is the value at (1, 1). The bound is on p0 alone.": -2.625,
        "that is how far the best position lies below the summit. "
        "The summit's height, 5, is missing.": 2.25,
        "that is the change in height from the summit. The summit's height, 5, "
        "is missing, and SciPy reports the flipped function.": -2.25,
        "that is the value at the best point on the fence, with no bound. "
        "Take the fence away, and keep the bound.": -3.875,
        "that is the position, result.x. What is result.fun?": [1, 1.5],
    },
)


def constraint_of(room: Callable) -> Callable:
    return lambda limit: {"type": "ineq", "fun": lambda p: room(limit, *p)}


def room_left(limit: float, p0: float, p1: float) -> float:
    return limit - p0 - 2 * p1


def either_side(room: Callable, offsets: list[float]) -> list[tuple]:
    """Limits, each with a point that is offset from the line where `room` is zero."""
    cases = []
    for offset, limit, p1 in product(offsets, [1.5, -2.0, 7.0], [2, -3]):
        fall = room(limit, 0, p1) - room(limit, 1, p1)  # for each unit of p0
        p0 = room(limit, 0, p1) / fall
        cases.append((limit, np.array([p0 + offset, p1])))
    return cases


WRONG_ROOMS: dict[str, Callable] = {
    'the sign is flipped: "ineq" means that fun(p) is at least 0.': (
        lambda limit, p0, p1: p0 + 2 * p1 - limit
    ),
    "that says p0 - 2 p1 <= limit. Subtract both terms.": (
        lambda limit, p0, p1: limit - p0 + 2 * p1
    ),
    "that says p0 + p1 <= limit. The 2 is missing.": (
        lambda limit, p0, p1: limit - p0 - p1
    ),
    "that says 2 p0 + p1 <= limit. The 2 belongs to p1.": (
        lambda limit, p0, p1: limit - 2 * p0 - p1
    ),
    "that says p0 + 2 p1 <= -limit.": lambda limit, p0, p1: -limit - p0 - 2 * p1,
}
# Points close to each wrong line too, or another line could be taken for that one.
PROBES = either_side(room_left, [1, -1, 30, -30])
for room in [room_left, *WRONG_ROOMS.values()]:
    PROBES += either_side(room, [1e-4, -1e-4])

at_most = Exercise(
    constraint_of(room_left),
    {advice: constraint_of(room) for advice, room in WRONG_ROOMS.items()},
    PROBES,
    allows,
)


def highest_on_fence(radius: float) -> float:
    turn = np.linspace(0, np.pi / 2, 10_000)
    p0 = radius * np.cos(turn)
    p1 = radius * np.sin(turn)
    return np.max(5 - (p0 - 4) ** 2 / 4 - (p1 - 1.5) ** 2 / 2)


def holds_summit(radius: float) -> bool:
    return radius > np.hypot(4, 1.5)


def highest_in_field(radius: float) -> float:
    return 5 if holds_summit(radius) else highest_on_fence(radius)


def highest_outside(radius: float) -> float:
    return highest_on_fence(radius) if holds_summit(radius) else 5


best_height = Exercise(
    highest_in_field,
    {
        "that stays on the fence even when the summit is inside the field.": (
            highest_on_fence
        ),
        "the search reached the summit, outside the field, "
        "and its value is negative.": lambda radius: -highest_outside(radius),
        "that is the greatest height outside the field. "
        "Which side of the fence does the constraint allow?": highest_outside,
        "the position is right, but .fun is minus the height.": (
            lambda radius: -highest_in_field(radius)
        ),
        "that is the size of the height, but in a tiny field the height is negative. "
        "Flip the sign, rather than drop it.": (
            lambda radius: abs(highest_in_field(radius))
        ),
        "that is for a field whose radius is the square root of the one given.": (
            lambda radius: highest_in_field(radius**0.5)
        ),
        "that is the height of the summit, even when it is outside the field.": (
            lambda radius: 5
        ),
    },
    [(2.0,), (3.0,), (5.0,), (0.5,), (3.7,), (0.02,)],
    tolerance=2e-3,  # SLSQP may overstep the tiny fence, where the height is near 0
)
