"""The offline book, opened from a folder with every other request blocked."""

import re
from io import BytesIO
from urllib.parse import urldefrag

import pytest
from matplotlib.image import imread

from tests.support.lab import page_faults
from tests.support.lessons import LESSONS, notebook

# One worker builds the book, and reads all of it.
pytestmark = [pytest.mark.one_python, pytest.mark.xdist_group("book")]

PHONE = {"width": 375, "height": 700}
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


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    pytest.importorskip("myst_nb")
    from svm_course.book import build

    folder = tmp_path_factory.mktemp("book")
    assert build(folder / "built") == 0
    return (folder / "built").rename(folder / "usb stick")


@pytest.fixture
def open_page(browser, site):
    page, refused = browser.new_page(), []

    def guard(route):
        if route.request.url.startswith(site.as_uri()):
            route.continue_()
        else:
            route.abort()

    def open_page(name):
        page.goto((site / f"{name}.html").as_uri())
        page.evaluate("async () => { await MathJax.startup.promise }")
        page.evaluate("async () => { await document.fonts.ready }")
        return page

    page.route("**/*", guard)
    page.on("requestfailed", lambda request: refused.append(request.url))
    yield open_page
    page.close()
    assert refused == []


@pytest.mark.parametrize("number", LESSONS)
def test_a_page_has_its_mathematics_figures_folds_and_links(open_page, site, number):
    page = open_page(LESSONS[number].stem)
    article, stored = page.locator("article"), str(notebook(number))
    assert page_faults(article) == []
    assert article.locator("mjx-container").count() > 0
    assert article.locator("img:visible").count() == stored.count("<img alt=")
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


def test_the_book_does_not_vouch_for_the_readers_set_up(open_page):
    report = open_page(LESSONS["00"].stem).locator(".cell_output").first.inner_text()
    assert report.startswith("Nothing has been checked yet.")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_reference_prints_on_one_page(open_page, paper):
    page = open_page("reference")
    assert page_faults(page.locator("article")) == []
    pdf = page.pdf(
        format=paper, margin=dict.fromkeys(["top", "bottom", "left", "right"], "12mm")
    )
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1
