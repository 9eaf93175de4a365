"""A book and a saved lesson from earlier versions. tests/old_copy has the archives."""

from nbformat.v4 import new_code_cell, new_output

from svm_course.teacher.book.destination import added_to
from svm_course.teacher.migrations.books import BAR_NOTE, add_manifest
from tests.support.commands import write, write_notebook
from tests.support.decks import pages_of, unit_with


def test_a_book_with_no_list_of_its_files_keeps_what_was_added(tmp_path):
    for name in ["index.html", "slides/deck.css", "_static/a.css", "mine.pdf"]:
        write(tmp_path / name, "")
    add_manifest(tmp_path)
    assert added_to(tmp_path) == {"mine.pdf"}


def test_the_note_of_an_old_progress_bar_is_left_out(tmp_path):
    outputs = [new_output("display_data", {"text/plain": x}) for x in (BAR_NOTE, "1")]
    write_notebook(tmp_path / "old.ipynb", new_code_cell("study()", outputs=outputs))
    (page,) = pages_of(unit_with(tmp_path, 'lessons = ["old.ipynb"]')).values()
    assert page.cells[0].outputs == outputs[1:]
