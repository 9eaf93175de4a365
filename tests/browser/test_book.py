"""The offline book, opened from a folder with every other request blocked."""

import re
from urllib.parse import urldefrag

import pytest

from tests.support.lab import page_faults
from tests.support.lessons import LESSONS, notebook

# One worker builds the book, and reads all of it.
pytestmark = [pytest.mark.one_python, pytest.mark.xdist_group("book")]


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


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_reference_prints_on_one_page(open_page, paper):
    page = open_page("reference")
    assert page_faults(page.locator("article")) == []
    pdf = page.pdf(
        format=paper, margin=dict.fromkeys(["top", "bottom", "left", "right"], "12mm")
    )
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1
