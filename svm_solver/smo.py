"""Sequential minimal optimisation, as in lesson 14: two multipliers at a time."""

from typing import NamedTuple

import numpy as np

from svm_solver.arrays import FLAT, Array
from svm_solver.kernel_space import KernelSpace
from svm_solver.problem import limits

ROUGH = 1e-2  # with violations this small, the active-set method has little to mend
FINE = 1e-9  # small enough to pass the proof unaided
MANY_FREE = 1000  # past this, more steps are cheaper than the active-set method
MAX_MOVES = 20  # for each point


class Progress(NamedTuple):
    """Where SMO stopped."""

    beta: Array
    r: Array
    violation: float


def smo(space: KernelSpace, y: Array, C: Array) -> Progress:
    """Climb from beta = 0 until the active-set method would do better."""
    lowest, highest = limits(y, C)
    beta = np.zeros(len(y))
    r = y.copy()
    # Added to r, these hide the points whose beta cannot rise, or cannot fall.
    cannot_rise = np.where(beta < highest, 0, -np.inf)
    cannot_fall = np.where(beta > lowest, 0, np.inf)
    diagonal = space.diagonal * (1 + FLAT) + np.finfo(float).tiny  # keeps eta above 0

    for _ in range(MAX_MOVES * len(y)):
        i = int((r + cannot_rise).argmax())
        slope = r[i] - r - cannot_fall
        violation = slope.max()
        if not violation > FINE:
            break
        if violation < ROUGH and np.sum(cannot_rise == cannot_fall) < MANY_FREE:
            break

        # eta = K_ii - 2 K_ij + K_jj, and a pair's peak is slope^2 / (2 eta) high.
        eta = diagonal - 2 * space.row(i) + diagonal[i]
        j = int((slope * np.abs(slope) / eta).argmax())

        room_above = highest[i] - beta[i]
        room_below = beta[j] - lowest[j]
        t = min(slope[j] / eta[j], room_above, room_below)
        beta[i] = highest[i] if t == room_above else beta[i] + t
        beta[j] = lowest[j] if t == room_below else beta[j] - t
        r -= t * (space.row(i) - space.row(j))
        for k in (i, j):
            cannot_rise[k] = 0 if beta[k] < highest[k] else -np.inf
            cannot_fall[k] = 0 if beta[k] > lowest[k] else np.inf
    return Progress(beta, r, violation)
