"""The course's figures. Nothing here solves anything."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Polygon
from scipy.spatial import ConvexHull

from helpers.placement import place_width
from helpers.style import use_course_style
from svm_solver import Array
from svm_widgets.painting import paint, untrimmed
from svm_widgets.pictures import description, picture_of

# Okabe and Ito's colours, which stay distinct for colour-blind readers.
BLUE = "#0072B2"
ORANGE = "#E69F00"
RED = "#D55E00"

GRID_SIDE = 80  # points along each side of the grid on which a curved boundary is found
BORDER = 0.07  # around the points, as a share of their range
# Beyond these ratios of width to height, equal scales would leave a sliver.
NARROWEST = 1 / 5
WIDEST = 9


def new_figure(
    columns: int = 1, height: float = 4.4, **options: Any
) -> tuple[Figure, Any]:
    """A figure in the course's style, and its axes. It stays unseen until `show`.

    The style stays in Matplotlib's settings, so later figures of any kind share it.

    Args:
        columns: How many axes stand side by side. Several come as an array.
        height: The figure's height, in inches.
        **options: Passed to `Figure.subplots`, such as `sharey=True`.
    """
    use_course_style()  # each time: a notebook's first use of pyplot may reset settings
    wide = columns > 1 or height < 4
    width = 10 if wide else 8
    figure = Figure(
        figsize=(width, height), layout="constrained" if wide else "compressed"
    )
    FigureCanvasAgg(figure)  # paints into memory, so no window opens
    if not wide:
        untrimmed.add(figure)
    return figure, figure.subplots(1, columns, **options)


def literal(text: object) -> str:
    """`text`, escaped so that Matplotlib shows it as typed.

    Between two dollar signs, Matplotlib would otherwise see mathematics.
    """
    return str(text).replace("$", r"\$")


def view_spans(X: Array) -> Array:
    """The range of each feature. One that never varies is lent some room."""
    spans = np.ptp(X, axis=0).astype(float)
    room = spans.max() / 2 if spans.any() else 1.0
    # Beside a large value, too little room would be lost to rounding.
    room = np.maximum(room, 1e-9 * np.abs(X[0]))
    return np.where(spans > 0, spans, room)


def plane(
    ax: Axes, X: Array, labels: Sequence[str] = ("feature 1", "feature 2")
) -> None:
    """Fix the view around some points, with the same scale on both axes.

    If that would squeeze a feature to a sliver, each axis gets a scale of its own,
    and the figure says so.

    Args:
        ax: The axes to set up.
        X: The points to keep in view, of shape (n, 2).
        labels: The names of the horizontal and the vertical axis.
    """
    spans = view_spans(X)
    same_scale = NARROWEST <= spans[0] / spans[1] <= WIDEST
    border = BORDER * (spans.max() if same_scale else spans)
    lent = (spans - np.ptp(X, axis=0)) / 2
    low = X.min(axis=0) - lent - border
    high = X.max(axis=0) + lent + border
    ax.set_xlim(low[0], high[0])
    ax.set_ylim(low[1], high[1])
    ax.set_aspect("equal" if same_scale else "auto")
    warning = "" if same_scale else "\nScales differ, so angles are distorted."
    ax.set_xlabel(literal(labels[0]) + warning)
    ax.set_ylabel(literal(labels[1]))


def draw_classes(
    ax: Axes, X: Array, y: Array, names: Sequence[str] = ("−1", "+1")
) -> None:
    """Blue discs for the class -1, and orange triangles for the class +1.

    They go on the axes `ax`. X holds the points and y their labels, and `names` says
    what the legend calls the two classes.
    """
    negative = f"class {literal(names[0])}"
    positive = f"class {literal(names[1])}"
    ax.plot(*X[y < 0].T, "o", color=BLUE, label=negative)
    ax.plot(*X[y > 0].T, "^", color=ORANGE, markersize=7, label=positive)


def draw_support(
    ax: Axes, X: Array, alpha: Array, support: Array, label: str = "support vector"
) -> None:
    """Ring the rows `support` of X on the axes `ax`, as `label` in the legend.

    `alpha` holds every point's multiplier. The larger it is, the larger the ring.
    """
    area = 130 + 420 * alpha[support] / alpha.max()
    across, up = X[support].T
    ax.scatter(across, up, area, facecolor="none", edgecolor="black", label=label)


def draw_no_line(ax: Axes, b: float) -> None:
    """Say on the axes `ax` that w is 0, so that b alone decides every prediction."""
    winner = "+1 (triangles)" if b > 0 else "−1 (discs)"
    words = f"No line, since w = 0.\nClass {winner} everywhere."
    note = ax.text(0.5, 0.98, words, transform=ax.transAxes, ha="center", va="top")
    note.set_bbox({"facecolor": "white", "alpha": 0.7, "linewidth": 0})


def draw_line(ax: Axes, w: Array, b: float, **style: Any) -> None:
    """The line w . x + b = 0 on the axes `ax`, whatever its direction.

    `style` takes Matplotlib's options for a line, such as `color`.
    """
    if not np.any(w):
        draw_no_line(ax, b)
        return
    foot = -b * w / (w @ w)
    along = np.array([-w[1], w[0]]) / np.linalg.norm(w)
    step = max(ax.viewLim.size) / 100  # in a vast view, a step of 1 is rounded away
    ax.axline(tuple(foot), tuple(foot + step * along), **style)


def shade_street(ax: Axes, w: Array, b: float) -> None:
    """Shade the band where w . x + b lies between -1 and +1, on the axes `ax`."""
    to_edge = w / (w @ w)
    foot = -b * to_edge
    along = np.array([-w[1], w[0]]) / np.linalg.norm(w)
    far = 10 * np.abs(ax.viewLim.extents).max() * along  # well out of view
    corners = foot + [far + to_edge, far - to_edge, -far - to_edge, -far + to_edge]
    band = Polygon(corners, facecolor="black", alpha=0.08, zorder=0)
    ax.add_artist(band)  # unlike `ax.fill`, this never stretches the view


def draw_street(ax: Axes, w: Array, b: float) -> None:
    """On the axes `ax`: the boundary, and the edges where w . x + b is -1 and +1."""
    draw_line(ax, w, b, color="black", label="boundary")
    if not np.any(w):
        return  # with no line, there are no edges
    dashed = {"color": "grey", "linestyle": "--", "linewidth": 1.5}
    for level in (-1, 1):
        draw_line(ax, w, b - level, label="edge", **dashed)
    shade_street(ax, w, b)


def draw_width(ax: Axes, w: Array, b: float) -> None:
    """A double arrow across the street of w . x + b, labelled with its width.

    Fix the view of the axes `ax` and draw the points first, so that it can avoid them.
    Nothing is drawn if w is 0, or if the boundary is out of view.
    """
    place = place_width(ax, w, b) if np.any(w) else None
    if place is None:
        return
    if place.tails is None:
        arrows = [(place.ends[0], place.ends[1], "<|-|>")]
    else:
        arrows = [(tail, end, "-|>") for tail, end in zip(place.tails, place.ends)]
    for start, end, heads in arrows:
        arrow = FancyArrowPatch(start, end, arrowstyle=heads, shrinkA=0, shrinkB=0)
        arrow.set(color="black", linewidth=1.2, mutation_scale=12, zorder=3)
        ax.add_artist(arrow)
    across, up = place.label
    words = f"width {2 / np.linalg.norm(w):.3g}"
    label = ax.text(across, up, words, ha="center", va="center", zorder=4)
    label.set_bbox({"facecolor": "white", "linewidth": 0, "pad": 1.5})
    label.set_in_layout(False)


def draw_hulls(ax: Axes, X: Array, y: Array, point: Array | None = None) -> None:
    """Shade each class's convex hull.

    Args:
        ax: The axes to draw on.
        X: The points, of shape (n, 2).
        y: Their labels, -1 or +1.
        point: A point that lies in both hulls, to be marked with a cross.
    """
    for members, colour in [(X[y < 0], BLUE), (X[y > 0], ORANGE)]:
        corners = members
        if len(members) > 2:
            hull = ConvexHull(members, qhull_options="QJ")  # QJ allows a flat hull
            corners = members[hull.vertices]
        # The edge is opaque, since a hull of two points has nothing else.
        ax.fill(*corners.T, facecolor=(colour, 0.25), edgecolor=colour, linewidth=1.5)
    if point is not None:
        ax.plot(
            *point, "kX", markersize=12, markeredgecolor="white", label="in both hulls"
        )


def values_over_view(
    ax: Axes, function: Callable[[Array], Array], side: int
) -> tuple[Array, Array, Array]:
    """A grid of side by side points that fills the view, and `function` at each."""
    across, up = np.meshgrid(
        np.linspace(*ax.get_xlim(), side),
        np.linspace(*ax.get_ylim(), side),
    )
    points = np.column_stack([across.ravel(), up.ravel()])
    return across, up, function(points).reshape(up.shape)


def draw_regions(ax: Axes, decision_function: Callable[[Array], Array]) -> None:
    """Shade the two sides of a curved boundary, and draw it with its street.

    Args:
        ax: The axes to fill. Fix their view first, with `plane`.
        decision_function: Takes points of shape (n, 2), and returns n decision values.
    """
    surface = values_over_view(ax, decision_function, GRID_SIDE)
    ax.contourf(*surface, [-np.inf, 0, np.inf], colors=[BLUE, ORANGE], alpha=0.15)
    ax.contourf(*surface, [-1, 1], colors="black", alpha=0.08)
    ax.contour(*surface, [-1, 1], colors="grey", linestyles="--", linewidths=1)
    ax.contour(*surface, [0], colors="black")
    # A legend ignores contours, so empty lines stand in for them.
    ax.plot([], [], color="black", label="boundary")
    ax.plot([], [], color="grey", linestyle="--", linewidth=1, label="edge")


def show(figure: Figure, alt: str) -> None:
    """Display a figure in the notebook.

    Args:
        figure: A figure from `new_figure`.
        alt: What it shows, for readers who cannot see it.
    """
    paint(figure)
    display({"text/html": description(alt)}, raw=True)
    display(picture_of(figure, alt), raw=True)
