"""What the lessons share. Solving needs no display: figures and sliders are imported apart."""

from helpers.certificate import ConvergenceError, NotSeparableError
from helpers.csv_file import load_csv
from helpers.data import DATASETS, two_clouds, two_moons
from helpers.inputs import Array
from helpers.model import Model, fit
from helpers.slsqp import solve_dual
