"""What lesson 13's study shows: its progress, its table and its picture."""

from collections.abc import Callable, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from IPython.display import display, update_display
from ipywidgets import IntProgress
from matplotlib.axes import Axes
from matplotlib.axis import Axis

from helpers.data import sample_of_each_class
from helpers.live import view_of
from helpers.plots import BLUE, ORANGE, RED, literal, new_figure, show, values_over_view
from svm_solver import Array

MARKERS = "o^sDvPX*<>"
# Six of Okabe and Ito's colours, and then four dark ones.
COLOURS = [BLUE, ORANGE, "#009E73", "#CC79A7", RED, "#56B4E9"]
COLOURS += ["#555555", "#882255", "#999933", "#332288"]
MOST_DRAWN = 400  # points; more would hide each other
CROWD = 10  # points to a value, on average, at which they are shaken apart
MOST_TICKS = 6  # a column with no more values has a tick at each
GRID_SIDE = 120  # points along each side of the grid that is shaded
LINE_WIDTH = 88  # characters in a line of the table
LONGEST_CLASS = 20  # characters of a name in the legend
LONGEST_FEATURE = 36  # and on an axis


class ProgressBar(IntProgress):
    """A bar that leaves a plain note where no kernel is running."""

    def __repr__(self) -> str:
        return "A progress bar appears here while the cell runs."

    def _ipython_display_(self) -> None:
        output = view_of(self) | {"text/plain": repr(self)}
        display(output, raw=True, display_id=self.model_id)

    def advance(self) -> None:
        """Move by one. A full bar gives way to the note, which outlives the kernel."""
        self.value += 1
        if self.value == self.max:
            note = {"text/plain": repr(self)}
            update_display(note, raw=True, display_id=self.model_id)


def with_bar(function: Callable, calls: int) -> Callable:
    """Show a bar, and return a `function` that moves it at each of so many `calls`."""
    bar = ProgressBar(max=calls, description="fitting")
    display(bar)

    def counted(*args: Any, **options: Any) -> Any:
        result = function(*args, **options)
        bar.advance()
        return result

    return counted


def shortened(name: object, most: int) -> str:
    """A name on one line, with its middle cut out if it is over `most` characters."""
    text = " ".join(str(name).split())
    if len(text) <= most:
        return text
    half = (most - 1) // 2
    return f"{text[:half]}…{text[-half:]}"


def print_confusion(classes: Array, counts: Array, recalls: Array) -> None:
    """Print a confusion matrix. Classes are numbered if their names would not fit.

    Args:
        classes: The labels, in the order of the rows and columns.
        counts: How often each row's class was predicted as each column's.
        recalls: The share of each row that was predicted correctly.
    """

    def lines(rows: list[str], columns: list[str]) -> list[str]:
        cells = [["", *columns, "recall"]]
        for name, row, recall in zip(rows, counts, recalls):
            cells.append([name, *map(str, row), f"{recall:.1%}"])
        first, *widths = [max(map(len, column)) for column in zip(*cells)]
        return [
            "  ".join([name.ljust(first), *map(str.rjust, rest, widths)])
            for name, *rest in cells
        ]

    table = lines([f"true {c}" for c in classes], [f"as {c}" for c in classes])
    if len(table[0]) > LINE_WIDTH:
        numbers = [f"#{k + 1}" for k in range(len(classes))]
        key = [f"{number} is {label}" for number, label in zip(numbers, classes)]
        table = key + lines([f"true {number}" for number in numbers], numbers)
    print(*table, sep="\n")


def separation(X: Array, y: Array) -> Array:
    """For each column of X, the sum of squares between the classes' means."""
    centred = X - X.mean(axis=0)
    groups = [centred[y == label] for label in np.unique(y)]
    return np.sum([len(rows) * rows.mean(axis=0) ** 2 for rows in groups], axis=0)


def variety(column: Array) -> float:
    """The share of a column that differs from its commonest value."""
    _, counts = np.unique(column, return_counts=True)
    return 1 - counts.max() / len(column)


