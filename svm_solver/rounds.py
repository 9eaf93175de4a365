"""Solve a kernel problem a part at a time.

SMO moves two multipliers and holds the rest. A round does the same with a few hundred:
those that are free, and those that most want to move. Their part of K is small enough
to write down, and the other points need to hear of the change only once, at the end.

The sizes and tolerances here were found by trial. They decide how long a fit takes, and
the proof decides whether it is right. Throughout, w is given as its scores, K @ beta.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from svm_solver.arrays import Array
from svm_solver.kernel_space import KernelSpace
from svm_solver.part import Part, by_newton_steps, by_small_steps
from svm_solver.problem import Ray, Solution, free_points
from svm_solver.progress import report, rough_gap
from svm_solver.selection import NEWCOMERS, choose_part, slopes_at
from svm_solver.speedups.tables import Tables
from svm_solver.stopping import Record, affordable_violation, dual_objective

SETTLING = 0.3  # below this violation, few points will still become or stop being free
HOPELESS_ERROR = 1e-5  # no proof survives such an error in the scores
BURSTS = 8  # of SMO, in a round on a small part
PATIENCE = 5  # rounds in a row that improve neither D nor the violation, at most


def solve_in_rounds(
    space: KernelSpace, y: Array, C: Array, beta: Array, may_crawl: bool = True
) -> Iterator[Solution | Ray]:
    """Ever closer candidates, from a feasible beta. Stop asking once one is proved."""
    n = len(y)
    rng = np.random.default_rng(0)
    now = Solution(beta, space.w_of(beta))
    strictness = 1.0
    newcomers = NEWCOMERS
    smo_crawls = False
    record = Record()
    tables = Tables(space.K)

    while True:
        report(partial(rough_gap, space, now, y, C))
        slopes = slopes_at(now, y, C)
        violation = slopes.violation
        error = space.score_errors(now, np.flatnonzero(now.beta)).max(initial=0)
        free = free_points(now.beta, C)
        record.note(dual_objective(now, y), violation)
        patience = PATIENCE + len(free) // NEWCOMERS  # many may have to take turns
        if record.idle_rounds > patience or not error < HOPELESS_ERROR:
            yield now
            return
        affordable = affordable_violation(space, now, y, C, violation, smo_crawls)
        target = (affordable + 2 * error) / strictness
        if violation <= target:
            yield now
            strictness *= 100  # that was not close enough

        chosen = choose_part(slopes, free, newcomers, tables.largest, rng)
        part = Part(tables.of(chosen), y[chosen], C[chosen])
        worthwhile = tolerance(violation, len(chosen), len(free), n)
        tol = max(worthwhile, target / 2, part.table.resolution * violation)
        enough = max(tol, violation / 10)  # SMO crawls if it cannot get this far
        would_give_up = violation > SETTLING and not may_crawl
        bursts = bursts_allowed(len(chosen), smo_crawls, would_give_up)

        # With b taken out of r, its digits go to the differences, which alone matter.
        start = Solution(now.beta[chosen], now.w[chosen] + slopes.middle)
        rough = by_small_steps(part, start, tol, bursts)
        smo_crawls = part.violation(rough) > enough
        if smo_crawls and would_give_up:
            return  # there is far to go, and the caller knows a better way
        result = by_newton_steps(part, rough) if smo_crawls else rough
        del part  # its table may be large

        if isinstance(result, Ray):
            yield Ray(with_entries(np.zeros(n), chosen, result.beta))
            return
        beta = with_entries(now.beta, chosen, result.beta)
        now = Solution(beta, now.w + space.w_of(beta - now.beta))
        # The part was solved by its table. Do the true scores agree?
        in_truth = Solution(beta[chosen], now.w[chosen])
        if slopes_at(in_truth, y[chosen], C[chosen]).violation > 2 * enough:
            tables.blame_table_of(chosen)

        # If the newcomers became free, many more probably will.
        newly_free = len(free_points(beta, C)) - len(free)
        newcomers = max(NEWCOMERS, len(free) // 2 if smo_crawls else 4 * newly_free)


def tolerance(violation: float, size_of_part: int, n_free: int, n: int) -> float:
    """How well to solve a part. Digits are wasted while the other points may move."""
    if size_of_part == n:
        return 0.0
    if violation < SETTLING and size_of_part > n_free:
        return violation**2 / 100
    return violation / 5


def bursts_allowed(size_of_part: int, has_crawled: bool, would_give_up: bool) -> int:
    """How long SMO may try. The larger a part, the dearer the other way is."""
    if has_crawled:  # it probably will again
        return 1 + size_of_part // 600
    return BURSTS if would_give_up else BURSTS + size_of_part // 100


def with_entries(vector: Array, places: Array, entries: Array) -> Array:
    """A copy of the vector, with new entries in these places."""
    changed = vector.copy()
    changed[places] = entries
    return changed
