"""A kernel that the caller wrote, and the tests that it must pass (lesson 12).

Weak duality rests on K being a dot product. If it is not, a gap of 0 proves nothing.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigvalsh
from scipy.linalg.lapack import dpotrf

from svm_solver.arrays import Array
from svm_solver.kernels import KernelFunction
from svm_solver.points import Points, dense
from svm_solver.scorers import blocks

MAX_TESTED = 2000  # points at a time; the test's cost grows as their number cubed
NOISE = 1e-10  # of the largest value: what rounding in the caller's formula may explain


@dataclass(frozen=True)
class OwnKernel:
    """The caller's function, with each of its results checked."""

    function: KernelFunction

    def __call__(self, A: Points, B: Points) -> Array:
        try:
            result = self.function(A.copy(), B.copy())  # so that it cannot spoil ours
        except Exception as error:
            error.add_note(
                f"kernel {self.name} was given two tables with one row a point, of "
                f"the shapes {A.shape} and {B.shape}. It must handle all pairs at once."
            )
            raise
        table = np.array(dense(result))
        wanted = (A.shape[0], B.shape[0])
        if table.shape != wanted:
            raise ValueError(
                f"kernel {self.name} must return a table with a row for each point of "
                f"A and a column for each point of B. That has the shape {wanted}, "
                f"but its result has the shape {table.shape}."
            )
        if table.dtype.kind not in "biuf" or not np.isfinite(table).all():
            raise ValueError(
                f"kernel {self.name} returned a value that is not a finite real "
                "number. Look for a division by zero, or the root of a negative number."
            )
        if table.dtype.kind == "f" and table.dtype.itemsize < 8:
            raise ValueError(
                f"kernel {self.name} returned {table.dtype}, which has too few digits "
                "for a proof. Compute it in float64 throughout."
            )
        return table.astype(float, copy=False)

    @property
    def name(self) -> str:
        """What to call the function in a message."""
        return repr(getattr(self.function, "__name__", "function"))

    def refuse_if_invalid(self, X: Points) -> None:
        """Test K on all the points X; if they are many, in groups drawn by lot."""
        n = X.shape[0]
        self(X[:1], X[:2])  # a square table could not show rows and columns swapped
        shuffled = np.random.default_rng(0).permutation(n)
        for group in np.array_split(shuffled, math.ceil(n / MAX_TESTED)):
            tested = X[group]
            pieces = blocks(len(group), row_length=len(group))
            self.refuse_matrix(np.vstack([self(tested[k], tested) for k in pieces]))

    def refuse_matrix(self, K: Array) -> None:
        """Raise unless K is symmetric and positive semidefinite."""
        noise = NOISE * np.abs(K).max()

        asymmetry = np.abs(K - K.T).max()
        if asymmetry > noise:
            raise ValueError(
                f"kernel {self.name} is not symmetric: on these points, K(a, b) and "
                f"K(b, a) differ by up to {asymmetry:.3g}. So it is not a dot product, "
                "and a gap would prove nothing."
            )
        # Cholesky's factorisation succeeds just when every eigenvalue is above 0.
        _, failure = dpotrf(K + noise * np.eye(len(K)))
        if failure and K.any():
            least = eigvalsh(K, subset_by_index=[0, 0])[0]
            raise ValueError(
                f"kernel {self.name} is not positive semidefinite: on these points, "
                f"its matrix has the eigenvalue {least:.3g}. So it is not a dot "
                "product, and a gap would prove nothing. Sums and products of valid "
                "kernels are valid."
            )
