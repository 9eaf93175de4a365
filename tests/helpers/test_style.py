"""Importing changes no setting, and a course figure has the course's look."""

import subprocess
import sys

from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

IMPORTS = """
import matplotlib

matplotlib.use("agg")
before = dict(matplotlib.rcParams)
import helpers.playground, helpers.plots, helpers.study_plots, helpers.widgets
assert dict(matplotlib.rcParams) == before
"""

# Older releases of the inline backend bring settings of their own, as here.
AROUND_PYPLOT = """
%config InlineBackend.rc = {"font.size": 7}
from helpers.plots import new_figure

_, before = new_figure()
assert before.text(0, 0, "a").get_fontsize() == 13

import matplotlib.pyplot as plt

plt.close(plt.figure())
_, after = new_figure()
assert after.text(0, 0, "a").get_fontsize() == 13
"""


def test_importing_changes_no_setting():
    subprocess.run([sys.executable, "-c", IMPORTS], check=True)


def test_the_style_outlasts_a_notebooks_first_use_of_pyplot():
    notebook = new_notebook(cells=[new_code_cell(AROUND_PYPLOT)])
    NotebookClient(notebook, timeout=60).execute()


def test_solving_needs_no_display():
    displays = {"matplotlib", "IPython", "ipywidgets"}
    code = f"import helpers, sys; print({displays} & set(sys.modules))"
    assert (
        subprocess.check_output([sys.executable, "-c", code], text=True).strip()
        == "set()"
    )
