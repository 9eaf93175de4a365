from contextlib import redirect_stderr
from io import StringIO

import pytest

from svm_course.teacher.commands.build import build
from svm_course.teacher.units import read_unit
from tests.support import lab as driver


@pytest.fixture(scope="session")
def browser():
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    """The book and its slides, built over an earlier book, and then moved."""
    folder = tmp_path_factory.mktemp("book")
    for name in ["frames/stale.png", "slides/77_deleted.html", "77_deleted.html"]:
        stale = folder / "built" / name
        stale.parent.mkdir(parents=True, exist_ok=True)
        stale.touch()
    with redirect_stderr(StringIO()) as messages:
        build(
            folder / "built",
            read_unit(),
            most_frames=4,
            cache=folder / "cache",
            with_slides=True,
        )
    assert "WARNING" not in messages.getvalue()
    assert "ERROR" not in messages.getvalue()
    return (folder / "built").rename(folder / "usb stick")


@pytest.fixture
def open_page(browser, site):
    """Open a page of the book from its folder, with every other request blocked."""
    page = browser.new_page(has_touch=True)
    refused = []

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
    page.on("pageerror", lambda error: refused.append(error.message))
    yield open_page
    page.close()
    assert refused == []
