"""Choose the points that a round may move: lesson 14's choice of a pair, writ large."""

from typing import NamedTuple

import numpy as np

from svm_solver.arrays import Array
from svm_solver.problem import Solution, limits

NEWCOMERS = 250  # the usual number of points in a part, besides the free ones
LARGEST_PART = 5000  # its table takes 200 MB
UNDERSTUDIES = 100  # points that do not violate yet, but are the nearest to doing so
FAR_OFF = 1.0  # a violation that shows the line to be still a rough guess


class Slopes(NamedTuple):
    """How fast D would rise with each beta's move. Minus infinity if it cannot move."""

    if_rising: Array  # r_i
    if_falling: Array  # -r_i

    @property
    def violation(self) -> float:
        """r_i - r_j for the steepest pair, as in lesson 14."""
        return self.if_rising.max() + self.if_falling.max()


def slopes_at(now: Solution, y: Array, C: Array) -> Slopes:
    """The slopes at a solution whose w is given as its scores."""
    lowest, highest = limits(y, C)
    r = y - now.w
    return Slopes(
        if_rising=np.where(now.beta < highest, r, -np.inf),
        if_falling=np.where(now.beta > lowest, -r, -np.inf),
    )


def choose_part(
    slopes: Slopes, free: Array, newcomers: int, rng: np.random.Generator
) -> Array:
    """The indices of the free points, and of at most `newcomers` others."""
    n = len(slopes.if_rising)
    if len(free) > 0:
        b = slopes.if_rising[free].mean()
    else:
        b = (slopes.if_rising.max() - slopes.if_falling.max()) / 2
    # Measured against b, a slope above 0 marks a violator.
    urge_to_rise = slopes.if_rising - b
    urge_to_fall = slopes.if_falling + b
    is_violator = np.maximum(urge_to_rise, urge_to_fall) > 0
    is_violator[free] = False

    newcomers = min(newcomers, int(is_violator.sum()) + UNDERSTUDIES)
    size = min(len(free) + newcomers, LARGEST_PART)
    free_ones_fit = len(free) + UNDERSTUDIES <= LARGEST_PART
    if not free_ones_fit:  # they must take turns, and shorter turns are then quicker
        size = LARGEST_PART // 2
    if n <= max(size, NEWCOMERS):
        return np.arange(n)

    # A beta can rise only if another falls, so the two queues are served in turn.
    place = np.minimum(places(urge_to_rise, size), places(urge_to_fall, size))
    if slopes.violation > FAR_OFF:
        # The worst violators are all alike, and would pull the line too far their way.
        place[rng.integers(n, size=min(newcomers, size) // 2)] = 0
    if free_ones_fit:
        place[free] = -1
    place[[urge_to_rise.argmax(), urge_to_fall.argmax()]] = -1
    return np.sort(np.argpartition(place, size)[:size])


def places(urge: Array, length: int) -> Array:
    """Each point's place in a queue of this length, the greatest urge first."""
    queue = np.argpartition(-urge, length)[:length]
    queue = queue[np.argsort(-urge[queue])]
    place = np.full(len(urge), np.inf)
    place[queue] = np.arange(length)
    place[urge <= 0] += length / 4  # any violator matters more than an understudy
    place[np.isinf(urge)] = np.inf
    return place
