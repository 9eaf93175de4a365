"""A teacher's solutions, hidden tests and mark schemes never reach the class."""

import base64
import json
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output, new_raw_cell

from svm_course.cli import main
from svm_course.copying.solution_blocks import without_blocks
from tests.support.commands import (
    add_words,
    call,
    files_in,
    handout_in,
    handout_of,
    text_in,
    write,
    write_notebook,
)

SECRET = "zebra-42"
BLOCK = f"### BEGIN SOLUTION\n{SECRET}\n### END SOLUTION"
UNIT = 'lessons = ["mine.ipynb"]'


def leaks(folder):
    forms = [SECRET.encode(), base64.b64encode(SECRET.encode())]
    files = files_in(folder).items()
    return [name for name, data in files if any(form in data for form in forms)]


@pytest.mark.parametrize(
    "form",
    [
        "### {} SOLUTION",
        "#{} SOLUTION",
        "    ##  {}   SOLUTION ##\r",
        "x = 1  # {} Solution",
        "<!-- {} solution -->",
        "**{} Solutions**",
        "# {}_SOLUTION",
        "### {} HIDDEN TESTS",
        "# {} hidden test",
        "=== {} MARK SCHEME ===",
        "{} marking scheme",
    ],
)
@pytest.mark.parametrize("edges", [("BEGIN", "END"), ("begin", "End")])
def test_a_block_is_removed_however_it_is_marked(form, edges):
    begin, end = map(form.format, edges)
    kept = without_blocks(f"before\n{begin}\n{SECRET}\n{end}\nafter")
    assert kept.replace("YOUR ANSWER HERE", "").split() == ["before", "after"]


def test_a_sentence_is_no_marker():
    text = "We begin solution of the dual.\nEnd solutions with a check."
    assert without_blocks(text) == text


def test_code_gets_nbgraders_stub():
    code = "def f():\n    ### BEGIN SOLUTION\n    return 1\n    ### END SOLUTION"
    stub = "def f():\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    assert without_blocks(code, "code") == stub


def test_nothing_of_a_solution_is_in_the_handout(tmp_path):
    write(tmp_path / "answer.png", SECRET)
    write(tmp_path / "answer.pdf", SECRET)
    pasted = {"p.png": {"image/png": base64.b64encode(SECRET.encode()).decode()}}
    shown = "![a](answer.png) ![p](attachment:p.png) [pdf](answer.pdf)"
    printed = new_output("stream", name="stdout", text=SECRET)
    warning = new_output("stream", name="stderr", text=SECRET)
    error = new_output("error", ename="E", evalue="", traceback=[SECRET])
    harmless = new_output("stream", name="stdout", text="harmless")
    answer = {"nbgrader": {"solution": True}}
    write_notebook(
        tmp_path / "mine.ipynb",
        BLOCK.replace(SECRET, f"# {SECRET}"),
        new_markdown_cell(BLOCK.replace(SECRET, shown), attachments=pasted),
        new_code_cell(f"given = 1\n{BLOCK}", outputs=[printed]),
        new_code_cell("f()", outputs=[harmless, warning, error]),
        new_code_cell(SECRET, metadata=answer, outputs=[printed]),
        new_markdown_cell(SECRET, metadata=answer),
        new_raw_cell(BLOCK),
    )
    notebook = json.loads((tmp_path / "mine.ipynb").read_bytes())
    notebook["metadata"]["widgets"] = {"state": SECRET}
    write(tmp_path / "mine.ipynb", json.dumps(notebook))
    handout = handout_of(tmp_path, UNIT)
    assert leaks(handout) == []
    sent = nbformat.read(handout / "notebooks" / "mine.ipynb", 4)
    nbformat.validate(sent)
    assert sent.cells[3].source.startswith("given = 1\n# YOUR CODE HERE")
    assert sent.cells[4].outputs == [harmless]


def test_sets_questions_and_the_reference_lose_their_blocks_too(tmp_path):
    main(["homework", str(tmp_path)])
    add_words(tmp_path / "homework_2.ipynb", BLOCK)
    write(tmp_path / "reference.md", BLOCK)
    question = f"[[question]]\nhomework = 2\npoints = 1\ntext = '''Why?\n{BLOCK}'''"
    assert leaks(handout_of(tmp_path, question)) == []


def test_a_block_in_the_courses_own_folder_is_not_copied_out(source, tmp_path):
    for name in ("12_kernels.ipynb", "homework/homework_1.ipynb"):
        add_words(source / "notebooks" / name, f"Kept.\n{BLOCK}")
    call(*handout_in(source, tmp_path / "handout"))
    for command in ("copy", "homework"):
        call(sys.executable, "-S", source / "start.py", command, tmp_path / command)
    for command in ("handout", "copy", "homework"):
        assert leaks(tmp_path / command) == []
    assert "Kept." in text_in(tmp_path / "copy" / "12_kernels.ipynb")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("### BEGIN SOLUTION\nx", "BEGIN SOLUTION has no END"),
        ("### BEGN SOLUTION\nx\n### END SOLUTION", "END SOLUTION has no BEGIN"),
        ("# BEGIN HIDDEN TESTS\nx\n# END SOLUTION", "END SOLUTION has no BEGIN"),
    ],
)
def test_a_block_with_no_clear_end_stops_the_handout(text, fault, tmp_path):
    write_notebook(tmp_path / "mine.ipynb", "# Mine", new_code_cell(text))
    with pytest.raises(SystemExit, match=f"mine.ipynb: in cell 2, {fault}"):
        handout_of(tmp_path, UNIT)
    assert not (tmp_path / "class").exists()
