"""Paint a figure on its canvas, with its legend outside the axes."""

from typing import Any
from weakref import WeakSet

import numpy as np
from matplotlib.figure import Figure

LEAST_WIDTH = 5.5  # of a trimmed figure, in inches

# Each is trimmed at its first painting only, so a slider's frames are all one size.
untrimmed: WeakSet[Figure] = WeakSet()


def legend_entries(figure: Figure) -> dict[str, Any]:
    """Each label in `figure`, once, with something that bears it."""
    entries: dict[str, Any] = {}
    for ax in figure.axes:
        handles, labels = ax.get_legend_handles_labels()
        entries.update(zip(labels, handles))
    return entries


def place_legend(figure: Figure) -> None:
    """Give `figure` one legend, outside the axes, where it can cover nothing."""
    figure.legends.clear()
    entries = legend_entries(figure)
    if not entries:
        return
    place: Any
    if figure.get_figwidth() > 2 * figure.get_figheight():
        place = "outside lower center"
        columns = len(entries) if len(entries) < 7 else 4
    else:
        place = "outside right center"
        columns = 1
    figure.legend(entries.values(), entries.keys(), loc=place, ncols=columns)


def trim(figure: Any) -> None:
    """Cut off the blanks that equal scales leave beside a figure's only plot."""
    if len(figure.axes) != 1 or figure.axes[0].get_aspect() == "auto":
        return
    figure.get_layout_engine().execute(figure)
    plot = figure.axes[0].get_tightbbox().width
    legends = sum(legend.get_window_extent().width for legend in figure.legends)
    needed = (plot + legends) / figure.dpi + 0.35  # with a little air
    width = np.clip(round(needed, 1), LEAST_WIDTH, figure.get_figwidth())
    figure.set_figwidth(width)


def paint(figure: Figure) -> None:
    """Draw `figure`, with its legend, on its canvas."""
    place_legend(figure)
    if figure in untrimmed:
        untrimmed.remove(figure)
        trim(figure)
    figure.canvas.draw()
