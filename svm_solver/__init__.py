"""A support vector machine solver whose answers are proved, on NumPy and SciPy alone.

`fit` is the way in. To follow the data through the package, start at fitting.py.
"""

from svm_solver.arrays import Array
from svm_solver.errors import ConvergenceError, NotSeparableError
from svm_solver.fitting import fit
from svm_solver.kernels import Kernel
from svm_solver.model import Model

__all__ = [
    "Array",
    "ConvergenceError",
    "Kernel",
    "Model",
    "NotSeparableError",
    "fit",
]
