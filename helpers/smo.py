"""Sequential minimal optimisation (lesson 14): a rough start for a kernel problem."""

import numpy as np

from helpers.active_set import STEPS_PER_POINT
from helpers.inputs import Array
from helpers.spaces import FLAT, KernelSpace

ROUGH = 1e-2  # with violations this small, the active-set method has little left to mend
FINE = 1e-9  # small enough to pass the certificate unaided
MANY_FREE = 1000  # past this, more SMO steps are cheaper than the active set's factorisations


def smo(space: KernelSpace, y: Array, C: float) -> tuple[Array, bool]:
    """A feasible beta, improved two entries at a time, and whether it needs no finishing."""
    beta, residual = np.zeros(len(y)), y.copy()
    low, high = np.minimum(0, C * y), np.maximum(0, C * y)
    # Added to the residuals, these hide the points whose beta cannot rise, or cannot fall.
    no_rise, no_fall = np.where(y > 0, 0, -np.inf), np.where(y > 0, np.inf, 0)
    lengths = space.diagonal * (1 + FLAT) + np.finfo(float).tiny  # keeps each curvature above 0
    for _ in range(STEPS_PER_POINT * len(y)):
        i = int((residual + no_rise).argmax())
        slope = residual[i] - residual - no_fall
        worst = slope.max()
        if not worst > FINE or (worst < ROUGH and np.sum(no_rise == no_fall) < MANY_FREE):
            break
        curvature = lengths - 2 * space.row(i) + lengths[i]
        j = int((slope * np.abs(slope) / curvature).argmax())  # the partner that gains most
        step = min(slope[j] / curvature[j], high[i] - beta[i], beta[j] - low[j])
        beta[i] = high[i] if step == high[i] - beta[i] else beta[i] + step
        beta[j] = low[j] if step == beta[j] - low[j] else beta[j] - step
        residual -= step * (space.row(i) - space.row(j))
        for k in (i, j):
            no_rise[k] = 0 if beta[k] < high[k] else -np.inf
            no_fall[k] = 0 if beta[k] > low[k] else np.inf
    if np.isinf(C) and worst > ROUGH:  # still climbing: the active set is quicker from zero
        beta[:] = 0
    return beta, not worst > FINE
