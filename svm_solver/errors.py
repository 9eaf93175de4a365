"""The two ways in which a well-formed problem can end without a model."""

from scipy.optimize import OptimizeResult

from svm_solver.arrays import Array


class NotSeparableError(Exception):
    """A hard margin is impossible, because the classes overlap.

    Attributes:
        point: The proof: a point that lies in the convex hulls of both classes.
    """

    def __init__(self, point: Array) -> None:
        super().__init__(point)
        self.point = point

    def __str__(self) -> str:
        return (
            "The classes overlap, so no hard margin exists. This error's .point lies "
            "in the convex hulls of both. Ask for a soft margin, such as C=1."
        )


class ConvergenceError(RuntimeError):
    """No answer could be proved. The message gives the cause, and a next step.

    Attributes:
        result: None from `fit`. A caller of SciPy's `minimize` may put its result here.
    """

    def __init__(self, message: str, result: OptimizeResult | None = None) -> None:
        super().__init__(message)
        self.result = result
