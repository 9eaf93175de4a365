"""A real browser leaves each slider on its setting, and can bring it back there."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.support import lab as driver

pytestmark = [pytest.mark.one_python, pytest.mark.sweep]

SLIDERS = """
from helpers.plots import new_figure
from helpers.widgets import linear_slider
from helpers.widgets import Explorer, log_slider

sliders = {
    "C": log_slider(5, low=-2, high=4, step=0.5),
    "gamma": log_slider(0.0007, low=-2, high=2, step=0.25),
    "weight": log_slider(20, low=0, high=10, step=1, base=2),
    "spread": linear_slider(1.23, low=0.5, high=2.5, step=0.1),
    "epsilon": linear_slider(0.3, low=0, high=2, step=2 / 15),
    "nu": linear_slider(0.013, low=0.05, high=0.9, step=0.05),
}

def draw(ax, **values):
    return " ".join(f"{value:.12g}" for value in values.values())

figure, ax = new_figure(height=1)
Explorer(figure, draw, "Empty axes, under the sliders' values.", **sliders)
"""
SETTINGS = "5 0.0007 20 1.23 0.3 0.013"


def test_a_slider_starts_on_its_setting_and_returns_to_it(browser, tmp_path):
    lesson = new_notebook(cells=[new_code_cell(SLIDERS)])
    lesson.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    with driver.jupyter_lab(tmp_path) as lab:
        nbformat.write(lesson, tmp_path / "notebooks" / "starts.ipynb")
        page = driver.open_window(browser, lab)
        driver.close_lesson(page)
        driver.open_lesson(page, "starts.ipynb")
        driver.run_all(page)
        live = page.locator(".svm-live")
        live.locator(".noUi-handle").nth(5).wait_for()
        readouts = live.locator(".widget-readout").all_inner_texts()
        assert list(map(float, readouts)) == list(map(float, SETTINGS.split()))

        at_the_settings = live.get_by_text(SETTINGS, exact=True)
        for handle in live.locator(".noUi-handle").all():
            at_the_settings.wait_for(timeout=20_000)
            handle.press("ArrowRight")
            at_the_settings.wait_for(state="detached", timeout=20_000)
            handle.press("ArrowLeft")
        at_the_settings.wait_for(timeout=20_000)
        page.close()
