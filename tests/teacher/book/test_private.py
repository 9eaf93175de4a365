"""What `book` writes can be published. Only the teacher's folder has the notes."""

from base64 import b64encode
from functools import partial
from importlib import import_module
from unittest.mock import Mock

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from svm_course.teacher.book.destination import MANIFEST, files_in
from svm_course.teacher.book.pages import STILL
from svm_course.teacher.commands.build import build
from tests.support.commands import write_notebook
from tests.teacher.book.test_units import png

pytestmark = [pytest.mark.one_python, pytest.mark.sweep]

# One word that stemming leaves alone, so that the search index would hold it whole.
SECRET = "zqsecretzq"
DECK = f"## Shown\n\nA line\n\nNotes: Tell them {SECRET}.\n\n![Mine](private.png)\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command on a unit with notes in every place, and return what it prints."""
    slide_type = {"slideshow": {"slide_type": "notes"}}
    write_notebook(
        tmp_path / "mine.ipynb",
        "# Mine\n\nSee [my deck](mine.md), and write `<!-- a comment -->`.",
        f"<!-- {SECRET} < 1 -->\n\nPublic <!-- {SECRET} --> words",
        '<!-- <img src="private.png"> -->',
        new_markdown_cell(f"Say {SECRET}", metadata=slide_type),
    )
    (tmp_path / "talks").mkdir()
    (tmp_path / "talks" / "class.md").write_text(f"# Monday\n\nNotes: {SECRET}")
    (tmp_path / "talks" / "data.csv").write_text("1,2")
    (tmp_path / "mine.md").write_text(DECK)
    (tmp_path / "private.png").write_bytes(png("red"))
    (tmp_path / "unit.toml").write_text(
        'title = "A"\nlessons = ["mine.ipynb"]\n'
        'decks = ["talks/class.md"]\nfiles = ["talks"]'
    )
    own_cache = partial(build, cache=tmp_path / "cache")
    monkeypatch.setattr("svm_course.teacher.commands.build.build", own_cache)
    monkeypatch.setattr("sys.argv", ["", "--unit", str(tmp_path / "unit.toml")])

    def run(module):
        import_module(f"svm_course.teacher.commands.{module}").main()
        return capsys.readouterr().out

    return run


def private_files(site):
    traces = [SECRET.encode(), png("red"), b64encode(png("red"))]
    contents = {name: (site / name).read_bytes() for name in files_in(site)}
    return {name for name in contents if any(x in contents[name] for x in traces)}


def test_only_the_teachers_folder_has_notes_in_either_order(run, tmp_path, monkeypatch):
    book = tmp_path / "unit-build" / "book"
    teacher = tmp_path / "unit-build" / "teacher"
    browser = Mock()
    monkeypatch.setattr("webbrowser.open", browser)

    said = run("slides")
    assert f"copy the whole of {teacher} " in said
    assert "for teachers only" in said
    browser.assert_called_once_with((teacher / "slides" / "index.html").as_uri())
    assert not book.exists()

    said = run("book")
    assert f"The book is in {book}." in said
    assert "You may publish" in said
    assert "you added" not in said

    run("slides")
    assert private_files(book) == set()
    assert private_files(teacher) == {"slides/mine.html", "slides/class.html"}
    assert files_in(book) < files_in(teacher)
    assert "talks/data.csv" in files_in(book)
    assert "slides/" not in (book / "index.html").read_text("utf-8")
    assert "slides/index.html" in (teacher / "index.html").read_text("utf-8")
    page = (book / "mine.html").read_text("utf-8")
    assert "Public  words" in page
    assert "&lt;!--" in page
    assert 'href="mine.md"' not in page


def test_a_book_that_held_decks_loses_them_and_keeps_added_files(run, tmp_path):
    book = tmp_path / "unit-build" / "book"
    (book / "slides").mkdir(parents=True)
    earlier = ["index.html", "mine.md", "slides/mine.html", "slides/deleted.html"]
    for name in earlier:
        (book / name).write_text(SECRET)
    (book / MANIFEST).write_text("\n".join(earlier))
    (book / "slides" / "printed.pdf").write_text("mine")
    write_notebook(
        tmp_path / "mine.ipynb", "[Slides](unit-build/book/slides/mine.html)"
    )
    said = run("book")
    assert private_files(book) == set()
    assert (book / "slides" / "printed.pdf").read_text() == "mine"
    assert said.endswith("the files that you added to it:\n  slides/printed.pdf\n")


def slider(caption, *more):
    lines = [
        "from helpers.plots import new_figure",
        "from helpers.widgets import Explorer",
        "from ipywidgets import IntSlider",
        *more,
        "figure, ax = new_figure()",
        f"Explorer(figure, lambda ax, a: {caption}, 'A line', a=IntSlider(max=1))",
    ]
    still = new_output("display_data", {"text/html": f"{STILL}</div>"})
    return new_code_cell("\n".join(lines), outputs=[still], execution_count=1)


def test_solutions_run_for_the_sliders_but_reach_no_page_or_deck(
    run, tmp_path, monkeypatch
):
    def block(text):
        return f"### BEGIN SOLUTION\n{text}\n### END SOLUTION"

    write_notebook(
        tmp_path / "mine.ipynb",
        block(f"# {SECRET}\n\n- {SECRET}\n\n![](private.png)"),
        slider("answer", block(f"answer = '{SECRET}'\nfactor = 21")),
        slider("f'It is {2 * factor}'"),
    )
    (tmp_path / "reference.md").write_text(f"# My formulas\n\n{block(SECRET)}")
    (tmp_path / "mine.md").unlink()
    monkeypatch.setattr("webbrowser.open", Mock())
    run("slides")
    teacher = tmp_path / "unit-build" / "teacher"
    assert private_files(teacher) == {"slides/class.html"}
    assert "It is 42" in (teacher / "mine.html").read_text("utf-8")
    assert "My formulas" in (teacher / "reference.html").read_text("utf-8")
