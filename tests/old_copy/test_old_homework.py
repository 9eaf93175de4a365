"""Homework notebooks of version 1, and marked folders of 1 and 2, keep their marks.

Each archive was made by its version: the blank sets, and a folder that was marked
several times, with a teacher's entries between. Never remake one to get a test to pass.
"""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

from svm_course.cli import main
from tests.support.homework import cell_of, full_marks, judged, run_all, solutions
from tests.support.marking import HEADING, Class, read_rows

HERE = Path(__file__).parent
BO = "Bo Ek_7_assignsubmission_file/hw.ipynb"
OLD_SETS = ("set1_", "set2_", "set3_")  # all that version 1 had
OLD_HEADINGS = [HEADING[part] for part in HEADING if part.startswith(OLD_SETS)]


@pytest.mark.one_python
@pytest.mark.parametrize("number", [1, 2, 3])
def test_an_old_notebook_earns_its_marks_once_run_beside_todays_questions(
    number, tmp_path
):
    name = f"homework_{number}.ipynb"
    notebook = nbformat.reads(
        zipfile.Path(HERE / "homework-1.zip", name).read_bytes(), 4
    )
    answers = {"student_id": "student_id = 'ann'", f"set{number}_1a": "By symmetry."}
    for cell_id, source in (solutions(number) | answers).items():
        cell_of(notebook, cell_id).source = source
    nbformat.write(notebook, tmp_path / name)

    main(["homework", str(tmp_path)])
    command = [sys.executable, "-m", "nbconvert", "--execute", "--inplace", name]
    subprocess.run(command, cwd=tmp_path, check=True)
    result = judged((tmp_path / name).read_text(encoding="utf-8"))
    assert result.automatic == full_marks(number)
    assert [*result.submission.written.values()] == ["By symmetry.", ""]


@pytest.fixture
def group(tmp_path):
    shutil.unpack_archive(HERE / "marked-folder-1.zip", tmp_path)
    return Class(tmp_path)


def test_every_mark_correction_and_comment_is_kept(group):
    sheet = (group.folder / "marks.csv").read_bytes()
    pages = {path.read_bytes() for path in group.folder.glob("feedback/*")}
    before = {row["file"]: row for row in read_rows(group.folder / "marks.csv", ";")}
    for part in ["set1_1a", "set1_3b"]:  # the old marker had flagged these too
        before["di.ipynb"][HEADING[part]] = ""
    for unfinished in ["di.ipynb", "flo.ipynb", "on paper"]:
        before[unfinished]["total"] = ""

    for _ in range(2):
        after = group.mark()
        assert after.keys() == before.keys()
        for file, old in before.items():
            new = after[file]
            for heading in [*OLD_HEADINGS, "total"]:
                assert new[heading] == old[heading].replace(",", "."), (file, heading)
            assert new["comment"].split() == old["comment"].split()
            assert new["ID"].lstrip("'") == old["ID"].lstrip("'")
    flag = "`2` for set1_1a was given to an earlier version"
    assert flag in after["di.ipynb"]["what happened"]
    notes = {row["note"] for row in group.rows()}
    assert notes == {"", "tutor: Zoë", "Ill that week. Marked."}
    assert {p.read_bytes() for p in group.folder.glob("kept/*")} == {sheet, *pages}


def test_entries_that_the_old_marker_had_not_yet_seen_are_kept(group):
    path = group.folder / "marks.csv"
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace(";;4;5;;3;", ";6;4;1;4;3;"), encoding="utf-8")
    assert group.mark()["flo.ipynb"]["total"] == "36"


def test_a_migrated_notebook_may_be_run_and_handed_in_again(group):
    group.mark()
    for name in [BO, "ann.ipynb"]:
        group.put(name, run_all(nbformat.read(group.folder / name, 4)))
    rows = group.mark()
    assert (rows[BO]["automatic points"], rows[BO][HEADING["set1_1a"]]) == ("30", "6")
    assert rows[BO]["what happened"].count("earlier version") == 1
    assert "`ID 00132` for set1_ID" in rows[BO]["what happened"]
    ann = rows["ann.ipynb"]  # her correction and comment are put to the teacher again
    assert ann["total"] == ""
    assert "`2` for set1_1b" in ann["what happened"]
    assert "`Good; but see me.` for set1_total" in ann["what happened"]


def test_a_folder_of_version_2_keeps_every_mark_and_entry(tmp_path):
    shutil.unpack_archive(HERE / "marked-folder-2.zip", tmp_path)
    group = Class(tmp_path)
    entries = group.entries.read_bytes()
    before = {row["file"]: row for row in read_rows(tmp_path / "marks.csv")}
    assert all(row["total"] for row in before.values())

    for _ in range(2):
        after = group.mark()
        assert after.keys() == before.keys()
        for file, old in before.items():
            for heading in old.keys() - {"student", "what happened"}:
                assert after[file][heading] == old[heading], (file, heading)
    assert group.entries.read_bytes() == entries
    assert not (tmp_path / "kept").exists()
    students = {row["ID"]: row["student"] for row in after.values()}
    assert students["di"] == "Canvas 104 di_ng"
    assert students["hal"] == "Canvas 108 hal"
