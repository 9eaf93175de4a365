"""When the rounds may offer an answer to the proof, and when they have stalled."""

import numpy as np

from svm_solver.arrays import EQUAL, Array
from svm_solver.problem import Solution, free_points
from svm_solver.progress import rough_gap
from svm_solver.proof import MAX_GAP
from svm_solver.spaces import Space

FINE = 1e-7  # a violation, and a tenth of the promised gap
FINEST = 1e-12  # rounding in r itself allows no less
MANY_FREE = 400  # from here, the last digits are dear


def dual_objective(now: Solution, y: Array) -> float:
    """D at a solution whose w is given as its scores."""
    return np.dot(now.beta, y - now.w / 2)


def affordable_violation(
    space: Space, now: Solution, y: Array, C: Array, violation: float, smo_crawls: bool
) -> float:
    """A violation at which the gap will be small enough, as a rule."""
    free = free_points(now.beta, C)
    if len(free) > MANY_FREE:
        return violation_that_closes(rough_gap(space, now, y, C), violation, smo_crawls)
    # Each free point may be past its edge by the violation, and pays C for that.
    price = C[free].sum()
    if not 0 < price < np.inf:
        return FINE
    return np.clip(MAX_GAP * dual_objective(now, y) / price, FINEST, FINE)


def violation_that_closes(gap: float, violation: float, smo_crawls: bool) -> float:
    """The violation at half of the promised gap, were the two to shrink together."""
    closing = violation * MAX_GAP / 2 / max(gap, FINEST)
    # A tiny violation also makes the decision values right, if we can get one soon.
    return max(closing if smo_crawls else min(closing, 10 * FINE), FINEST)


class Record:
    """The best that the rounds have done, so as to notice when rounding stops them."""

    def __init__(self) -> None:
        self.highest_D = -np.inf
        self.least_violation = np.inf
        self.idle_rounds = 0

    def note(self, D: float, violation: float) -> None:
        """Count a round as idle unless it has broken a record."""
        # Near the top, D is too flat to show the progress that the violation shows.
        is_higher = D - self.highest_D > EQUAL * D
        is_closer = violation < 0.9 * self.least_violation
        self.idle_rounds = 0 if is_higher or is_closer else self.idle_rounds + 1
        self.highest_D = max(self.highest_D, D)
        if is_closer:
            self.least_violation = violation
