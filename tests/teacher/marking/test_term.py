"""Several downloads, over weeks: each is kept, and the later one counts."""

import errno
import os
import shutil
import zipfile

import nbformat
import pytest

from svm_course import whole_files
from svm_course.teacher.commands.mark import main
from svm_course.teacher.marking import problem_sets
from tests.support.commands import files_in
from tests.support.homework import blank, cell_of
from tests.support.marking import WRONG_2A, Class, read_rows, work, zipped

pytestmark = pytest.mark.one_python

ANN = "Ann Lee_101_assignsubmission_file/hw.ipynb"
BO = "Bo Ek_102_assignsubmission_file/hw.ipynb"
GRADEBOOK = """\
Student,ID,Section,Homework 1 (8),Homework 2 (9)
    Points Possible,,,40.00,40.00
"Lee, Ann",101,A,,
"Ek, Bo",102,A,,
"""


@pytest.fixture
def group(tmp_path):
    return Class(tmp_path / "hw-marked")


def download(group, files, name="hw.zip", *options):
    """Save a zip beside the marked folder, and mark it."""
    path = group.folder.parent / name
    path.write_bytes(zipped(files))
    return group.mark(*options, download=path)


def totals(rows):
    return {(row["ID"], row["set"]): row["total"] for row in rows.values()}


@pytest.mark.parametrize(
    "name", ["hw.zip", "hw (1).zip", "hw(2).ZIP", "hw-marked/b.zip"]
)
def test_a_second_download_leaves_the_first_whole(name, group):
    download(group, {ANN: work("ann"), BO: b"%PDF"})
    group.fill("3")
    group.enter(f"hw.zip/{BO}", "set1_total", 12)
    first = (group.folder / "hw.zip").read_bytes()
    download(group, {ANN: work("ann", 2), BO: b"%PDF of set 2"}, name)
    group.fill("1")
    rows = group.mark(download=group.folder.parent / name)
    expected = {("ann", "1"): "36", ("", "1"): "12", ("ann", "2"): "32", ("", "2"): ""}
    assert totals(rows) == expected
    assert (group.folder / "hw.zip").read_bytes() == first
    assert len(list(group.folder.glob("*.[zZ]*"))) == 2 and len(group.feedback()) == 3


def test_a_new_folder_is_announced_with_those_beside_it(group, capsys):
    download(group, {ANN: work("ann")})
    assert "begins a new folder" in group.said
    main([str(shutil.copy(group.folder / "hw.zip", group.folder.parent / "late.zip"))])
    assert "none of the marks in hw-marked" in capsys.readouterr().out


@pytest.mark.parametrize(
    "names", [(ANN, ANN), ("leeann_101_9002_a.ipynb", "leeann_101_9001_b.ipynb")]
)
def test_the_later_download_counts_whenever_it_was_run_or_saved(names, group):
    good = work("run earlier")
    wrong = work("run earlier", code=WRONG_2A)
    download(group, {names[0]: wrong})
    first = (group.folder / "hw.zip").read_bytes()
    os.utime(group.put("a.zip", zipped({names[1]: good}, day=1)), (0, 0))
    group.mark()
    # Marking it again is no arrival.
    (group.folder.parent / "hw.zip").write_bytes(first)
    (row,) = group.mark(download=group.folder.parent / "hw.zip").values()
    assert (row["file"], row["automatic points"]) == (f"a.zip/{names[1]}", "30")
    assert "to the latest: hw.zip, a.zip." in group.said


def test_downloads_that_arrive_together_go_by_the_dates_in_them(group):
    group.put("a.zip", zipped({ANN: work("ann")}, day=2))
    group.put("b.zip", zipped({ANN: work("ann", code=WRONG_2A)}, day=1))
    assert list(group.mark()) == [f"a.zip/{ANN}"]


