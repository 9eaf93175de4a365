"""What the package promises to those who read it."""

import re
from pathlib import Path

import numpy as np
import pytest

import svm_solver
from helpers import two_clouds
from svm_solver import Kernel, fit
from svm_solver.active_set import active_set
from svm_solver.head_start import kernel_start, linear_start
from svm_solver.kernel_matrix import CachedRows
from svm_solver.kernel_space import KernelSpace
from svm_solver.linear_space import LinearSpace
from svm_solver.problem import KernelSolution
from svm_solver.smo import smo

SOURCES = sorted(Path(svm_solver.__file__).parent.rglob("*.py"))


def test_the_solver_knows_nothing_of_the_course():
    for path in SOURCES:
        imported = re.findall(r"(?m)^\s*(?:from|import) (\w+)", path.read_text("utf-8"))
        assert not {"helpers", "svm_course", "checks", "matplotlib"} & set(imported)


def test_solvers_change_no_argument():
    X, y = two_clouds(spread=2)
    K, C, zeros = X @ X.T, np.ones(len(y)), np.zeros(len(y))
    for array in (X, y, K, C, zeros):
        array.flags.writeable = False
    best = fit(X, y, C=1).w
    for space in (LinearSpace(X), KernelSpace(CachedRows(X, Kernel("linear")))):
        start = space.solution_at(zeros)
        assert active_set(space, y, C, start).beta @ X == pytest.approx(best)
        space.solution_at(
            C
        )  # caches every row: a cached one is summed in another order
        first = active_set(space, y, C, start).beta
        assert first @ X == pytest.approx(best)
        assert np.array_equal(active_set(space, y, C, start).beta, first)
        assert not space.scores(start).any()
    start = KernelSolution(zeros, zeros)
    assert linear_start(X, y, C) @ X == pytest.approx(best, abs=1e-4)
    assert kernel_start(K, y, C, start).beta @ X == pytest.approx(best, abs=1e-4)
    assert smo(K, y, C, start, 1e-6, 10_000).beta @ X == pytest.approx(best, abs=1e-4)
    assert not zeros.any()  # BLAS would write even to a read-only array
