"""Find where a figure can be cut, so that a phone can stack its panels and legend.

Cuts go only through blank paper. So they need no help from the code that drew the
figure, and no part of it is ever lost.
"""

import json
from collections.abc import Callable
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

# All in pixels, for a figure of 100 to the inch.
SHORTEST_AXIS = 150
TICK = 6
WIDE_GAP = 15  # more than lies between two words
LEGEND_DROP = 34  # from line to line: more than from an axis's numbers to its label
WIDEST_KEY = 45  # a legend's marker or stroke
NARROWEST_LEGEND = 110  # a colour bar is narrower, and stays with its panel

Ink = NDArray[np.bool_]
Span = tuple[int, int]


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int


Piece = list[Box]  # shown side by side


def ink_of(png: bytes) -> Ink:
    """Which pixels are neither white nor clear."""
    pixels = np.asarray(Image.open(BytesIO(png)).convert("RGBA").convert("LA"))
    return (pixels[..., 0] < 250) & (pixels[..., 1] > 0)


def runs(inked: ArrayLike, gap: int = 1) -> list[Span]:
    """The stretches of a line that have ink, and are at least `gap` apart."""
    places = np.flatnonzero(inked)
    groups = np.split(places, np.flatnonzero(np.diff(places) > gap) + 1)
    return [(int(group[0]), int(group[-1]) + 1) for group in groups if len(group)]


def is_panel(ink: Ink) -> bool:
    """Whether some row is inked nearly from side to side, as by an axis."""
    return ink.shape[1] >= SHORTEST_AXIS and ink.mean(axis=1).max() > 0.85


def is_centred(band: Ink) -> bool:
    columns = np.flatnonzero(band.any(axis=0))
    return abs(columns[0] + columns[-1] - band.shape[1]) < WIDEST_KEY


def rows_of_panels(ink: Ink) -> Span:
    """The rows below a title, and above a legend, that belong to the whole figure."""
    lines = runs(ink.any(axis=1))
    tall = [line for line in lines if line[1] - line[0] >= SHORTEST_AXIS]
    top, bottom = 0, len(ink)
    if not tall:
        return top, bottom
    first = ink[slice(*lines[0])]
    is_one_phrase = len(runs(first.any(axis=0), WIDE_GAP)) == 1
    if lines[0] not in tall and is_one_phrase and is_centred(first):
        top = lines[0][1]
    for (_, above), (_, below) in pairwise(lines[lines.index(tall[-1]) :]):
        if below - above >= LEGEND_DROP and is_centred(ink[above:]):
            return top, above
    return top, bottom


def cuts_after_panels(band: Ink) -> list[int]:
    """A panel's labels are on its left, so each one ends at its own right edge."""
    spans = runs(band.any(axis=0))
    ends = [end for start, end in spans if is_panel(band[:, start:end])]
    return [end for end in ends if spans[-1][1] - end >= NARROWEST_LEGEND]


def cuts_after_labels(band: Ink) -> list[int]:
    """In a legend, each key stays with the words after it."""
    spans = runs(band.any(axis=0), WIDE_GAP)
    return [end for start, end in spans[:-1] if end - start > WIDEST_KEY]


def cut(ink: Ink, rows: Span, find_cuts: Callable[[Ink], list[int]]) -> list[Box]:
    """Some rows in boxes, each trimmed of its blank edges."""
    band = ink[slice(*rows)]
    boxes = []
    for left, right in pairwise([0, *find_cuts(band), band.shape[1]]):
        across = runs(band[:, left:right].any(axis=0), gap=right)
        down = runs(band[:, left:right].any(axis=1), gap=len(band))
        for (start, end), (top, bottom) in zip(across, down):
            boxes.append(Box(left + start, rows[0] + top, end - start, bottom - top))
    return boxes


def width_of_labels(ink: Ink, box: Box) -> int | None:
    """How much lies left of a panel's upright axis and its ticks, if it has one."""
    panel = ink[box.top : box.top + box.height, box.left : box.left + box.width]
    for place, column in enumerate(panel.T):
        if any(end - start >= SHORTEST_AXIS for start, end in runs(column)):
            return place - TICK
    return None


def with_labels(ink: Ink, box: Box, first: Box) -> Piece:
    """A panel. If it shares the first one's upright axis, it gets those labels too."""
    if box == first:
        return [box]
    own = width_of_labels(ink, box)
    shared = width_of_labels(ink, first)
    if own is None or shared is None or not own < WIDE_GAP < shared:
        return [box]
    return [box._replace(left=first.left, width=shared), box]


def pieces_of(ink: Ink) -> list[Piece]:
    """The title, the panels and the legend's entries, in reading order."""
    top, bottom = rows_of_panels(ink)
    title = cut(ink, (0, top), cuts_after_labels)
    panels = cut(ink, (top, bottom), cuts_after_panels)
    legend = cut(ink, (bottom, len(ink)), cuts_after_labels)
    return [
        *([box] for box in title),
        *(with_labels(ink, box, panels[0]) for box in panels),
        *([box] for box in legend),
    ]


def pieces_attribute(ink: Ink) -> str:
    """What `panels.js` needs on an `<img>`."""
    height, width = ink.shape
    layout = json.dumps([[width, height], *pieces_of(ink)])
    return f'data-pieces="{layout}"'
