"""The written answers are found, and shown as formulas and pictures."""

import base64
import io
import json
import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from PIL import Image

from svm_course.layout import RUBRICS
from svm_course.teacher.marking import rendering
from svm_course.teacher.marking.markup import rendered
from tests.support.homework import cell_of, filled_in, judged
from tests.support.marking import photograph, work


def pictures_in(html):
    found = re.findall(r'<img src="data:image/jpeg;base64,([^"]*)"', html)
    return [Image.open(io.BytesIO(base64.b64decode(each))) for each in found]


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_writing_is_found_in_the_question_and_in_added_cells(number):
    part = f"set{number}_1a"
    notebook = filled_in(number, "ann", {part: "Then this."})
    place = notebook.cells.index(cell_of(notebook, part))
    notebook.cells[place - 1].source += "\n\nFirst, this."
    notebook.cells.insert(place + 1, new_code_cell("# And that."))
    notebook.cells.insert(1, new_markdown_cell("A note to myself."))
    first, second = judged(json.dumps(notebook)).submission.written.values()
    assert re.findall(r"\w.*", first) == ["First, this.", "Then this.", "And that."]
    assert second == ""


def test_one_page_has_the_rubric_and_every_answer_with_its_row(group):
    for name in ["ann", "bo"]:
        group.put(f"{name}.ipynb", work(name, set1_3b=f"As {name} says, $x^2$."))
    group.mark()
    page = group.answers("set1_3b")
    assert rendered((RUBRICS / "set1_3b.md").read_text(encoding="utf-8")) in page
    for section in page.split("<section>")[1:]:
        row, name = re.search(r"Row (\d+) · ID (\w+)", section).groups()
        entry = group.rows()[int(row) - 2]
        assert (entry["student"], entry["part"]) == (f"ID {name}", "set1_3b")
        assert f"As {name} says, <math>" in section
    assert page.count("<section>") == 2


@pytest.mark.parametrize(
    "source",
    [
        "![a](attachment:my%20page.png)",
        '<img width="300" src="attachment:my page.png">',
        "It is attached.",
        "![a](attachment:my%20page.png)" * 3,
    ],
)
def test_an_attached_picture_is_shown_once(source):
    notebook = work("ann", set1_1a=source)
    cell_of(notebook, "set1_1a").attachments = {
        "my page.png": {"image/png": photograph()}
    }
    text = judged(json.dumps(notebook)).submission.written["set1_1a"]
    assert [each.size for each in pictures_in(rendered(text))] == [(60, 40)]


def test_a_picture_pasted_in_colab_or_shown_by_code_is_shown():
    notebook = work("ann", set1_1a=f"![a](data:image/png;base64,{photograph()})")
    shown = new_output("display_data", {"image/png": photograph((30, 30))})
    place = notebook.cells.index(cell_of(notebook, "set1_1a"))
    notebook.cells.insert(place + 1, new_code_cell("Image('a.png')", outputs=[shown]))
    text = judged(json.dumps(notebook)).submission.written["set1_1a"]
    assert [each.size for each in pictures_in(rendered(text))] == [(60, 40), (30, 30)]


def test_a_phones_photograph_is_turned_upright_and_made_smaller():
    exif = Image.Exif()
    exif[0x0112] = 6  # the orientation: on its side
    encoded = photograph((4000, 3000), "JPEG", exif=exif)
    (picture,) = pictures_in(rendered(f"![](data:image/jpeg;base64,{encoded})"))
    assert picture.size == (1200, 1600)


