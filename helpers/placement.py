"""Where an arrow across the street, and its label, cover the least."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from svm_solver import Array

# Lengths on the page, in units of about the height of the axes.
HALF_LABEL = np.array([0.155, 0.04])  # half the width and height of the label
ROOMY = 0.3  # an arrow this long can carry its label
CRAMPED = 0.07  # an arrow this short has no room for two heads
TAIL = 0.06  # of the arrows that then point at the street from outside
PLACES = 41  # tried along the boundary


class Placement(NamedTuple):
    ends: Array  # one point on each edge
    tails: Array | None  # one point beyond each end, if the street is cramped
    label: Array  # the centre of the label


def page_unit(ax: Axes) -> Array:
    """How much of each feature makes one unit on the page."""
    width, height = np.abs(ax.viewLim.size)
    if ax.get_aspect() == "auto":
        return np.array([width / 1.5, height])
    return np.full(2, max(height, width / 2.5))


def marked_points(ax: Axes) -> Array:
    """The points that have been plotted as markers."""
    markers = [line for line in ax.lines if line.get_linestyle() == "None"]
    return np.vstack([np.empty((0, 2)), *(line.get_xydata() for line in markers)])


def boundary_in_view(view: Array, w: Array, b: float) -> Array:
    """Evenly spaced points of w . x + b = 0 between the two corners in `view`."""
    (left, bottom), (right, top) = view
    corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    crossings = []
    for start, end in zip(corners, np.roll(corners, 1, axis=0)):
        before = w @ start + b
        after = w @ end + b
        if (before > 0) != (after > 0):
            crossings.append(start + (end - start) * before / (before - after))
    if not crossings:
        return np.empty((0, 2))
    return np.linspace(crossings[0], crossings[-1], PLACES)


def room_around(centre: Array, half: Array, view: Array, points: Array) -> float:
    """The gap from a box to the nearest point or side. Leaving the view is worst."""
    to_side = np.min([centre - half - view[0], view[1] - centre - half])
    if to_side < 0:
        return to_side - 1
    to_points = (np.abs(points - centre) - half).max(axis=1)
    return to_points.min(initial=to_side + 0.04)


def place_width(ax: Axes, w: Array, b: float) -> Placement | None:
    """The clearest place across the street, or None if the boundary is out of view."""
    unit = page_unit(ax)
    view = np.sort(ax.viewLim.get_points(), axis=0) / unit
    points = marked_points(ax) / unit
    to_edge = w / (w @ w) / unit
    length = 2 * np.linalg.norm(to_edge)
    outwards = 2 * to_edge / length
    to_tail = to_edge + TAIL * outwards if length < CRAMPED else to_edge
    # The label meets a slanting arrow with its corner, and any other with its side.
    beyond = to_tail + 0.01 * outwards + HALF_LABEL * np.clip(4 * outwards, -1, 1)
    offsets = [np.zeros(2)] if length > ROOMY else [beyond, -beyond]

    def room(choice: tuple[Array, Array]) -> float:
        middle, offset = choice
        tips = (middle - to_tail, middle + to_tail)
        for_arrow = min(room_around(tip, np.zeros(2), view, points) for tip in tips)
        return min(for_arrow, room_around(middle + offset, HALF_LABEL, view, points))

    middles = boundary_in_view(view, w * unit, b)
    if len(middles) == 0:
        return None
    middle, offset = max(((m, o) for m in middles for o in offsets), key=room)
    ends = middle + np.outer([-1, 1], to_edge)
    tails = middle + np.outer([-1, 1], to_tail)
    label = (middle + offset) * unit
    return Placement(ends * unit, tails * unit if length < CRAMPED else None, label)
