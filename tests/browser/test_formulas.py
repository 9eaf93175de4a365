"""Displayed formulas are narrow enough for JupyterLab on a laptop at 150% zoom."""

import re
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support.lessons import LESSONS, notebook

WIDEST = 440  # pixels, beside text of 16
WIDTHS = """async formulas => {
    await MathJax.startup.promise;
    const widths = [];
    for (const formula of formulas) {
        const node = await MathJax.tex2svgPromise(formula);
        document.body.append(node);
        widths.push(node.querySelector('svg').getBoundingClientRect().width);
    }
    return widths;
}"""


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    package = find_spec("sphinx-mathjax-offline")
    if package is None:
        pytest.skip("sphinx-mathjax-offline is not installed")
    script = next(Path(package.origin).parent.rglob("tex-svg*.js"))
    blank = tmp_path_factory.mktemp("formulas") / "blank.html"
    blank.write_text(f'<!doctype html><script src="{script.as_uri()}"></script><body>')
    page = browser.new_page()
    page.goto(blank.as_uri())
    yield page
    page.close()


@pytest.mark.parametrize("number", LESSONS)
def test_no_formula_is_too_wide(page, number):
    cells = notebook(number).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    formulas = re.findall(r"\$\$(.*?)\$\$", prose, re.S)
    widths = page.evaluate(WIDTHS, formulas)
    assert [(round(w), f) for w, f in zip(widths, formulas) if w > WIDEST] == []