@pytest.mark.parametrize(
    ("name", "content", "counts"),
    [("hw.ipynb", b"{", True), ("hw.ipynb", blank(1), True), ("a.pdf", b"%PDF", False)],
    ids=["damaged", "blank", "extra"],
)
def test_a_later_notebook_counts_even_if_it_is_worse(name, content, counts, group):
    download(group, {ANN: work("ann")})
    (row,) = download(group, {ANN.replace("hw.ipynb", name): content}).values()
    assert row["file"].startswith("hw (2).zip") == counts
    assert (f"It replaces hw.zip/{ANN}" in row["what happened"]) == counts


def test_two_notebooks_in_one_download_are_both_marked(group):
    files = {ANN: work("ann"), f"{ANN}.old.ipynb": work("ann", code=WRONG_2A)}
    rows = download(group, files | {f"{ANN}.same.ipynb": work("ann")})
    assert [row["automatic points"] for row in rows.values()] == ["30", "28"]


@pytest.mark.parametrize("name", ["hw1_2027_01_15.zip", "hw1_2027_10_15.zip"])
@pytest.mark.parametrize("is_given", [True, False])
def test_a_downloads_own_name_names_no_sender(name, is_given, group):
    files = {"leeann_101_1_a.ipynb": work("ann"), "ekbo_102_2_a.ipynb": work("bo")}
    group.put(".marking/lock", b"")
    path = group.put(name, zipped(files))
    group.mark(download=path if is_given else None)
    students = [row["student"] for row in group.mark().values()]
    assert students == ["Canvas 102 ekbo", "Canvas 101 leeann"]


def test_a_students_zip_does_not_speak_for_classmates(group):
    files = {"ekbo_102_8_a.ipynb": work("bo"), "cy_103_9_a.ipynb": work("cy")}
    group.put("leeann_101_1_a.zip", zipped(files))
    sheet = group.put("w.csv", GRADEBOOK.encode())
    rows = group.mark("--worksheet", sheet, "--assignment", 8)
    assert {row["student"] for row in rows.values()} == {"Canvas 101 leeann"}


def test_each_set_goes_to_its_own_column(group):
    def grades(column, name=None):
        sheet = group.put("w.csv", GRADEBOOK.encode())
        path = name and group.folder / name
        group.mark("--worksheet", sheet, "--assignment", column, download=path)
        paths = group.folder.glob("upload/grades.csv")
        return {r["ID"]: list(r.values())[-1] for p in paths for r in read_rows(p)}

    download(group, {"leeann_101_1_a.ipynb": work("ann"), "bo_102_2_a": work("bo")})
    group.fill("3")
    # Bo hands in a better first set where the second was due.
    second = {"leeann_101_3_a.ipynb": work("ann", 2)}
    download(group, second | {"bo_102_4_a": work("bo", set1_1a="Better.")})
    group.fill("1")
    assert grades(8) == {} and "sets 1 and 2" in group.said
    assert grades(8, "hw.zip") == {"101": "36", "102": "36"}
    assert grades(9) == {"101": "32"} and "it is not set 2" in group.said
    assert grades(8) == {"101": "36", "102": "36"}
    assert grades(8, "hw (2).zip") == {} and "got the grades of set 1" in group.said


def test_a_corrected_question_changes_no_answer(group, monkeypatch):
    download(group, {ANN: work("ann", set1_1a="So.")})
    group.fill("3")
    homework_of = problem_sets.homework_of

    def corrected(number, unit):
        notebook = nbformat.from_dict(homework_of(number, unit))
        place = notebook.cells.index(cell_of(notebook, f"set{number}_1a"))
        notebook.cells[place - 1].source = "Derive it."
        return notebook

    monkeypatch.setattr(problem_sets, "homework_of", corrected)
    assert totals(group.mark()) == {("ann", "1"): "36"}


