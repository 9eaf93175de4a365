"""Draw how a solver's time grows, for the races of lessons 14 and 15."""

import math
from collections.abc import Callable

from matplotlib.axes import Axes

SHORT = 0.2  # seconds; so short a run is easily disturbed
LONG = 1.0  # seconds; after so long a run, a larger one would keep the reader waiting


def draw_times(
    ax: Axes, seconds: Callable[[int], float], name: str, marker: str, sizes: list[int]
) -> None:
    """Plot a solver's time against the number of points, until it is slow or fails.

    Args:
        ax: Where to draw.
        seconds: The solver's time on n points; infinite if it does not finish.
        name: What the legend calls the solver.
        marker: Matplotlib's letter for the shape of its marks.
        sizes: The numbers of points to try, in rising order.
    """
    times = []
    for n in sizes:
        taken = seconds(n)
        if taken == math.inf:
            name += f"\n(unfinished at n = {n:,})"
            break
        if taken < SHORT:
            taken = min(taken, seconds(n), seconds(n))
        times.append(taken)
        if taken > LONG:
            break
    ax.plot(sizes[: len(times)], times, marker=marker, label=name)
