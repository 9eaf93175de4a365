"""What lesson 13's study shows: its progress, its table and its picture."""

from collections.abc import Callable, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axis import Axis

from helpers.data import sample_of_each_class
from helpers.plots import BLUE, ORANGE, RED, literal, new_figure, show, values_over_view
from svm_solver import Array
from svm_widgets.progress_bar import with_bar as with_bar  # for the lessons

MARKERS = "o^sDvPX*<>"
# Six of Okabe and Ito's colours, and then four dark ones.
COLOURS = [BLUE, ORANGE, "#009E73", "#CC79A7", RED, "#56B4E9"]
COLOURS += ["#555555", "#882255", "#999933", "#332288"]
MOST_DRAWN = 400  # points; more would hide each other


def shortened(name: object, most: int) -> str:
    """A name on one line, with its middle cut out if it is over `most` characters."""
    text = " ".join(str(name).split())
    if len(text) <= most:
        return text
    half = (most - 1) // 2
    return f"{text[:half]}…{text[-half:]}"


def print_confusion(classes: Array, counts: Array, recalls: Array) -> None:
    """Print the counts, a true class to a row. Long names are given numbers."""

    def lines(rows: list[str], columns: list[str]) -> list[str]:
        cells = [["", *columns, "recall"]]
        for name, row, recall in zip(rows, counts, recalls):
            cells.append([name, *map(str, row), f"{recall:.1%}"])
        first, *widths = [max(map(len, column)) for column in zip(*cells)]
        body = [
            "  ".join([name.ljust(first), *map(str.rjust, rest, widths)])
            for name, *rest in cells
        ]
        return [" " * first + "  predicted class", *body]

    table = lines([f"true {c}" for c in classes], [str(c) for c in classes])
    if max(map(len, table)) > 88:
        numbers = [f"#{k + 1}" for k in range(len(classes))]
        key = [f"{number} is {label}" for number, label in zip(numbers, classes)]
        table = key + lines([f"true {number}" for number in numbers], numbers)
    print(*table, sep="\n")


def separating_columns(X: Array, y: Array) -> list[int]:
    """The column that best separates the classes, and the one that adds most to it."""
    deviation = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), np.inf)
    Z = (X - X.mean(axis=0)) / deviation
    # A column that is mostly one value would pile its points on one line.
    variety = np.mean(np.median(X, axis=0) != X, axis=0)
    chosen: list[int] = []
    for _ in range(min(2, X.shape[1])):
        groups = [Z[y == label] for label in np.unique(y)]
        gain = variety * sum(len(rows) * rows.mean(axis=0) ** 2 for rows in groups)
        gain[chosen] = -1
        chosen.append(int(gain.argmax()))
        # Remove this column's part from the others, so that no copy of it is chosen.
        best = Z[:, chosen[-1]]
        Z = Z - np.outer(best, best @ Z / len(Z))
    return sorted(chosen)


def spread_along(axis: Axis, column: Array, name: str, seed: int) -> Array:
    """Name an axis, and return places on it, moved a little if many are equal."""
    values = np.unique(column)
    if not 1 < len(values) <= len(column) / 10:
        axis.set_label_text(literal(name))
        return column
    axis.set_label_text(f"{literal(name)}\n(equal values moved apart)")
    if len(values) <= 6:
        axis.set_ticks(values)
    shifts = np.random.default_rng(seed).uniform(-0.3, 0.3, len(column))
    return column + np.diff(values).min() * shifts


def show_study(
    X: Array, y: Array, test: Array, predict: Callable, features: Sequence[str]
) -> None:
    """Plot the classes by two features, and ring each mistake where `test` is True."""
    n, d = X.shape
    classes = np.unique(y)
    wrong = np.zeros(n, dtype=bool)
    wrong[test] = predict(X[test]) != y[test]
    drawn = wrong | (n <= MOST_DRAWN)
    drawn[sample_of_each_class(y, MOST_DRAWN, seed=1)] = True

    chosen = separating_columns(X[~test], y[~test])
    columns = [*X.T[chosen], np.arange(n)]  # one feature is plotted against the row
    names = [shortened(features[k], 36) for k in chosen] + ["row"]
    figure, ax = new_figure(height=max(4.0, 0.3 * (len(classes) + 2)))
    across = spread_along(ax.xaxis, columns[0], names[0], seed=2)
    up = spread_along(ax.yaxis, columns[1], names[1], seed=3)

    keys = [shortened(label, 20) for label in classes]
    if len(set(keys)) < len(keys):
        keys = [f"#{k + 1} {key}" for k, key in enumerate(keys)]
    looks = zip(cycle(MARKERS), cycle(COLOURS))
    for label, key, (marker, colour) in zip(classes, keys, looks):
        rows = drawn & (y == label)
        style = {"color": colour, "zorder": 2 - rows.mean()}  # a rare class goes on top
        ax.plot(across[rows], up[rows], marker, label=f"class {literal(key)}", **style)
    rings = "No mistakes on the test set."
    if wrong.any():
        rings = f"Mistakes on the test set, marked by rings: {wrong.sum()}."
        style = {"fillstyle": "none", "markersize": 12}
        ax.plot(
            across[wrong], up[wrong], "ko", label="mistake on the test set", **style
        )
    if d == 2:  # with more, two features do not decide the prediction
        *grid, winners = values_over_view(ax, predict, 120)
        for label, colour in zip(classes, cycle(COLOURS)):
            ax.contourf(*grid, winners == label, [0.5, 1], colors=[colour], alpha=0.15)

    notes = []
    if d > 2:
        notes.append(f"Two of the {d:,} features, chosen to separate the classes")
    if not drawn.all():
        notes.append(f"{drawn.sum()} of {n:,} rows: a sample, and every mistake")
    ax.set_title("\n".join(notes))
    by = " and ".join(names[:2])
    show(figure, f"The {len(classes)} classes, plotted by {by}. {rings}")
