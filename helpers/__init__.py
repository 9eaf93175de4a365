"""What the lessons share. Solving needs no display: figures and sliders are imported apart."""

from helpers.certificate import ConvergenceError, NotSeparableError
from helpers.data import load_breast_cancer, load_penguins, two_clouds
from helpers.exercises import check
from helpers.inputs import Array
from helpers.model import Model, fit
from helpers.slsqp import solve_dual

__all__ = [
    "Array",
    "ConvergenceError",
    "Model",
    "NotSeparableError",
    "check",
    "fit",
    "load_breast_cancer",
    "load_penguins",
    "solve_dual",
    "two_clouds",
]
