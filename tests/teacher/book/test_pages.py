"""What the book leaves out of a notebook, and what it keeps."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from svm_course.teacher.book.errors import BookError
from svm_course.teacher.book.pages import page_of
from svm_course.teacher.book.sources import for_myst
from svm_course.teacher.markdown import rewritten
from svm_widgets.pictures import description, image_tag
from tests.support.commands import write_notebook
from tests.support.decks import unit_with

ONLY = '<span class="notebook-only"'


@pytest.fixture
def page(tmp_path):
    def page(*cells):
        write_notebook(tmp_path / "99_mine.ipynb", *cells)
        unit = unit_with(tmp_path, 'lessons = ["99_mine.ipynb"]')
        cells = page_of(unit.lessons[0], unit).cells
        return [cell for cell in cells if not cell.id.startswith("unit-")]

    return page


def code(source, tag):
    verdict = new_output("stream", text="Not yet")
    return new_code_cell(source, metadata={"tags": [tag]}, outputs=[verdict])


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        (f"A{ONLY}> or\nB</span>, C{ONLY}> or D</span>.", "A, C."),
        (f'{ONLY} data-book="If $a > 1$">Run it</span>, see.', "If $a > 1$, see."),
        (f"- A\n- {ONLY}>Run it.</span>\n- B", "- A\n- B"),
    ],
)
def test_a_span_is_dropped_or_replaced(page, markdown, expected):
    assert page(new_markdown_cell(markdown))[0].source == expected


def test_a_span_that_is_never_closed_is_refused(page):
    with pytest.raises(BookError, match="99_mine.ipynb.*Run it.* a malformed span"):
        page(new_markdown_cell(f"{ONLY}>Run it."))


def test_cells_that_need_a_kernel_are_dropped(page):
    cells = [
        new_markdown_cell("Run it.", metadata={"tags": ["notebook-only"]}),
        new_markdown_cell(f"{ONLY}>Run it.</span>"),
        code("print(1)", "notebook-only"),
        code("print(1)", "setup-check"),
        code("width = ...\ncheck(lesson06.width, width)", "exercise"),
    ]
    assert page(*cells) == []


@pytest.mark.parametrize("body", ["return ...", "return abs(x)"])
def test_a_signature_or_a_bug_hunt_stays_without_its_check(page, body):
    function = f"def f(x):\n    {body}"
    (cell,) = page(code(f"{function}\n\n\ncheck(lesson01.f, f)", "exercise"))
    assert cell.source == function
    assert cell.outputs == []


def test_lines_to_uncomment_are_dropped_from_the_data(page):
    source = "# The points\nX = 1\n\n# Or type them:\n# X = 2\n\n# Or:\n# X = 3"
    (cell,) = page(code(source, "data"))
    assert cell.source == "# The points\nX = 1"
    assert cell.outputs != []


def test_a_figure_is_shown_once_with_its_description_in_any_stored_form(page):
    png = {"image/png": "AAAA", "text/plain": "A <line>"}
    image = image_tag(b"\0\0\0", "A <line>")
    today = [{"text/html": description("A <line>")}, png]
    for forms in [today, [png], [png | {"text/html": image}]]:
        outputs = [new_output("display_data", dict(data)) for data in forms]
        (cell,) = page(new_code_cell("show()", outputs=outputs))
        assert [output.data["text/html"] for output in cell.outputs] == [image]
        assert "image/png" not in cell.outputs[0].data


def test_a_bar_is_rewritten_for_tables_but_not_within_words():
    rewritten_bars = rewritten(r"$a|b$ $\text{a|b}$", formula=for_myst)
    assert rewritten_bars == r"$a\vert b$ $\text{a|b}$"
