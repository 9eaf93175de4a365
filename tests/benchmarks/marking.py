"""Marking a class by its receipts, beside running its notebooks."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from svm_course.authoring.refresh import execute
from svm_course.cli import main
from tests.benchmarks.timing import timed
from tests.support.homework import cell_of, solved
from tests.support.marking import Class, work

DERIVATION = r"Since $w = \sum_i \alpha_i y_i x_i$, $$D = \frac12 \lVert w \rVert^2$$"


def hand_in(group, size):
    """The sets in turn, each with its own ID and thirty formulas in its writing."""
    for k in range(size):
        number = 1 + k % 3
        writing = {f"set{number}_1a": f"{DERIVATION} at step {k}.\n\n" * 15}
        group.put(f"{k}.ipynb", work(f"s{k}", number, **writing))


def time_to_mark(group):
    """The whole command, with every total known, so that all feedback is written."""
    group.mark()
    group.fill("3")
    command = [sys.executable, "-m", "svm_course.teacher.commands.mark", group.folder]
    done, seconds = timed(lambda: subprocess.check_output(command, text=True), 3)
    assert "Awaiting" not in done
    return seconds


def time_to_run(group, size):
    """Run All in a new kernel, two at a time, and judge nothing."""
    main(["homework", str(group.folder)])
    paths = [group.put(f"{k}.ipynb", solved(1 + k % 3, f"s{k}")) for k in range(size)]
    with ThreadPoolExecutor(2) as pool:
        notebooks, seconds = timed(lambda: list(pool.map(execute, paths)), 1)
    assert all(cell_of(notebook, "handed_in").outputs for notebook in notebooks)
    return seconds


def marking():
    with TemporaryDirectory() as scratch:
        running = time_to_run(Class(Path(scratch, "run")), 60) / 60
        for size in (60, 600):
            group = Class(Path(scratch, str(size)))
            hand_in(group, size)
            seconds = time_to_mark(group)
            print(
                f"{size} submissions: {seconds:.1f} s, against {size * running:.0f} s "
                f"at the rate of running 60; {size * running / seconds:.0f}x"
            )
