"""The lessons in a real JupyterLab: run, and moved by keyboard."""

from dataclasses import dataclass

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.support import lab as driver
from tests.support.lessons import LESSONS

# One worker takes them all, so that JupyterLab is started once.
pytestmark = [pytest.mark.one_python, pytest.mark.xdist_group("JupyterLab")]


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("my lab")


@pytest.fixture(scope="session")
def lab(browser, folder):
    with driver.jupyter_lab(folder) as address:
        yield address


@dataclass
class Window:
    page: object
    first_heading: str  # of the lesson that opened by itself


@pytest.fixture(scope="session")
def window(browser, lab):
    page = driver.open_window(browser, lab)
    heading = page.locator(".jp-Notebook h1").inner_text()
    driver.close_lesson(page)
    yield Window(page, heading)
    page.close()


@pytest.fixture
def page(window):
    """The shared window. The lesson that a test opens in it is closed afterwards."""
    yield window.page
    driver.close_lesson(window.page)


def test_the_launcher_opens_the_first_lesson_and_keeps_the_token_on(
    browser, lab, window
):
    assert "Start here" in window.first_heading
    url, _ = lab
    with browser.new_context() as without_token:
        assert without_token.request.get(f"{url}api/contents").status == 403


def test_a_still_picture_stands_in_for_lesson_05s_sliders_until_they_are_live(page):
    driver.open_lesson(page, LESSONS["05"].name)
    pictures = page.locator(".jp-OutputArea:has(.svm-still) img:visible")
    pictures.wait_for()
    assert "Figure: Left: the clouds" in page.locator(".svm-still").aria_snapshot()
    driver.run_all(page)
    live = page.locator(".svm-live")
    live.locator("img").wait_for()
    assert pictures.count() == 1
    assert "This is the true boundary" in driver.press(page, live, "tol")
    captions = [driver.press(page, live, "spread") for _ in range(3)]
    assert ["overlap" in caption for caption in captions] == [False, False, True]


WIDGETS = """
from ipywidgets import IntSlider
from helpers.plots import new_figure
from helpers.study_plots import with_bar
from helpers.widgets import Explorer

def draw(ax, k):
    ax.axvline(k / 10)
    return f"k is {k}."

with_bar(int, calls=1)()
figure, ax = new_figure()
ax.set_xlim(0, 1)
Explorer(figure, draw, "A line that the slider moves.", k=IntSlider(1))
"""
FORGET_LABS_CLASSES = """area => {
    for (const node of [area, ...area.querySelectorAll("*")]) {
        node.classList.remove(...[...node.classList].filter(c => c.startsWith("jp-")));
    }
}"""


def assert_slider_is_live(page):
    live = page.locator(".svm-live:visible")
    live.locator("img").wait_for()
    assert (
        page.locator(".svm-still:visible, .jp-RenderedImage img:visible").count() == 0
    )
    assert "progress" not in page.locator(".jp-OutputArea").inner_text()
    assert page.locator(".widget-hprogress").count() == 0
    assert driver.press(page, live, "k") == "k is 2."


def assert_slider_is_a_still(page):
    still = page.locator(".svm-still:visible")
    page.locator(".jp-RenderedImage img").wait_for()
    assert "k is 1." in still.inner_text()
    assert "Run All Cells" in still.inner_text()
    assert page.locator(".noUi-handle:visible").count() == 0


def test_a_slider_is_shown_only_while_its_kernel_lives(page, folder):
    kernel = {"name": "python3", "display_name": "Python 3"}
    lesson = new_notebook(cells=[new_code_cell(WIDGETS)])
    lesson.metadata.kernelspec = kernel
    nbformat.write(lesson, folder / "notebooks" / "widgets.ipynb")
    driver.open_lesson(page, "widgets.ipynb")
    driver.run_all(page)
    driver.execute(page, "docmanager:save")

    # Reopened, with the same kernel.
    page.evaluate(f"{driver.PANEL}.dispose()")
    driver.open_lesson(page, "widgets.ipynb")
    assert_slider_is_live(page)

    page.evaluate(f"{driver.PANEL}.sessionContext.restartKernel()")
    assert_slider_is_a_still(page)

    # Reopened, with a new kernel. Only the slider is missed, and its error is hidden.
    driver.close_lesson(page)
    driver.open_lesson(page, "widgets.ipynb")
    error = page.get_by_text("Error displaying")
    error.wait_for(state="attached")
    assert not error.is_visible()
    assert_slider_is_a_still(page)

    driver.run_all(page)
    assert_slider_is_live(page)
    page.evaluate(f"{driver.PANEL}.sessionContext.shutdown()")
    assert_slider_is_a_still(page)


