"""A teacher's TeX works on slides as it does in the book."""

import pytest
from nbformat.v4 import new_code_cell, new_output

from svm_course.teacher.commands.build import build
from tests.support.commands import write, write_notebook
from tests.support.decks import unit_with
from tests.support.slides import wait_for_deck

pytestmark = [
    pytest.mark.sweep,
    pytest.mark.one_python,
    pytest.mark.xdist_group("a teacher's TeX"),
]

MACROS = "$$\n\\newcommand{\\vv}[1]{\\boldsymbol{#1}}\n\\def\\id{%s}\n$$"
DECK = r"""# On $\vv{w}$
## Two lessons
@formula one/Shown
@formula two/Shown
Notes: $\boldsymbol{x} + \cancel{\vv{y}}$
## Bad
$\frac{1$ and $\require{missing} x$ and $$x
## After
<div class="alert">$\vv{z}$

| a |
|---|
| $|x|$ |

</div></div>
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tex")
    latex = new_output("display_data", {"text/latex": r"$\vv{s}$", "text/plain": "s"})
    for name, digit in [("one", 1), ("two", 2)]:
        shown = "## Shown\n\\begin{equation}\\id\\label{a}\\end{equation}"
        sympy = new_code_cell("s", outputs=[latex])
        write_notebook(folder / f"{name}.ipynb", MACROS % digit, shown, "## S", sympy)
    write(folder / "class.md", DECK)
    lines = ['lessons = ["one.ipynb", "two.ipynb"]', 'decks = ["class.md"]']
    unit = unit_with(folder, *lines)
    build(folder / "built", unit, cache=folder / "cache", with_slides=True)
    return folder / "built"


def formulas(page, where):
    return page.locator(f"{where} mjx-assistive-mml").all_text_contents()


def test_macros_work_and_a_bad_formula_spoils_only_itself(browser, site):
    page = browser.new_page()
    page.goto((site / "slides" / "class.html").as_uri())
    wait_for_deck(page)
    assert formulas(page, "h1") == ["w"]
    assert formulas(page, ".is-formula > p > .math") == ["1", "2"]
    assert page.locator(".notes menclose mi").text_content() == "y"
    assert formulas(page, ".slides > section:nth-child(4) .body") == ["z", "|x|"]
    assert page.evaluate("Reveal.getTotalSlides()") == 5

    page.goto((site / "slides" / "one.html").as_uri())
    wait_for_deck(page)
    assert formulas(page, ".is-formula > p > .math") == ["1", "s"]
    titles = page.locator(".slides h2").all_text_contents()
    assert titles == ["Shown", "S", "The map"]  # and none for the macros
    page.close()