def telling_columns(X: Array, y: Array) -> list[int]:
    """The column that best parts the classes, and the one that adds most to it."""
    if X.shape[1] <= 2:
        return list(range(X.shape[1]))
    varies = np.ptp(X, axis=0) > 0
    standard = (X - X.mean(axis=0)) / np.where(varies, X.std(axis=0), np.inf)
    # A column that is mostly one value would pile its points on one line.
    varieties = np.array([variety(column) for column in X.T])
    first = int(np.argmax(varieties * separation(standard, y)))
    # Take out what the first column says, or its copy would come second.
    correlation = standard[:, first] @ standard / len(X)
    remainder = standard - np.outer(standard[:, first], correlation)
    gains = varieties * separation(remainder, y)
    gains[first] = -1
    return sorted([first, int(gains.argmax())])


def rows_to_draw(y: Array) -> Array:
    """True for every row; or, if they are too many, for a sample of each class."""
    if len(y) <= MOST_DRAWN:
        return np.ones(len(y), dtype=bool)
    drawn = np.zeros(len(y), dtype=bool)
    drawn[sample_of_each_class(y, MOST_DRAWN, seed=1)] = True
    return drawn


def spread_along(axis: Axis, column: Array, name: str, seed: int) -> Array:
    """Name an axis, and return places on it: shaken apart if many would coincide."""
    values = np.unique(column)
    is_crowded = 1 < len(values) <= len(column) / CROWD
    if not is_crowded:
        axis.set_label_text(literal(name))
        return column
    axis.set_label_text(f"{literal(name)}\n(shaken apart)")
    if len(values) <= MOST_TICKS:
        axis.set_ticks(values)
    shifts = np.random.default_rng(seed).uniform(-0.3, 0.3, len(column))
    return column + np.diff(values).min() * shifts


def legend_names(classes: Array) -> list[str]:
    """A short name for each class. They are numbered if two would look alike."""
    names = [shortened(label, LONGEST_CLASS) for label in classes]
    if len(set(names)) < len(names):
        names = [f"#{k + 1} {name}" for k, name in enumerate(names)]
    return [f"class {literal(name)}" for name in names]


def shade_votes(ax: Axes, classes: Array, predict: Callable) -> None:
    """Colour each part of the view by the class that is predicted there."""
    across, up, winners = values_over_view(ax, predict, GRID_SIDE)
    for label, colour in zip(classes, cycle(COLOURS)):
        region = winners == label
        ax.contourf(across, up, region, [0.5, 1.5], colors=[colour], alpha=0.15)


def show_study(
    X: Array, y: Array, test: Array, predict: Callable, features: Sequence[str]
) -> None:
    """Plot the classes by two features, and ring the mistakes of the test.

    Args:
        X: All the points, one a row.
        y: Their labels.
        test: True for the rows of the test part.
        predict: Takes points, and returns their predicted labels.
        features: A name for each column of X.
    """
    n, d = X.shape
    classes = np.unique(y)
    wrong = np.zeros(n, dtype=bool)
    wrong[test] = predict(X[test]) != y[test]

    columns = telling_columns(X[~test], y[~test])
    flat = X[:, columns]
    names = [shortened(features[k], LONGEST_FEATURE) for k in columns]
    alt = f"The {len(classes)} classes, plotted by {' and '.join(names)}."
    if d == 1:
        flat = np.column_stack([flat, np.arange(n)])
        names.append("row")
    drawn = rows_to_draw(y)

    height = max(4.0, 0.3 * (len(classes) + 2))  # room for the legend
    figure, ax = new_figure(height=height)
    across = spread_along(ax.xaxis, flat[:, 0], names[0], seed=2)
    up = spread_along(ax.yaxis, flat[:, 1], names[1], seed=3)
    places = np.column_stack([across, up])
    styles = zip(classes, legend_names(classes), cycle(MARKERS), cycle(COLOURS))
    for label, name, marker, colour in styles:
        members = places[drawn & (y == label)]
        layer = 2 - len(members) / n  # a rare class goes on top
        ax.plot(*members.T, marker, color=colour, zorder=layer, label=name)
    ringed = places[drawn & wrong]
    if len(ringed):
        ax.plot(*ringed.T, "ko", fillstyle="none", markersize=12, label="test mistake")
    if d == 2:  # with more, the picture is only a shadow of the data
        shade_votes(ax, classes, predict)

    notes = []
    if d > 2:
        notes.append(f"Two telling features of the {d:,} used")
    if not drawn.all():
        notes.append(f"{drawn.sum()} of {n:,} rows, sampled class by class")
    ax.set_title("\n".join(notes))
    rings = f"Test mistakes ringed: {len(ringed)} of {wrong.sum()}."
    if not wrong.any():
        rings = "No test mistakes."
    show(figure, f"{alt} {rings}")
