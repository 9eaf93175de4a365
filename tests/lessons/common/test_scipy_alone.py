"""Lessons 00 to 20 need neither scikit-learn nor pandas: that is their point."""

import re
import subprocess
import sys

import nbformat
import pytest

from svm_course.layout import NOTEBOOKS, notebooks

EARLY = [path for path in notebooks() if not path.name.startswith(("21", "22"))]
IMPORT = re.compile(r"(?m)^ *(?:from ([\w.]+) import|import ([\w.]+))")


def modules_of(path):
    cells = nbformat.read(path, 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    checks = re.findall(r"from checks import .*(lesson\d\d)", code)
    return {a or b for a, b in IMPORT.findall(code)} | {f"checks.{x}" for x in checks}


@pytest.mark.parametrize("extra", [[], ["svm_solver.estimator"]])
def test_all_that_they_import_loads_without_either(extra):
    modules = sorted(set().union(*map(modules_of, EARLY)))
    assert "helpers.playground" in modules and "checks.lesson20" in modules
    code = "import sys; sys.modules.update(sklearn=None, pandas=None)\n"
    code += f"import {', '.join(modules + extra)}"
    done = subprocess.run([sys.executable, "-c", code], cwd=NOTEBOOKS)
    assert (done.returncode != 0) == bool(extra)  # the second case shows it can fail