def test_equal_answers_are_told_to_the_teacher_alone(group):
    text = "The Lagrangian is convex in w, so we set its gradient to zero. " * 2
    for name, answer in {
        "ann": text,
        "bo": text.upper() + "\n",
        "cy": text[9:],
    }.items():
        notebook = work(name, set1_1a=answer, set1_3b="It is convex.")
        below = notebook.cells.index(cell_of(notebook, "set1_1a")) + 1
        notebook.cells.insert(below, nbformat.v4.new_code_cell(f"print({name!r})"))
        group.put(f"{name}.ipynb", notebook)
    group.mark()
    group.fill("3")
    rows = group.mark().values()
    assert [row["what happened"] for row in rows] == [
        "Its answer to 1a is the same as in bo.ipynb.",
        "Its answer to 1a is the same as in ann.ipynb.",
        "Marked.",
    ]
    assert {row["total"] for row in rows} == {"36"}
    assert "the same as in bo.ipynb" in group.answers("set1_1a")
    assert not any("the same as" in page for page in group.feedback())


def test_a_damaged_download_is_refused_and_leaves_nothing(tmp_path):
    (tmp_path / "hw.zip").write_bytes(zipped({ANN: work("ann")})[:-100])
    with pytest.raises(SystemExit, match="damaged zip"):
        main([str(tmp_path / "hw.zip")])
    assert os.listdir(tmp_path) == ["hw.zip"]


def test_a_disk_that_fills_at_any_write_leaves_every_file_whole(tmp_path, monkeypatch):
    def visible(folder):
        files = files_in(folder).items()
        return {name: data for name, data in files if not name.startswith(".marking/")}

    start = Class(tmp_path / "start" / "hw-marked")
    start.folder.parent.mkdir()
    download(start, {ANN: work("ann")})
    start.fill("3")
    (start.folder.parent / "hw.zip").write_bytes(zipped({BO: work("bo")}))

    def copy(name):
        shutil.copytree(start.folder.parent, tmp_path / name)
        return Class(tmp_path / name / "hw-marked"), tmp_path / name / "hw.zip"

    writes = []
    failing = None

    def fsync(descriptor):
        writes.append(descriptor)
        if len(writes) == failing:
            os.ftruncate(descriptor, 10)
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(whole_files.os, "fsync", fsync)
    finished, path = copy("finished")
    finished.mark(download=path)
    before, after = visible(start.folder), visible(finished.folder)
    assert zipfile.is_zipfile(finished.folder / "hw (2).zip") and len(writes) > 6
    for failing in range(1, len(writes) + 1):
        writes.clear()
        group, path = copy(str(failing))
        with pytest.raises(SystemExit, match="Make room on the disk"):
            group.mark(download=path)
        for name, data in visible(group.folder).items():
            assert data in (before.get(name), after.get(name)), name
        group.put(".draft-of-a-killed-run", b"PK")
        group.mark(download=path)
        assert visible(group.folder) == after


def test_what_a_worksheet_showed_holds_in_later_runs(group):
    heading = "Identifier,Name,Number,Status,Grade,Maximum,Last modified (grade)"
    rows = ["Participant 101,Ann Lee,ann,Sent - 2 days late,,40,-"]
    rows += ["Participant 102,Bo Ek,bo,Sent,,40,-"]
    download(group, {ANN: work("bo"), BO: work("bo")})
    group.fill("3")
    sheet = group.folder.parent / "w.csv"
    sheet.write_text("\n".join([heading, *rows]))
    group.mark("--worksheet", sheet)
    ann = group.mark()[f"hw.zip/{ANN}"]
    assert ann["total"] == "" and "2 days late" in ann["what happened"]
    assert "`upload` was emptied" in group.said

    second = {ANN.replace("101", "201"): work("ann", 2)}
    download(group, second, "hw.zip", "--worksheet", sheet)
    assert "worksheet is for set 1, and this download is of set 2" in group.said
    group.enter(f"hw.zip/{ANN}", "ID", "ID ann")
    assert group.mark()[f"hw.zip/{ANN}"]["total"] == "36"
