"""Judge a candidate from the data alone, whichever solver it came from.

A feasible alpha gives a lower bound D on the best objective, and a feasible line gives
an upper bound P (lessons 09 and 11). If the two nearly meet, both are nearly optimal.
"""

from typing import NamedTuple

import numpy as np

from svm_solver.arrays import EQUAL, SUM_ERROR, Array
from svm_solver.problem import Problem, Solution, free_points
from svm_solver.scorers import Scorer
from svm_solver.spaces import Space

MAX_GAP = 1e-6  # the promise: (P - D) / P is no larger


class Proof(NamedTuple):
    """A feasible line and feasible multipliers, whose objectives nearly meet."""

    alpha: Array
    scorer: Scorer
    intercept: float  # a decision value is scorer(x) + intercept
    w_w: float
    D: float
    gap: float


def prove(problem: Problem, space: Space, solution: Solution) -> Proof | None:
    """The proof that this candidate is optimal to within MAX_GAP, or None."""
    y, C = problem.y, problem.C
    alpha = solution.beta * y
    if not is_feasible(alpha, y, C):
        return None
    scorer, scores, w_w, v_v = space.measure(solution)
    b = best_intercept(scores, y)

    # Take each y (w . x + b) at the lowest that rounding could have hidden.
    our_error = space.score_error(solution, free_points(solution.beta, C))
    values = y * (scores + b) - our_error - callers_error(scorer, b)

    # At the optimum, only points with alpha = C have slack. Another may fall short of
    # 1 by a whisker, which a large C would make dear: enlarge w and b instead.
    bound = alpha == C
    least = values.min(where=~bound, initial=1)  # at most 1, so we never shrink
    if not least > 0:
        return None
    scale = 1 / least
    xi = np.maximum(0, 1 - scale * values[bound])

    P = scale**2 * w_w / 2 + C[bound] @ xi
    D = alpha.sum() - v_v / 2
    gap = (P - D) / P
    if not -EQUAL < gap <= MAX_GAP:  # P >= D always, unless the arithmetic has failed
        return None
    return Proof(
        alpha=np.abs(alpha),  # turns -0 into 0
        scorer=scorer.scaled(scale),
        intercept=scale * b,
        w_w=scale**2 * w_w,
        D=D,
        gap=max(gap, 0.0),
    )


def is_feasible(alpha: Array, y: Array, C: Array) -> bool:
    """Whether 0 <= alpha_i <= C_i and, but for rounding, sum_i alpha_i y_i = 0."""
    within_limits = np.all(alpha >= 0) and np.all(alpha <= C)
    return bool(within_limits and abs(alpha @ y) <= EQUAL * alpha.sum())


def best_intercept(scores: Array, y: Array) -> float:
    """The b with the least total slack; the midpoint, if a whole interval has that.

    Args:
        scores: w . x for each point.
        y: The labels, -1 or +1.
    """
    # Lesson 11: sort the r_i. With k points labelled +1, b is just after the k-th.
    r = y - scores
    k = int(np.sum(y > 0))
    low, high = np.partition(r, [k - 1, k])[k - 1 : k + 1]
    return (low + high) / 2


def callers_error(scorer: Scorer, b: float) -> float:
    """Room for the rounding in a caller's own X @ w + b, as far as the gap allows."""
    size_of_terms = 1 + abs(b) + np.abs(scorer.offset_terms()).sum()
    return min(SUM_ERROR * size_of_terms, MAX_GAP / 10)
