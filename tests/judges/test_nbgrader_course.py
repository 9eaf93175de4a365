"""A set works in a plain nbgrader course, by the steps that the manual gives."""

import csv
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from svm_course.cli import main
from svm_course.commands import variables
from svm_course.layout import ROOT
from tests.support.homework import cell_of, full_marks, solutions

pytest.importorskip("nbgrader")


@pytest.mark.one_python
@pytest.mark.sweep
def test_generate_autograde_and_export(tmp_path):
    manual = (ROOT / "docs" / "homework.md").read_text(encoding="utf-8")
    generate, autograde, export = re.findall(r"(?m)^nbgrader [^#\n]*", manual)

    def run(line):
        command = [sys.executable, "-m", *line.split()]
        environment = variables(Path(sys.executable))
        subprocess.run(command, cwd=tmp_path, env=environment, check=True)

    source = tmp_path / "source" / "hw1"
    main(["homework", str(source)])
    for number in (2, 3, 4):
        (source / f"homework_{number}.ipynb").unlink()
    run(generate)

    # All is right but the last part, whose test has been rewritten to claim its points.
    skipped = "set1_3c"
    points = full_marks(1)
    answers = solutions(1) | {"student_id": "student_id = 'ann'"}
    del answers[f"{skipped}_answer"]
    answers[skipped] = str(points.pop(skipped))
    notebook = nbformat.read(tmp_path / "release" / "hw1" / "homework_1.ipynb", 4)
    for cell_id, code in answers.items():
        cell_of(notebook, cell_id).source = code
    submitted = tmp_path / "submitted" / "ann" / "hw1"
    submitted.mkdir(parents=True)
    nbformat.write(notebook, submitted / "homework_1.ipynb")

    run(autograde)
    run(export)
    with open(tmp_path / "grades.csv", newline="", encoding="utf-8") as file:
        (row,) = csv.DictReader(file)
    assert (float(row["score"]), float(row["max_score"])) == (sum(points.values()), 40)
