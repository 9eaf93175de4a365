"""Which of a teacher's files go to the class, and which never do."""

import json
import zipfile

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from svm_course.teacher.markdown import spans_in
from tests.support.commands import files_in, handout_of, text_in, write, write_notebook

UNIT = 'lessons = ["mine.ipynb"]\n'
NOTEBOOK = json.dumps(new_notebook())
PRIVATE_FILES = {
    "solved.ipynb": NOTEBOOK,
    "deep/Solved.IPYNB": "",
    "solved.ipynb.bak": NOTEBOOK,
    "spring.toml": 'title = "Spring"',
    "spring.txt": "[[question]]\nrubric = 'x'",
    "marks.csv": "ann,40",
    "entries.csv": "",
    "last year.csv": "student,file,version,part,out_of,mark,comment\n",
    "feedback/set2-ann.html": "",
    "upload/grades.csv": "",
    "set2_1a.md": "Give 5",
    "solved.py": "### BEGIN SOLUTION\n1\n### END SOLUTION",
}


def own_files_in(handout):
    names = files_in(handout / "notebooks")
    ours = (
        "checks/",
        "homework/questions/",
        "contents.toml",
        "mine.ipynb",
        "svm_glossary.md",
        ".svm-course-",
    )
    return {name for name in names if not name.startswith(ours)}


def test_code_and_comments_send_nothing_and_the_rest_is_named(tmp_path, capsys):
    unsent = ["exam.pdf", "exam.png", "mymod.py", "old/a.csv", "solutions.py"]
    sent = {"data/a.csv", "notes (1).pdf", "sheet.pdf", "titled.pdf"}
    for name in [*unsent, *sent, "shown.png", "data/.hidden"]:
        write(tmp_path / name, "x")
    write_notebook(
        tmp_path / "mine.ipynb",
        new_code_cell('import mymod\n# my answers are in "solutions.py"'),
        "<!-- [exam](exam.pdf) ![exam](exam.png) --> `[code](exam.pdf)`",
        "~~~\n[code](exam.pdf)\n~~~\n\n[//]: # ([exam](exam.pdf))",
        '[a](notes%20%281%29.pdf) <a href="sheet.pdf">b</a> [c](./titled.pdf "C")',
        "![shown](shown.png)",
    )
    handout = handout_of(tmp_path, UNIT + 'files = ["data"]')
    assert own_files_in(handout) == sent
    text = text_in(handout / "notebooks" / "mine.ipynb")
    assert text.count("attachment:") == 1 and '[c](titled.pdf "C")' in text
    lines = capsys.readouterr().out.partition("not sent:\n")[2].partition("If a")[0]
    assert lines.split() == ["exam.pdf", "exam.png", "mymod.py", "old/", "solutions.py"]


@pytest.mark.parametrize("name", PRIVATE_FILES)
def test_a_private_file_is_refused_if_listed_and_not_sent_if_linked(name, tmp_path):
    write(tmp_path / "extra" / name, PRIVATE_FILES[name])
    write_notebook(tmp_path / "mine.ipynb", f"See [this](<extra/{name}>).")
    for listed in ("extra", f"extra/{name}"):
        with pytest.raises(SystemExit, match=f"extra/{name} is "):
            handout_of(tmp_path, UNIT + f'files = ["{listed}"]')
    assert not (tmp_path / "class").exists()
    handout = handout_of(tmp_path, UNIT)
    assert own_files_in(handout) == set()
    assert "See this." in text_in(handout / "notebooks" / "mine.ipynb")


def test_nothing_in_a_folder_of_marks_or_a_zip_of_notebooks_is_sent(tmp_path):
    write_notebook(tmp_path / "mine.ipynb", "# Mine")
    write(tmp_path / "hw1" / ".marking" / "made.txt", "")
    write(tmp_path / "hw1" / "kept" / "photo.jpg", "")
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        archive.writestr("ann/hw.ipynb", NOTEBOOK)
    for listed, kind in [("hw1/kept", "marks"), ("download.zip", "ann/hw.ipynb")]:
        with pytest.raises(SystemExit, match=kind):
            handout_of(tmp_path, UNIT + f'files = ["{listed}"]')


def test_no_link_leads_out_of_the_folder(tmp_path):
    folder = tmp_path / "unit"
    write(tmp_path / "secret.txt", "")
    links = f"[a](../secret.txt) [b]({tmp_path}/secret.txt) [c](up/secret.txt)"
    write_notebook(folder / "mine.ipynb", links)
    (folder / "up").symlink_to(tmp_path)
    with pytest.raises(SystemExit, match="up/secret.txt is outside"):
        handout_of(folder, UNIT + 'files = ["up/secret.txt"]')
    assert own_files_in(handout_of(folder, UNIT)) == set()


