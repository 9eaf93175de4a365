"""`fit`: from the caller's data to a problem, to a proved answer, to a model."""

import numpy as np
from numpy.typing import ArrayLike

from svm_solver.inputs import as_points, as_signs
from svm_solver.model import Model
from svm_solver.options import ceilings, choose_kernel
from svm_solver.problem import Problem
from svm_solver.route import solve


@np.errstate(all="ignore")  # an overflow leaves a NaN, which no proof passes
def fit(
    X: ArrayLike,
    y: ArrayLike,
    C: float = np.inf,
    kernel: str = "linear",
    gamma: float | str = "scale",
    degree: int = 3,
    coef0: float = 0.0,
) -> Model:
    """Train a support vector machine, and prove the answer.

    The options mean what they mean in scikit-learn's SVC, but the default here is a
    linear hard margin. No argument is changed, and no feature is standardised.

    Args:
        X: One row of numbers for each point. A flat list is one feature.
        y: A label for each point. Any two labels will do.
        C: The price of slack, above 0. Infinity is a hard margin.
        kernel: "linear" for a . b, "rbf" for exp(-gamma |a - b|^2), or "poly" for
            (gamma a . b + coef0) ** degree.
        gamma: The kernel's scale: a number above 0, "scale" for
            1 / (d * variance of X), or "auto" for 1 / d, with d features.
        degree: The power of "poly": 1, 2, 3 and so on.
        coef0: The constant of "poly": 0 or more.

    Returns:
        A Model whose relative duality gap on X and y is at most 1e-6.

    Raises:
        ValueError: The data or an option cannot be used.
        NotSeparableError: The margin is hard, and the classes overlap.
        ConvergenceError: No answer could be proved in double precision.
    """
    points = as_points(X)
    n, d = points.shape
    ceiling = ceilings(C, n)
    chosen_kernel = choose_kernel(points, kernel, gamma, degree, coef0)
    classes, signs = as_signs(y, n)
    proof = solve(Problem(points, signs, ceiling, chosen_kernel))
    return Model(proof, classes, d, columns=getattr(X, "columns", []))
