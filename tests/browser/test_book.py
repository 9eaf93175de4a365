"""The offline book, opened from a folder with every other request blocked."""

import json
import re
from io import BytesIO
from urllib.parse import urldefrag

import pytest
from matplotlib.image import imread

from svm_course.layout import GLOSSARY
from svm_course.teacher.book.glossary import terms_of
from svm_course.teacher.book.pages import slider_cells
from svm_course.teacher.units import read_unit
from tests.support.demonstrations import demonstration, is_quoted_from
from tests.support.lab import page_faults
from tests.support.lessons import LESSONS, notebook, tagged

# One worker builds the book, and reads all of it.
pytestmark = [pytest.mark.one_python, pytest.mark.xdist_group("book")]

PHONE = {"width": 375, "height": 700}
HEADER = 64  # pixels, at the top of a phone's screen
# A formula must fit the column or scroll within it, and not scroll for no reason.
FORMULAS_OUT_OF_REACH = """() => {
    const edges = node => node.getBoundingClientRect();
    const column = edges(document.querySelector('article'));
    return [...document.querySelectorAll('article mjx-math')].filter(formula => {
        const box = formula.closest('.table-wrapper')
            ?? formula.closest('.math-wrapper, span.math');
        box.scrollLeft = 0;
        const startsInView = edges(formula).left > column.left - 3;
        box.scrollLeft = box.scrollWidth;
        const endsInView = edges(formula).right < column.right + 3;
        const isShort = box.matches('span') && edges(formula).width < 200;
        return !startsInView || !endsInView || (isShort && box.scrollLeft > 1);
    }).map(formula => formula.parentNode.textContent);
}"""


@pytest.mark.parametrize("number", LESSONS)
def test_a_page_has_its_mathematics_figures_folds_and_links(open_page, site, number):
    page = open_page(LESSONS[number].stem)
    article = page.locator("article")
    cells = notebook(number).cells
    stored = str([cell for cell in cells if not tagged(cell, "notebook-only")])
    assert page_faults(article) == []
    assert article.locator("mjx-container").count() > 0
    figures = article.locator("img:visible, .svm-playground canvas")
    assert figures.count() == stored.count("image/png")
    solutions = article.locator(
        "details", has=page.locator("summary", has_text="Solution")
    )
    assert solutions.count() == stored.count("<summary>Solution")
    for solution in solutions.all():
        assert not solution.locator("pre").is_visible()
        solution.locator("summary").click()
        assert solution.locator("pre").is_visible()
    links = page.locator(".main a[href], nav a[href]").evaluate_all(
        "all => all.map(a => a.href)"
    )
    local = {urldefrag(link).url for link in links if link.startswith("file:")}
    assert local <= {path.as_uri() for path in site.glob("*.html")}
    assert page.locator("a.next-page").is_visible()

    page.set_viewport_size(PHONE)  # with the solutions still unfolded
    assert page.evaluate(FORMULAS_OUT_OF_REACH) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    for figure in article.locator(".cell_output img, .svm-film").all():
        box = figure.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= PHONE["width"]
        assert box["height"] <= PHONE["height"] - HEADER
    assert "Previous:" not in article.inner_text()  # the theme has that link

    assert page.locator(".svm-film").count() == len(slider_cells(cells))
    assert_sliders_move_and_nothing_jumps(page)
    assert_demonstration_can_be_given(page, number)


def test_on_a_phone_a_tap_enlarges_a_figure_and_another_goes_back(open_page):
    page = open_page(LESSONS["18"].stem)
    page.set_viewport_size(PHONE)
    film = page.locator(".svm-film").last
    film.get_by_role("slider").press("End")
    wait_for_frame(film, film_data(film)["frames"][-1])
    film.locator("img").tap()
    large = page.locator("dialog img")
    assert large.get_attribute("src") == film_data(film)["frames"][-1]["picture"]
    assert large.bounding_box()["width"] == large.evaluate("x => x.naturalWidth") > 700
    page.touchscreen.tap(100, 300)
    large.wait_for(state="detached")


def test_after_back_the_playgrounds_controls_agree_with_its_board(open_page):
    page = open_page("playground")
    board = page.locator(".svm-playground").first
    board.locator("[name=kernel]").select_option("rbf")
    board.locator("[name=C]").fill("0")
    open_page("reference").go_back()
    page.wait_for_timeout(300)  # a browser restores a form after the page has loaded
    assert board.locator("[name=kernel]").input_value() == "linear"
    assert board.locator("[name=C]").input_value() == "3.25"
    assert board.locator("[name=shownC]").inner_text() == "hard"


def test_the_front_page_opens_with_a_live_board_and_the_routes(open_page):
    page = open_page("index")
    assert page_faults(page.locator("article")) == []
    assert page.locator("#choose-a-route li").count() == 3
    groups = page.locator(".sidebar-tree .caption").all_text_contents()
    assert groups[:-1] == [title for title, _ in read_unit().parts()]
    page.set_viewport_size(PHONE)
    board = page.locator("article canvas").bounding_box()
    assert board["y"] + board["height"] < PHONE["height"]


