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
## Tagged
By \eqref{b}, $$L=\frac12\|w\|^2-\sum_i\alpha_i[y_i(w^Tx_i+b)-1]\tag{3}$$
## Bad
$\frac{1$ and $\require{missing} x$ and $$x
## After
<div class="alert">$\vv{z}$

| a |
|---|
| $|x|$ |

</div></div>
"""
MIXED = r"""# Mixed
<div class="alert">Use $C>0$.</div>

| a | b |
|---|---|
| $\|w\|$ | $P(y|x)$ |

\begin{equation}e\tag{7}\label{b}\end{equation}

See \eqref{b}.
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tex")
    latex = new_output("display_data", {"text/latex": r"$\vv{s}$", "text/plain": "s"})
    for name, digit in [("one", 1), ("two", 2)]:
        shown = "## Shown\n\\begin{equation}\\id\\label{a}\\end{equation}"
        sympy = new_code_cell("s", outputs=[latex])
        write_notebook(folder / f"{name}.ipynb", MACROS % digit, shown, "## S", sympy)
    words = new_output("display_data", {"text/latex": "So $q$."})
    write_notebook(folder / "mixed.ipynb", MIXED, new_code_cell("q", outputs=[words]))
    write(folder / "class.md", DECK)
    lines = [
        'lessons = ["one.ipynb", "two.ipynb", "mixed.ipynb"]',
        'decks = ["class.md"]',
    ]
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
    assert formulas(page, ".slides > section:nth-child(5) .body") == ["z", "|x|"]
    assert page.evaluate("Reveal.getTotalSlides()") == 6
    tagged = page.locator(".slides > section:nth-child(3) .body")
    assert formulas(tagged, "")[0] == "(7)"
    assert tagged.evaluate("body => body.style.zoom") == ""

    page.goto((site / "slides" / "one.html").as_uri())
    wait_for_deck(page)
    assert formulas(page, ".is-formula > p > .math") == ["1", "s"]
    titles = page.locator(".slides h2").all_text_contents()
    assert titles == ["Shown", "S", "The map"]  # and none for the macros
    page.close()


def test_the_book_draws_the_formulas_that_jupyter_does(open_page):
    page = open_page("mixed")
    drawn = [text.replace("\u2225", "‖") for text in formulas(page, "article")]
    assert drawn == ["C>0", "‖w‖", "P(y|x)", "(7)e", "(7)", "q"]
    assert page.locator(".eqno").count() == 0
