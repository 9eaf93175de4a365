"""`fit`, with a line in the notebook that shows how a slow fit is getting on."""

import math
import sys
from collections.abc import Callable
from functools import wraps
from time import monotonic
from typing import Any, ParamSpec

import svm_solver
from svm_solver import Model
from svm_solver.progress import Estimate, reporting_to
from svm_solver.proof import MAX_GAP

QUIET_SECONDS = 3.0
SECONDS_BETWEEN_UPDATES = 0.5
BAR_LENGTH = 18  # three marks for each power of ten

Options = ParamSpec("Options")


class GapLine:
    """A listener that waits a few seconds, and then keeps one line up to date."""

    def __init__(self) -> None:
        self.start = monotonic()
        self.due = self.start + QUIET_SECONDS
        self.estimate: Estimate = lambda: 1.0
        self.output: Any = None

    def __call__(self, estimate: Estimate | None) -> None:
        self.estimate = estimate or self.estimate
        now = monotonic()
        if now >= self.due:
            self.due = now + SECONDS_BETWEEN_UPDATES
            self.show(describe(self.estimate(), now - self.start))

    def show(self, text: str) -> None:
        """Put the text in an output that begins empty: nbval compares no updates."""
        from IPython.display import display  # slow to import, outside a notebook

        if self.output is None:
            self.output = display({}, raw=True, display_id=True)
        self.output.update({"text/plain": text}, raw=True)

    def erase(self) -> None:
        """Leave nothing to be seen, or to be saved with the notebook."""
        if self.output is not None:
            self.output.update({}, raw=True)


def describe(gap: float, seconds: float) -> str:
    """A bar that fills as the gap falls from 1 to MAX_GAP, and the same in words."""
    gap = max(gap, MAX_GAP) if gap < 1 else 1.0  # written so, a NaN counts as 1
    marks = round(BAR_LENGTH * math.log(gap) / math.log(MAX_GAP))
    bar = ("█" * marks).ljust(BAR_LENGTH, "░")
    return (
        f"{bar} Fitting for {seconds:.0f} s. "
        f"The gap is about {gap:.1g}, and must reach {MAX_GAP:.0e}."
    )


def is_in_notebook() -> bool:
    """Whether this code is running in a Jupyter kernel."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def with_gap_line(train: Callable[Options, Model]) -> Callable[Options, Model]:
    """`train`, showing its progress in a notebook."""

    @wraps(train, assigned=["__name__", "__qualname__", "__doc__"])
    def watched(*args: Options.args, **options: Options.kwargs) -> Model:
        if not is_in_notebook():
            return train(*args, **options)
        line = GapLine()
        try:
            with reporting_to(line):
                return train(*args, **options)
        finally:
            line.erase()

    return watched


fit = with_gap_line(svm_solver.fit)