def test_a_live_slider_shows_once_without_jupyterlabs_classes(page):
    driver.open_lesson(page, LESSONS["00"].name)
    driver.run_all(page)
    page.locator(".svm-live img").wait_for()
    for area in page.locator(".jp-OutputArea:has(.svm-live)").element_handles():
        area.evaluate(FORGET_LABS_CLASSES)
    assert page.locator(".svm-live img").is_visible()
    assert page.locator(":has(> * > .svm-still) + * img:visible").count() == 0
    assert page.locator(".svm-still:visible").count() == 0


def test_the_playground_and_python_keep_each_other_up_to_date(page):
    driver.open_lesson(page, "playground.ipynb")
    page.locator(".jp-RenderedImage img").first.wait_for()
    driver.run_all(page)
    boards = page.locator(".svm-playground[data-state]")
    boards.nth(7).wait_for()
    assert page.locator(".svm-still:visible").count() == 0
    assert driver.page_faults(page.locator(".jp-Notebook")) == []

    def in_python(code):
        kernel = f"{driver.PANEL}.sessionContext.session.kernel"
        script = f"code => {kernel}.requestExecute({{code}}).done"
        assert page.evaluate(script, code)["content"]["status"] == "ok", code

    cells = len(cells_on(page))
    boards.first.locator("canvas").click(position={"x": 40, "y": 300})
    for key in "cbdd":  # JupyterLab would take these to add and delete cells
        page.keyboard.press(key)
    boards.first.get_by_text("Of 25 points").wait_for()
    assert len(cells_on(page)) == cells
    in_python("assert len(board.y) == 25 and board.X[-1, 0] < -5")

    in_python("board.set_points([[1000, 0], [1004, 0]], ['a', 'b'])")
    boards.first.get_by_text("The margin is 2. Of 2 points").wait_for()
    boards.first.get_by_role("button", name="Undo").click()
    boards.first.get_by_text("Of 25 points").wait_for()
    in_python("assert len(board.y) == 25")

    page.evaluate(f"{driver.PANEL}.sessionContext.restartKernel()")
    page.locator(".svm-still:visible").nth(7).wait_for()
    assert page.locator(".svm-playground:visible").count() == 0


def cells_on(page):
    """The open lesson's cells, without their bulky outputs."""
    cells = f"{driver.PANEL}.model.toJSON().cells"
    return page.evaluate(f"{cells}.map(({{outputs, ...rest}}) => rest)")


def assert_sliders_answer(page, live):
    labels = live.locator(".widget-slider .widget-label").all_inner_texts()
    assert labels
    for label in labels:
        assert "Drawing failed" not in driver.press(page, live, label)


@pytest.mark.sweep
@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_runs_renders_and_answers_the_keyboard(page, number):
    driver.open_lesson(page, LESSONS[number].name)
    driver.execute(page, "notebook:clear-all-cell-outputs")
    driver.run_all(page)
    cells = cells_on(page)
    assert all(cell["execution_count"] for cell in cells if cell["cell_type"] == "code")
    errors = page.locator("[data-mime-type$='stderr'], [data-mime-type$='error']")
    assert errors.count() == 0

    for k in range(sum("Explorer(" in cell["source"] for cell in cells)):
        live = page.locator(".svm-live:has(.widget-slider)").nth(k)
        live.locator("img").wait_for()
        assert_sliders_answer(page, live)
    assert page.locator(".jp-Notebook mjx-container").count() > 0
    assert driver.page_faults(page.locator(".jp-Notebook")) == []


def test_the_search_for_faults_finds_them(browser):
    page = browser.new_page()
    page.set_content(
        r"<p>$x$</p>" "\n" r"<p>\frac12</p><mjx-merror></mjx-merror><img><code>$</code>"
    )
    assert len(driver.page_faults(page.locator("body"))) == 4
    page.close()