@pytest.mark.parametrize(
    "text",
    [
        r"$\lVert w \rVert^2 < \tfrac12$",
        r"so $$\sum_i \alpha_i y_i = 0$$ holds",
        "So\n$$\na = b\n- c\n$$",
        "$$\n\\begin{aligned}\na &= b \\\\\n\n&= c\n\\end{aligned}\n$$",
        "Thus\n\\begin{align*}\na &= b\n\\end{align*}",
        r"$$\begin{split} a &= b \mbox{ so} \end{split} \tag{1}$$",
        r"\begin{eqnarray} a &=& b \end{eqnarray}",
        r"$ x_1 * x_2 * x_3 $",
        r"\(a_1 + b_1\)",
        r"\[ \frac{a}{b} \]",
    ],
)
def test_a_formula_is_typeset(text):
    html = rendered(text)
    assert html.count("<math") == 1
    assert not re.search(r"[$\\]|<code|<em>|<li>", html)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("if a<b and c>d", "a&lt;b and c&gt;d"),
        (r"`$a$` costs \$1 or \$2", "<code>$a$</code> costs $1 or $2"),
        ("x_i*y_i*(w)**2, *so*", "x_i*y_i*(w)**2, <em>so</em>"),
        ("$x^2^3$", "<code>x^2^3</code>"),
        ("$" + "{" * 9000 + "}" * 9000 + "$", "<code>{{{"),
        (r"$\newcommand{\q}[1]{#1#1#1}\q{\q{\q x}}$", "<code>"),
        ("$" + "(" * 19_000 + "$", "<code>((("),
        ("![](photo.jpg)", "not in the notebook: photo.jpg"),
        ("![](data:image/png;base64,AAAA)", "cannot be read"),
        ("a " * 20_000, "more than a page shows"),
        ("\ud800", "?"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_cannot_be_drawn_is_shown_as_typed_or_named(text, shown):
    assert shown in rendered(text)


def test_an_answer_that_would_never_be_drawn_is_shown_as_typed(monkeypatch):
    endless = "$" + r"\langle " * 200 + "<b>$"
    with monkeypatch.context() as patch:
        patch.setattr(rendering, "LONGEST_WAIT", 0.2)
        html = rendering.rendered_in_time(endless)
    assert "took too long" in html and r"\langle &lt;b&gt;$" in html
    assert rendering.rendered_in_time("Then $x^3$.") == rendered("Then $x^3$.")


TABLE = """<style>td { color: red }</style><table><tr><th>C</th><th>accuracy</th></tr>
<tr><td onclick="alert(1)">100</td><td>0.95 &lt; 1</td></tr></table>
<script>ran()</script>"""


@pytest.mark.parametrize(
    ("kind", "fields", "shown"),
    [
        ("stream", {"text": "C  $a$\n\x1b[1m<b>\x1b[0m\n"}, "C  $a$\n&lt;b&gt;\n"),
        ("stream", {"text": "line\n" * 10_000}, "more output than a page shows"),
        ("execute_result", {"data": {"text/plain": "array([0.95])"}}, "array([0.95])"),
        (
            "display_data",
            {"data": {"text/html": TABLE, "text/plain": "<Styler>"}},
            "<code>C    accuracy\n100  0.95 &lt; 1\n</code>",
        ),
        ("display_data", {"data": {"text/markdown": "|C|\n|-|\n|1|"}}, "<td>1</td>"),
        ("display_data", {"data": {"text/latex": "$x^2$"}}, "<msup>"),
        (
            "error",
            {"ename": "NameError", "evalue": "x", "traceback": []},
            "NameError: x",
        ),
    ],
    ids=["stream", "long", "plain", "html", "markdown", "latex", "error"],
)
def test_what_an_added_cell_printed_is_shown(kind, fields, shown, group):
    notebook = work("ann", 4, set4_3c="See the table.")
    place = notebook.cells.index(cell_of(notebook, "set4_3c")) + 1
    code = new_code_cell("table", outputs=[new_output(kind, **fields)])
    notebook.cells[place:place] = [code, new_markdown_cell("So C = 100 is best.")]
    group.put("ann.ipynb", notebook)
    group.mark()
    page = group.answers("set4_3c").partition("<details>")[0]
    assert page.index(shown) < page.index("So C = 100 is best.")
