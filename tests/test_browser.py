import pytest

from tests import lab as driver
from tests.lessons import LESSONS, notebook


@pytest.fixture(scope="module")
def browser():
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with driver.jupyter_lab(tmp_path_factory.mktemp("my lab")) as address:
        yield address


def test_the_launcher_opens_the_first_lesson_and_keeps_the_token_on(browser, lab):
    url, token = lab
    page = browser.new_page()
    assert page.request.get(f"{url}api/contents").status == 403
    page.goto(f"{url}?token={token}")
    assert "Start here" in page.locator(".jp-Notebook h1").inner_text(timeout=90_000)
    page.close()


def test_both_sliders_of_lesson_05_change_the_picture(browser, lab):
    page = driver.open_lesson(browser, lab, LESSONS["05"].name)
    index = next(i for i, cell in enumerate(notebook("05").cells) if "Explorer(" in cell.source)
    pictures = page.locator("img[alt^='Left: the clouds']:visible")
    driver.scroll_to(page, index)
    pictures.wait_for()  # the still, before anything has run

    driver.run_all(page)
    driver.scroll_to(page, index)
    live = page.locator(".svm-live")
    live.locator("img").wait_for()
    assert pictures.count() == 1
    assert "This is the true boundary" in driver.press(page, live, "tol", "ArrowRight")
    captions = [driver.press(page, live, "spread", "ArrowRight") for _ in range(3)]
    assert ["overlap" in caption for caption in captions] == [False, False, True]
    page.close()
