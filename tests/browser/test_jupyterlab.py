"""The lessons in a real JupyterLab: run, moved by keyboard, and shown as slides."""

import pytest

from tests.support import lab as driver
from tests.support.lessons import LESSONS, by_lesson, notebook, run

pytestmark = pytest.mark.one_python


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with driver.jupyter_lab(tmp_path_factory.mktemp("my lab")) as address:
        yield address


@pytest.fixture(scope="session")
def window(browser, lab):
    window = driver.open_window(browser, lab)
    yield window
    window.close()


@pytest.fixture
def page(window):
    """The shared window. The lesson that a test opens in it is closed afterwards."""
    yield window
    driver.close_lesson(window)


def test_the_launcher_opens_the_first_lesson_and_keeps_the_token_on(browser, lab):
    url, token = lab
    page = browser.new_page()
    assert page.request.get(f"{url}api/contents").status == 403
    page.goto(f"{url}?token={token}")
    assert "Start here" in page.locator(".jp-Notebook h1").inner_text(timeout=90_000)
    page.close()


def test_a_still_picture_stands_in_for_lesson_05s_sliders_until_they_are_live(page):
    driver.open_lesson(page, LESSONS["05"].name)
    pictures = page.locator("img[alt^='Left: the clouds']:visible")
    pictures.wait_for()
    driver.run_all(page)
    live = page.locator(".svm-live")
    live.locator("img").wait_for()
    assert pictures.count() == 1
    assert "This is the true boundary" in driver.press(page, live, "tol", "ArrowRight")
    captions = [driver.press(page, live, "spread", "ArrowRight") for _ in range(3)]
    assert ["overlap" in caption for caption in captions] == [False, False, True]


SLIDE_EDGES = """() => {
    const boxes = [...document.querySelectorAll('.jp-Cell.jp-deck-mod-visible')]
        .map(cell => cell.getBoundingClientRect());
    const panel = document.querySelector('.jp-WindowedPanel-outer');
    const frame = panel.getBoundingClientRect();
    const [top, bottom] = [Math.max(frame.top, 0), Math.min(frame.bottom, 720)];
    return [boxes[0].top - top, bottom - boxes.at(-1).bottom];
}"""


def assert_each_slide_fits(page, number):
    """Click through the lesson at 1280 x 720, and move each slider on its slide."""
    page.set_viewport_size({"width": 1280, "height": 720})
    active = f"({driver.PANEL}).content.activeCellIndex"
    page.evaluate(f"{active} = 0")
    driver.execute(page, "deck:start")
    for index, cell in enumerate(notebook(number).cells):
        if cell.metadata.get("slideshow", {}).get("slide_type") == "slide":
            while (before := page.evaluate(active)) < index:
                page.locator(".jp-deck-mod-direction-forward").click()
                page.wait_for_function(f"{active} > {before}")
            page.locator(
                f".jp-deck-mod-visible[data-windowed-list-index='{index}']"
            ).wait_for()
            assert min(page.evaluate(SLIDE_EDGES)) > -1, cell.source[:80]
            if "Explorer(" in cell.source:
                live = page.locator(".svm-live:visible")
                label = live.locator(".widget-label").first.inner_text()
                assert "Drawing failed" not in driver.press(
                    page, live, label, "ArrowLeft"
                )


@pytest.mark.parametrize("number", by_lesson(LESSONS))
def test_a_lesson_runs_renders_answers_the_keyboard_and_fits_its_slides(page, number):
    driver.open_lesson(page, LESSONS[number].name)
    driver.execute(page, "notebook:clear-all-cell-outputs")
    driver.run_all(page)
    cells = page.evaluate(f"{driver.PANEL}.model.toJSON().cells")
    assert all(cell["execution_count"] for cell in cells if cell["cell_type"] == "code")
    assert (
        page.locator("[data-mime-type$='stderr'], [data-mime-type$='error']").count()
        == 0
    )

    for k, explorer in enumerate(run(number).explorers):
        live = page.locator(".svm-live").nth(k)
        for name in explorer.sliders:
            # `position` starts at its right end.
            key = "ArrowLeft" if name == "position" else "ArrowRight"
            assert "Drawing failed" not in driver.press(page, live, name, key)
    assert page.locator(".jp-Notebook mjx-container").count() > 0
    assert driver.page_faults(page.locator(".jp-Notebook")) == []
    pytest.importorskip("jupyterlab_deck")
    try:
        assert_each_slide_fits(page, number)
    finally:  # JupyterLab would remember, and open the next lesson as a slide show
        with page.expect_response(
            lambda r: r.request.method == "PUT" and "deck" in r.url
        ):
            driver.execute(page, "deck:stop")


def test_the_search_for_faults_finds_them(browser):
    page = browser.new_page()
    page.set_content(
        r"<p>$x$</p>" "\n" r"<p>\frac12</p><mjx-merror></mjx-merror><img><code>$</code>"
    )
    assert len(driver.page_faults(page.locator("body"))) == 4
    page.close()
