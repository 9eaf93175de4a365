"""What the lessons share. Figures and sliders are in `plots` and `widgets`."""

from helpers.csv_file import load_csv
from helpers.data import DATASETS, two_clouds, two_moons
from helpers.separable import separable_clouds
from helpers.settings import check_settings
from helpers.slsqp import solve_dual
from svm_solver import Array, ConvergenceError, Model, NotSeparableError
from svm_widgets.gap_line import fit