def shaded_sides(box):
    """Whether the left and the right edge of a blank formula are darkened."""
    pixels = imread(BytesIO(box.screenshot()))
    row = pixels[len(pixels) // 2, :, 0]
    return row[:8].min() < 0.8, row[-8:].min() < 0.8


@pytest.mark.parametrize("kind", [".math-wrapper", "span.math"])
def test_on_a_phone_a_shadow_shows_where_a_formula_goes_on(open_page, kind):
    page = open_page(LESSONS["01"].stem)
    page.set_viewport_size(PHONE)
    box = page.locator(f"article {kind}").first
    formula = box.locator("mjx-math")
    blank = "(node, width) => node.style = `width: ${width}px; opacity: 0`"
    formula.evaluate("node => node.replaceChildren(node.firstChild)")
    formula.evaluate(blank, 200)
    assert shaded_sides(box) == (False, False)
    formula.evaluate(blank, 440)
    assert shaded_sides(box) == (False, True)
    box.evaluate("box => box.scrollLeft = box.scrollWidth")
    assert shaded_sides(box) == (True, False)


def film_data(film):
    return json.loads(film.get_attribute("data-film"))


def wait_for_frame(film, frame):
    picture = film.locator(f'img[src="{frame["picture"]}"]')
    picture.wait_for(state="attached", timeout=10_000)
    caption = film.locator("p").get_by_text(frame["caption"], exact=True)
    caption.wait_for(timeout=10_000)
    assert picture.evaluate("image => image.naturalWidth") > 0


def assert_sliders_move_and_nothing_jumps(page):
    for film in page.locator(".svm-film").all():
        frames = film_data(film)["frames"]
        height = film.bounding_box()["height"]
        assert len({frame["picture"] for frame in frames}) > 1
        for key, frame in [("End", frames[-1]), ("Home", frames[0])]:
            for slider in film.get_by_role("slider").all():
                slider.press(key)
            wait_for_frame(film, frame)
            assert film.bounding_box()["height"] == pytest.approx(height, abs=0.1)
        assert film.evaluate("film => film.scrollWidth <= film.clientWidth")


def stop_labelled(labels, typed):
    if typed == "last":
        return len(labels) - 1
    values = [float(label) for label in labels]
    nearest = min(values, key=lambda value: abs(value - float(typed)))
    assert nearest == pytest.approx(float(typed), rel=0.02, abs=0)
    return values.index(nearest)


def assert_demonstration_can_be_given(page, number):
    steps = [step for step in demonstration(number) if step.settings]
    for step in steps:
        film = page.locator(".svm-film")
        for name in step.settings:
            film = film.filter(has=page.get_by_role("slider", name=name, exact=True))
        film = film.first
        data = film_data(film)
        index = 0
        for slider in data["sliders"]:
            stop = stop_labelled(slider["labels"], step.settings[slider["name"]])
            film.get_by_role("slider", name=slider["name"], exact=True).fill(str(stop))
            index = index * len(slider["labels"]) + stop
        wait_for_frame(film, data["frames"][index])
        for quotation in step.quotations:
            assert is_quoted_from(quotation, film.locator("p").inner_text())


def test_a_slider_follows_a_mouse_and_a_finger(open_page):
    page = open_page(LESSONS["00"].stem)
    film = page.locator(".svm-film")
    data = film_data(film)
    slider = film.get_by_role("slider")
    slider.hover()
    box = slider.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"], box["y"], steps=5)
    wait_for_frame(film, data["frames"][0])  # before the button is let go
    page.mouse.up()

    film.get_by_role("button", name="Raise position").tap()
    wait_for_frame(film, data["frames"][1])
    assert film.locator(".svm-value").inner_text() == data["sliders"][0]["labels"][1]
    slider.tap(position={"x": box["width"] - 2, "y": box["height"] / 2})
    wait_for_frame(film, data["frames"][-1])


def test_without_javascript_a_slider_is_a_still(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((site / f"{LESSONS['00'].stem}.html").as_uri())
        film = page.locator(".svm-film")
        data = film_data(film)
        wait_for_frame(film, data["frames"][data["sliders"][0]["start"]])
        assert film.get_by_role("slider").count() == 0


def test_the_frames_are_just_those_that_the_pages_use(site):
    pages = "".join(path.read_text("utf-8") for path in site.glob("*.html"))
    used = set(re.findall(r"frames/(\w+\.png)", pages))
    assert {path.name for path in site.glob("frames/*")} == used


def test_the_playground_follows_lesson_00_and_both_have_boards(open_page):
    for name in [LESSONS["00"].stem, "playground"]:
        page = open_page(name)
        boards = page.locator("[data-playground] canvas:visible").count()
        assert boards == page.locator("[data-playground]").count() > 0
    previous = page.locator("a.prev-page").get_attribute("href")
    assert previous == f"{LESSONS['00'].stem}.html"


def test_a_japanese_term_finds_the_glossary_and_its_lesson(browser, site):
    terms = terms_of(GLOSSARY.read_text("utf-8"))
    assert {("強双対性", "01"), ("凸包", "08")} <= set(terms)
    search = """query => Search._performSearch(...Search._parseQuery(query))
        .map(([page]) => page)"""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{(site / 'search.html').as_uri()}?q=双対")
        page.locator("#search-results a[href^='01_']").wait_for(timeout=10_000)
        for term, number in terms:
            assert {GLOSSARY.stem, LESSONS[number].stem} <= set(
                page.evaluate(search, term)
            )


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_reference_prints_on_two_sides_of_one_sheet(open_page, paper):
    page = open_page("reference")
    assert page_faults(page.locator("article")) == []
    margin = dict.fromkeys(["top", "bottom", "left", "right"], "12mm")

    def sides():
        pdf = page.pdf(format=paper, margin=margin)
        return len(re.findall(rb"/Type\s*/Page\b", pdf))

    def remove(selector):
        page.locator(selector).evaluate_all("all => all.forEach(one => one.remove())")

    assert sides() == 2
    # Even a bare heading after the kernels goes on the back.
    remove("#kernels + section ~ section, #kernels + section > :not(h2)")
    assert sides() == 2
    # All that comes before that heading fits the front.
    remove("#kernels + section")
    assert sides() == 1
