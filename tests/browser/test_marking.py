"""From JupyterLab's Save to the marker's pages, in a real browser."""

import nbformat
import pytest

from tests.support import lab as driver
from tests.support.homework import cell_of, full_marks, judged, solved
from tests.support.marking import Class, photograph, work

pytestmark = [
    pytest.mark.one_python,
    pytest.mark.sweep,
    pytest.mark.xdist_group("marking"),
]

PLACE = "http://127.0.0.1:9/"  # every request is stopped before it is sent
UNRULY = f"""\
<script>document.title = "ran"</script> <img src="{PLACE}a" onerror="alert(1)">
<iframe src="{PLACE}b"></iframe> <meta http-equiv="refresh" content="0; {PLACE}c">
</div></section><style>@import "{PLACE}d"</style> <svg onload="alert(1)">

![a]({PLACE}e) [b](javascript:alert(1)) <{PLACE}f> ![c"><script>](x"onerror="alert(1))

$\\text{{<script>alert(1)</script>}}$ $\\href{{{PLACE}g}}{{x}}$ $\\<b>$

$$a$$ (x" onclick="alert(1))

```"><script>alert(1)</script>
```
"""


def test_receipts_survive_run_all_and_save_in_jupyterlab(browser, tmp_path):
    with driver.jupyter_lab(tmp_path) as lab:
        path = tmp_path / "notebooks" / "homework" / "mine.ipynb"
        nbformat.write(solved(3, "Zoë <b>"), path)
        page = driver.open_window(browser, lab)
        driver.open_lesson(page, "homework/mine.ipynb")
        driver.run_all(page)
        last = page.locator(".jp-OutputArea-output", has_text="8 of the 8 computed")
        assert "for the ID zoë<b>" in last.inner_text()
        page.evaluate(f"{driver.PANEL}.context.save()")
        page.close()
    assert judged(path.read_text(encoding="utf-8")).automatic == full_marks(3)


def test_the_pages_draw_formulas_and_pictures_and_run_and_load_nothing(
    browser, tmp_path
):
    group = Class(tmp_path)
    honest = work("ann", set1_1a=r"$$\frac{a}{b}$$ ![](attachment:a.png)")
    cell_of(honest, "set1_1a").attachments = {"a.png": {"image/png": photograph()}}
    group.put("ann.ipynb", honest)
    group.put("<script>alert(1)", work("<img src=x>", set1_1a=UNRULY))
    group.mark()
    group.fill("1")
    group.enter("ann.ipynb", "set1_total", comment=UNRULY)
    group.mark()

    # With the page's own policy set aside, so that both defences are seen to hold.
    page = browser.new_context(bypass_csp=True).new_page()
    events = []
    page.route("http*://**", lambda route: route.abort())
    page.on("request", lambda request: events.append(request.url))
    page.on("dialog", lambda dialog: events.append(dialog.dismiss()))
    paths = [tmp_path / "answers" / "set1_1a.html", *tmp_path.glob("feedback/*")]
    for path in paths:
        page.goto(path.as_uri())
        assert "default-src 'none'" in page.content()
        assert '<script>document.title = "ran"</script>' in page.inner_text("body")
        active = "script, iframe, svg, a, body meta, body style, [onerror], [onclick]"
        assert page.locator(active).count() == 0
    assert events == [path.as_uri() for path in paths]
    page.context.close()

    page = browser.new_page()
    page.goto(paths[0].as_uri())
    assert page.locator(".answer img").evaluate("img => img.naturalWidth") == 60
    above, below = page.locator(".answer mfrac mi").all()
    assert above.bounding_box()["y"] < below.bounding_box()["y"]
    page.close()
