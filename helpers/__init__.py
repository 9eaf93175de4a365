"""What the lessons share. Solving needs no display: figures and sliders are imported apart."""

from helpers.certificate import ConvergenceError
from helpers.data import load_penguins, two_clouds
from helpers.exercises import check
from helpers.inputs import Array
from helpers.slsqp import solve_dual

__all__ = ["Array", "ConvergenceError", "check", "load_penguins", "solve_dual", "two_clouds"]