def test_a_deck_stays_with_the_teacher(tmp_path):
    write_notebook(tmp_path / "mine.ipynb", "[deck](mine.md)")
    for name in ("mine.md", "talks/one.md", "talks/a.csv"):
        write(tmp_path / name, "Notes: private")
    handout = handout_of(tmp_path, UNIT + 'decks = ["talks/one.md"]\nfiles = ["talks"]')
    assert own_files_in(handout) == {"talks/a.csv"}


def test_a_cell_of_speakers_notes_stays_with_its_links(tmp_path):
    write(tmp_path / "exam.pdf", "")
    notes = {"slideshow": {"slide_type": "notes"}}
    cell = new_markdown_cell("Private: [exam](exam.pdf)", metadata=notes)
    write_notebook(tmp_path / "mine.ipynb", "# Mine", cell)
    handout = handout_of(tmp_path, UNIT)
    assert own_files_in(handout) == set()
    assert "Private" not in text_in(handout / "notebooks" / "mine.ipynb")


def test_a_file_that_would_be_lost_under_another_is_named(tmp_path):
    write_notebook(tmp_path / "week" / "mine.ipynb", "[data](a.csv)")
    for name in ("a.csv", "week/a.csv", "checks/judge.py"):
        write(tmp_path / name, name)
    unit = 'lessons = ["week/mine.ipynb"]\n'
    with pytest.raises(SystemExit, match="would have the same name"):
        handout_of(tmp_path, unit + 'files = ["a.csv"]')
    with pytest.raises(SystemExit, match="has its own checks/judge.py"):
        handout_of(tmp_path, unit + 'files = ["checks"]')


@pytest.mark.parametrize("target", ["loop", ".", "gone"])
def test_a_bad_link_in_a_listed_folder_is_named(target, tmp_path):
    write_notebook(tmp_path / "mine.ipynb", "[a](data/loop)")
    write(tmp_path / "data" / "a.csv", "")
    (tmp_path / "data" / "loop").symlink_to(target)
    with pytest.raises(SystemExit, match="loop is a link"):
        handout_of(tmp_path, UNIT + 'files = ["data"]')
    assert own_files_in(handout_of(tmp_path, UNIT)) == set()


def test_a_comment_in_prose_stays_with_the_teacher(tmp_path):
    prose = "Look. <!-- secret\none -->\n\n[//]: # (secret two)\n\n`<!-- in code -->`"
    write_notebook(tmp_path / "mine.ipynb", prose)
    text = text_in(handout_of(tmp_path, UNIT) / "notebooks" / "mine.ipynb")
    assert "secret" not in text
    assert "Look." in text and "`<!-- in code -->`" in text


@pytest.mark.parametrize(
    ("markdown", "name"),
    [
        ('[x](notes.pdf "Notes")', "notes.pdf"),
        ("[x](Ito%20(2020).pdf#page=2)", "Ito (2020).pdf"),
        ("[x][notes]\n\n[notes]: <my notes.pdf> 'Notes'", "my notes.pdf"),
        ("> - [a [b]\n>   `c`](notes.pdf)", "notes.pdf"),
        ("| a |\n|---|\n| [![p](plot(2).png)](notes.pdf) |", "notes.pdf"),
    ],
)
def test_a_link_in_any_valid_form_keeps_its_file(markdown, name, tmp_path):
    for each in (name, "plot(2).png"):
        write(tmp_path / each, "x")
    write_notebook(tmp_path / "mine.ipynb", markdown)
    handout = handout_of(tmp_path, UNIT)
    assert own_files_in(handout) == {name}
    text = text_in(handout / "notebooks" / "mine.ipynb")
    assert spans_in(text, "link")[0].path == name
    assert "plot(2)" not in text


def test_a_link_to_a_problem_set_stays_if_the_unit_has_that_set(tmp_path):
    links = "[two](homework_2.ipynb) [one](homework/homework_1.ipynb)"
    write_notebook(tmp_path / "mine.ipynb", links)
    handout = handout_of(tmp_path, 'lessons = ["01", "11", "12", "13", "mine.ipynb"]')
    text = text_in(handout / "notebooks" / "mine.ipynb")
    assert "[two](homework/homework_2.ipynb) one" in text


def test_an_svg_goes_into_its_cell_since_jupyterlab_shows_no_such_attachment(tmp_path):
    write(tmp_path / "a.svg", "<svg/>")
    write_notebook(tmp_path / "mine.ipynb", "![A](a.svg)")
    text = text_in(handout_of(tmp_path, UNIT) / "notebooks" / "mine.ipynb")
    assert '<img alt="A" src="data:image/svg+xml;base64,PHN2Zy8+">' in text
