"""The kernel's side of Colab: the lessons' widgets, under its ipywidgets 7.7.1."""

import os
import subprocess
import sys
import tomllib

import nbclient
import nbformat
import pytest
from packaging.requirements import Requirement

from svm_course.layout import NOTEBOOKS, ROOT
from svm_widgets.live import WIDGET_VIEW
from tests.support.lessons import LESSONS, code_cells, tagged

pytestmark = [
    pytest.mark.one_python,
    pytest.mark.sweep,
    pytest.mark.xdist_group("colab"),
]

# As in Colab's own list, at https://github.com/googlecolab/backend-info.
COLAB = {
    "anywidget": "0.9.21",
    "ipykernel": "6.17.1",
    "ipython": "7.34.0",
    "ipywidgets": "7.7.1",
    "matplotlib": "3.10.0",
    "numpy": "2.1.3",
    "scipy": "1.16.3",
}
OLD_WIDGETS = ["ipywidgets==7.7.1", "anywidget==0.9.21", "ipython-genutils==0.2.0"]

FIRST_CELL = """
import ipywidgets
assert ipywidgets.__version__ == "7.7.1"

def drag_each_slider(explorer):
    for name, slider in explorer.sliders.items():
        before = explorer.picture.value
        ends = [slider.min, slider.max]
        if isinstance(slider, ipywidgets.FloatLogSlider):
            ends = [slider.base**end for end in ends]
        start = slider.value
        for end in ends:
            slider.set_state({"value": end})  # as a message from the browser does
            if explorer.picture.value != before:
                break
        assert explorer.picture.value != before, name
        assert "<img" in explorer.picture.value, explorer.caption
"""
SLIDERS = """
from helpers import plots
from helpers.widgets import Explorer
from svm_course.authoring.in_process import run_cell

plots.show = lambda figure, alt: None  # it is slow, and uses no widget
namespace = {{}}
for source in {sources!r}:
    result = run_cell(source, "cell", namespace)
    if isinstance(result, Explorer):
        display(result)
        drag_each_slider(result)
"""
PLAYGROUND = """
from helpers.playground import Playground

playground = Playground()
playground.set_points([[0, 0], [1, 1]], [-1, 1])
playground
"""
BAR = """
from helpers.study_plots import with_bar

with_bar(print, calls=3)()
"""


@pytest.fixture(scope="module")
def old_widgets(request):
    """A folder of Colab's widget packages. It is downloaded once, and kept."""
    folder = request.config.cache.mkdir("-".join(OLD_WIDGETS))
    if not (folder / "finished").exists():
        pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--upgrade"]
        command = [*pip, "--target", folder, *OLD_WIDGETS]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode != 0:
            pytest.skip(f"pip could not fetch Colab's ipywidgets: {done.stderr}")
        (folder / "finished").touch()
    return folder


def run_in_kernel(old_widgets, sources):
    """The outputs of each of these cells, and the last state of every widget."""
    cells = [nbformat.v4.new_code_cell(source) for source in [FIRST_CELL, *sources]]
    notebook = nbformat.v4.new_notebook(cells=cells)
    path = os.pathsep.join([str(old_widgets), str(ROOT)])
    client = nbclient.NotebookClient(notebook, timeout=120)
    client.execute(cwd=NOTEBOOKS, env=os.environ | {"PYTHONPATH": path})
    return [cell.outputs for cell in cells[1:]], client.widget_state


def shown(outputs, states):
    """The state of each widget that these outputs display."""
    bundles = [output.get("data", {}) for output in outputs]
    views = [bundle[WIDGET_VIEW] for bundle in bundles if WIDGET_VIEW in bundle]
    return [states[view["model_id"]] for view in views]


def test_the_course_asks_for_nothing_newer_than_colab_has():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needs = map(Requirement, project["project"]["dependencies"])
    assert all(COLAB[n.name] in n.specifier for n in needs if n.name in COLAB)


def test_the_playground_and_the_bar_are_displayed(old_widgets):
    (playground, bar), states = run_in_kernel(old_widgets, [PLAYGROUND, BAR])
    (box,) = shown(playground, states)
    board = states[box["children"][0].removeprefix("IPY_MODEL_")]
    assert len(board["state"]["points"]) == 2
    assert "image/png" in playground[-1].data
    (progress,) = shown(bar, states)
    assert (progress["value"], progress["max"]) == (1, 3)


def as_far_as_the_last_slider(number):
    sources = [cell.source for cell in code_cells(number) if not tagged(cell, "race")]
    while sources and "Explorer(" not in sources[-1]:
        sources.pop()
    return sources


def test_every_slider_of_every_lesson_moves(old_widgets):
    lessons = [as_far_as_the_last_slider(number) for number in LESSONS]
    cells = [SLIDERS.format(sources=sources) for sources in lessons]
    results, states = run_in_kernel(old_widgets, cells)
    for number, sources, outputs in zip(LESSONS, lessons, results):
        boxes = [s for s in shown(outputs, states) if "svm-live" in s["_dom_classes"]]
        assert len(boxes) == "".join(sources).count("Explorer("), number
