"""The course's figures. Nothing here solves anything."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.image import imsave
from scipy.spatial import ConvexHull

from helpers.inputs import Array

# Okabe and Ito's colours, which stay distinct for colour-blind readers.
BLUE, ORANGE, RED = "#0072B2", "#E69F00", "#D55E00"
matplotlib.style.use(Path(__file__).with_name("course.mplstyle"))
STYLE = f"<style>{Path(__file__).with_name('course.css').read_text()}</style>"  # for JupyterLab
# Matplotlib's own font lacks many scripts, so fall back on those that the computer has.
FALLBACKS = {"Noto Sans CJK JP", "Hiragino Sans", "Arial Unicode MS", "Yu Gothic", "Malgun Gothic"}
matplotlib.rcParams["font.family"] = ["DejaVu Sans", *sorted(FALLBACKS & set(get_font_names()))]


def new_figure(columns: int = 1, height: float = 4.4, **options: Any) -> tuple[Figure, Any]:
    """A figure and its axes, like `plt.subplots`, that stays unseen until `show` is called."""
    wide = columns > 1 or height < 4
    figure = Figure((10 if wide else 8, height), layout="constrained" if wide else "compressed")
    FigureCanvasAgg(figure)
    return figure, figure.subplots(1, columns, **options)


def literal(text: object) -> str:
    """Text that Matplotlib shows as typed: between two dollar signs it would see mathematics."""
    return str(text).replace("$", r"\$")


def plane(ax: Axes, X: Array, labels: Sequence[str] = ("feature 1", "feature 2")) -> None:
    """Fix the view around the points X, with the same scale on both axes."""
    border = 0.07 * np.ptp(X, axis=0).max()
    low, high = X.min(axis=0) - border, X.max(axis=0) + border
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    ax.set(xlabel=literal(labels[0]), ylabel=literal(labels[1]))


def draw_classes(ax: Axes, X: Array, y: Array, names: Sequence[str] = ("−1", "+1")) -> None:
    """Blue discs for the class -1, and orange triangles for the class +1."""
    ax.plot(*X[y < 0].T, "o", color=BLUE, label=f"class {literal(names[0])}")
    ax.plot(*X[y > 0].T, "^", color=ORANGE, markersize=7, label=f"class {literal(names[1])}")


def draw_support(ax: Axes, X: Array, alpha: Array, support: Array) -> None:
    """Ring the rows `support` of X. The larger its alpha, the larger a point's ring."""
    area = 130 + 420 * alpha[support] / alpha.max()
    across, up = X[support].T
    ax.scatter(across, up, area, facecolor="none", edgecolor="black", label="support vector")


def draw_line(ax: Axes, w: Array, b: float, **style: Any) -> None:
    """The line w . x + b = 0, whatever its direction."""
    foot = -b * w / (w @ w)
    along = np.array([-w[1], w[0]]) / np.linalg.norm(w)
    ax.axline(tuple(foot), tuple(foot + along), **style)


def draw_street(ax: Axes, w: Array, b: float) -> None:
    """The boundary, and the two edges on which w . x + b is -1 and +1."""
    draw_line(ax, w, b, color="black", label="boundary")
    for level in (-1, 1):
        draw_line(ax, w, b - level, color="grey", linestyle="--", linewidth=1.5, label="edge")


def draw_hulls(ax: Axes, X: Array, y: Array, point: Array | None = None) -> None:
    """Shade each class's convex hull, and mark a point that lies in both."""
    for members, colour in [(X[y < 0], BLUE), (X[y > 0], ORANGE)]:
        corners = ConvexHull(members, qhull_options="QJ").vertices  # QJ allows a flat hull
        ax.fill(*members[corners].T, color=colour, alpha=0.25)
    if point is not None:
        ax.plot(*point, "kX", markersize=12, markeredgecolor="white", label="in both hulls")


def draw_regions(ax: Axes, decision_function: Callable[[Array], Array]) -> None:
    """Shade the two sides of a curved boundary, and draw it with its edges."""
    across, up = np.meshgrid(np.linspace(*ax.get_xlim(), 80), np.linspace(*ax.get_ylim(), 80))
    values = decision_function(np.column_stack([across.ravel(), up.ravel()])).reshape(up.shape)
    ax.contourf(across, up, values, [-np.inf, 0, np.inf], colors=[BLUE, ORANGE], alpha=0.15)
    ax.contour(across, up, values, [-1, 1], colors="grey", linestyles="--", linewidths=1)
    ax.contour(across, up, values, [0], colors="black")
    ax.plot([], [], color="black", label="boundary")
    ax.plot([], [], color="grey", linestyle="--", linewidth=1, label="edge")


def legend_entries(figure: Figure) -> dict[str, Any]:
    """Each label in the figure, once, with something that bears it."""
    pairs = (zip(*ax.get_legend_handles_labels()) for ax in figure.axes)
    return {label: handle for pair in pairs for handle, label in pair}


def paint(figure: Figure) -> None:
    """Draw the figure, with one legend outside the axes, where it can cover nothing."""
    figure.legends.clear()
    if entries := legend_entries(figure):
        below = figure.get_figwidth() > 2 * figure.get_figheight()
        place: Any = "outside lower center" if below else "outside right center"
        columns = (len(entries) if len(entries) < 7 else 4) if below else 1
        figure.legend(entries.values(), entries, loc=place, ncols=columns)
    figure.canvas.draw()


def image_tag(figure: Any, alt: str, compression: int = 9) -> str:
    """What is painted on the figure's canvas, as an HTML image with alt text."""
    png = BytesIO()
    imsave(png, figure.canvas.buffer_rgba(), pil_kwargs={"compress_level": compression})
    source = "data:image/png;base64," + b64encode(png.getvalue()).decode()
    return f'<img alt="{escape(alt)}" style="max-width: 100%" src="{source}">'


def show(figure: Figure, alt: str) -> None:
    """Display a figure. `alt` says what it shows, for readers who cannot see it."""
    paint(figure)
    display({"text/html": STYLE + image_tag(figure, alt), "text/plain": alt}, raw=True)
