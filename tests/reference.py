"""An independent solver: clarabel, on the primal."""

import numpy as np
import pytest
from scipy import sparse


def clarabel_line(X, y):
    """The hard-margin (w, b), or None if there is none."""
    clarabel = pytest.importorskip("clarabel")
    n, d = X.shape
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-11
    solution = clarabel.DefaultSolver(
        sparse.csc_matrix(np.diag([1.0] * d + [0.0])),
        np.zeros(d + 1),
        sparse.csc_matrix(-y[:, None] * np.column_stack([X, np.ones(n)])),
        -np.ones(n),
        [clarabel.NonnegativeConeT(n)],
        settings,
    ).solve()
    if "Infeasible" in str(solution.status):
        return None
    assert "Solved" in str(solution.status)
    return np.array(solution.x[:d]), solution.x[d]
