"""Run a lesson as a learner might: with other settings, and in any order.

Nothing is painted, which makes that quick. A picture is recorded as the numbers and
words that it is made of, so two can still be compared.
"""

import ast
import contextlib
import io
import re
import warnings
import zlib
from configparser import ConfigParser
from dataclasses import dataclass, field
from functools import cache
from unittest.mock import patch

import numpy as np
from matplotlib.lines import AxLine

from helpers import plots
from helpers.widgets import Explorer
from svm_course.authoring.in_process import run_cell
from svm_course.layout import NOTEBOOKS, ROOT
from tests.support.lessons import code_cells, tagged
from tests.support.sliders import stops

MASKS = ConfigParser(interpolation=None)
MASKS.read(ROOT / "tests" / "nbval.cfg")


def masked(text):
    """The text without what may differ between two correct runs, such as times."""
    for name in MASKS.sections():
        text = re.sub(MASKS[name]["regex"], MASKS[name]["replace"], text)
    return text


@dataclass
class Picture:
    words: str  # the caption or alt text, and all that is written on the figure
    marks: int  # a checksum of the positions of everything drawn
    hidden_points: int  # of the two classes, outside the view


def positions_on(ax):
    yield [*ax.get_xlim(), *ax.get_ylim()]
    for line in ax.lines:
        is_endless = isinstance(line, AxLine)
        yield [line.get_xy1(), line.get_xy2()] if is_endless else line.get_xydata()
    for collection in ax.collections:
        yield collection.get_offsets()
        yield from (path.vertices for path in collection.get_paths())
    yield from (shape.get_path().vertices for shape in ax.patches)
    yield from (image.get_array() for image in ax.images)


def picture_of(figure, caption):
    words, marks, hidden = [caption], 0, 0
    for ax in figure.axes:
        words += [ax.get_title(), *(text.get_text() for text in ax.texts)]
        words += ax.get_legend_handles_labels()[1]
        for positions in positions_on(ax):
            marks = zlib.crc32(np.array(positions, dtype=float).tobytes(), marks)
        for line in ax.lines:
            if line.get_label().startswith("class ") and ax.name != "3d":
                hidden += sum(not ax.viewLim.contains(*p) for p in line.get_xydata())
    return Picture(" | ".join(words), marks, hidden)


def frame(explorer, **changes):
    """The picture with some sliders moved. An error in drawing it is raised."""
    values = {name: slider.value for name, slider in explorer.sliders.items()}
    fixed = set(explorer.artists())
    try:
        axes = explorer.figure.axes
        caption = explorer.draw(*axes, **values | changes)
        return picture_of(explorer.figure, caption)
    finally:
        for artist in set(explorer.artists()) - fixed:
            artist.remove()


def frames(explorer):
    """The pictures at the start, and at the ends and the middle of each slider."""
    pictures = [frame(explorer)]
    for name, slider in explorer.sliders.items():
        values = stops(slider)
        for value in (values[0], values[len(values) // 2], values[-1]):
            pictures.append(frame(explorer, **{name: value}))
    return pictures


@dataclass
class Output:
    text: str = ""
    pictures: list = field(default_factory=list)
    figures: list = field(default_factory=list, compare=False, repr=False)
    explorer: Explorer | None = field(default=None, compare=False, repr=False)


def cells_tagged(number, tag):
    return [cell for cell in code_cells(number) if tagged(cell, tag)]


def settings_of(number):
    """The values in a lesson's settings cell, which must be plain numbers."""
    (cell,) = cells_tagged(number, "settings")
    lines = ast.parse(cell.source).body
    return {line.targets[0].id: ast.literal_eval(line.value) for line in lines}


class Session:
    """One lesson's variables, and a way to run any of its cells."""

    def __init__(self, number, **settings):
        self.number = number
        self.settings = settings  # those that the lesson does not have are ignored
        self.namespace = {}

    def source_of(self, cell):
        source = cell.source
        if tagged(cell, "settings"):
            for name, value in self.settings.items():
                source = re.sub(rf"(?m)^{name} = .*", f"{name} = {value!r}", source)
        return source

    def run(self, cell, source=None):
        """Run a cell, or `source` in its place. A warning counts as an error."""
        output = Output()

        def record(figure, alt):
            output.pictures.append(picture_of(figure, alt))
            output.figures.append(figure)
            return ""

        with (
            contextlib.chdir(NOTEBOOKS),
            contextlib.redirect_stdout(io.StringIO()) as printed,
            warnings.catch_warnings(action="error"),
            patch.multiple(
                plots, paint=id, picture_of=record, display=lambda *_, **__: 0
            ),
            patch("svm_widgets.progress_bar.display"),
            patch.object(Explorer, "render", lambda _: ""),
        ):
            shown = run_cell(source or self.source_of(cell), cell.id, self.namespace)
            if isinstance(shown, Explorer):
                output.explorer = shown
                output.pictures += frames(shown)
                output.figures.append(shown.figure)
            elif shown is not None:
                print(repr(shown))
        output.text = masked(printed.getvalue())
        return output

    def run_all(self, leave_out=None):
        """Each cell's output by its id, without the cells tagged `leave_out`."""
        cells = [c for c in code_cells(self.number) if not tagged(c, leave_out)]
        return {cell.id: self.run(cell) for cell in cells}


def cell_with(number, text):
    (cell,) = [cell for cell in code_cells(number) if text in cell.source]
    return cell


def run_as_far_as(number, text, **settings):
    """A session that has run the cell with this text, and that cell's output."""
    session = Session(number, **settings)
    last = cell_with(number, text)
    for cell in code_cells(number):
        output = session.run(cell)
        if cell is last:
            return session, output


def words_in(outputs):
    """All that is printed, and all that is written on or above the figures."""
    words = []
    for output in outputs:
        words += [output.text, *(picture.words for picture in output.pictures)]
    return "\n".join(words)


@cache
def words_of(number, **settings):
    return words_in(Session(number, **settings).run_all(leave_out="race").values())


def quick_run(number, **settings):
    """A session of lesson 06, 07 or 08 after its quick cells, its words and slider."""
    slow = ("penguin", "race", "chance")
    session = Session(number, **settings)
    cells = [c for c in code_cells(number) if not any(w in c.source for w in slow)]
    outputs = [session.run(cell) for cell in cells]
    (explorer,) = [output.explorer for output in outputs if output.explorer]
    return session, words_in(outputs), explorer
