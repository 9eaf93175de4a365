"""The benchmarks are too slow to run here, but they must at least start."""

import subprocess
import sys

from svm_course.layout import ROOT
from tests.support.commands import SVM_COURSE


def test_the_benchmarks_load_outside_pytest_and_name_themselves():
    command = [sys.executable, "-c", SVM_COURSE, "benchmark", "nothing"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.stderr.startswith("No benchmark is called 'nothing'. These exist: ")
