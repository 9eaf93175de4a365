"""The teacher's entries reach the right student, or stop the total and are named."""

import csv

import pytest
from filelock import FileLock

from svm_course.teacher.marking.tables import as_text
from tests.support.commands import files_in
from tests.support.marking import HEADING, WRONG_2A, work

ANN = "ann.ipynb"


@pytest.fixture
def group(group):
    """Ann and 00123, with their written answers marked."""
    group.put(ANN, work("ann", set1_1a="By symmetry.", set1_3b="By parts."))
    group.put("bo.ipynb", work("00123", code=WRONG_2A, set1_1a="Clearly."))
    group.mark()
    group.fill("3")
    return group


def totals(rows):
    return {row["ID"]: row["total"] for row in rows.values()}


def test_the_report_has_its_headings_and_can_be_made_again(group):
    group.enter(ANN, "set1_1a", "5.5", "Why?")
    group.enter(ANN, "set1_total", comment="Good.")
    ann = group.mark()[ANN]
    assert (ann["set1_1a (6 by hand)"], ann["set1_1b (5)"]) == ("5.5", "5")
    assert (ann["ID"], ann["total"], ann["comment"]) == (
        "ann",
        "38.5",
        "Part 1a: Why? Good.",
    )
    assert ann["what happened"] == "Marked."
    (page,) = group.feedback("ann")
    assert all(words in page for words in ["38.5 of 40", "Why?", "Good.", "Proved"])
    before = files_in(group.folder)
    (group.folder / "marks.csv").unlink()
    group.mark()
    assert files_in(group.folder) == before


def test_a_total_awaits_every_written_mark(group):
    group.enter(ANN, "set1_3b", "")
    rows = group.mark()
    assert totals(rows) == {"ann": "", "'00123": "34"}
    assert rows[ANN]["what happened"] == "It awaits your mark for 3b."
    assert group.feedback("ann") == []


@pytest.mark.parametrize(
    ("part", "mark", "named"),
    [
        ("set1_1a", "55", "`55` is not a number from 0 to 6"),
        ("set1_1a", "-1", "`-1`"),
        ("set1_1a", "4/6", "`4/6`"),
        ("set1_1a", "nan", "`nan`"),
        ("set1_1b", "6", "from 0 to 5"),
        ("set1_total", "88", "from 0 to 40"),
        ("set2_1a", "3", "`set2_1a` is no part of set 1"),
        ("4z", "3", "`4z` is no part"),
        ("1A", "2", "another mark"),
    ],
)
def test_a_wrong_mark_stops_one_total_and_its_feedback(part, mark, named, group):
    group.mark()
    group.enter(ANN, part, mark)
    rows = group.mark()
    assert totals(rows) == {"ann": "", "'00123": "34"}
    assert named in rows[ANN]["what happened"] and named in group.said
    assert len(group.feedback()) == 1 and group.feedback("ann") == []


def test_corrections(group):
    group.enter(ANN, "1b", 2)
    group.enter(ANN, "ID", "ID 0042")
    group.enter("bo.ipynb", "set1_total", 20)
    rows = group.mark()
    assert totals(rows) == {"'0042": "33", "'00123": "20"}
    assert "replaces the automatic 5" in rows[ANN]["what happened"]
    assert "Your teacher gave this mark" in group.feedback("ann")[0]


def test_marks_follow_students_when_files_swap_names(group):
    group.enter(ANN, "set1_total", comment="For Ann.")
    ann, bo = (group.folder / name for name in [ANN, "bo.ipynb"])
    texts = ann.read_bytes(), bo.read_bytes()
    bo.write_bytes(texts[0])
    ann.write_bytes(texts[1])
    rows = group.mark()
    assert totals(rows) == {"ann": "36", "'00123": "34"}
    assert (rows["bo.ipynb"]["comment"], rows[ANN]["comment"]) == ("For Ann.", "")


def test_a_new_student_under_an_old_name_inherits_nothing(group):
    group.enter(ANN, "set1_total", comment="For Ann.")
    group.put("late/" + ANN, (group.folder / ANN).read_bytes())
    group.put(ANN, work("cy", set1_1a="By symmetry.", set1_3b="By parts."))
    cy = group.mark()[ANN]
    assert (cy[HEADING["set1_1a"]], cy["total"], cy["comment"]) == ("", "", "")


def test_a_resubmission_flags_only_the_marks_of_text_that_changed(group):
    (group.folder / ANN).unlink()
    group.put("new.ipynb", work("ann", set1_1a="Better.", set1_3b=" By  parts.\n"))
    for _ in range(2):
        ann = group.mark()["new.ipynb"]
        assert (ann[HEADING["set1_1a"]], ann[HEADING["set1_3b"]]) == ("", "3")
        assert ann["total"] == ""
        assert "`3` for set1_1a was given to an earlier version" in ann["what happened"]
    group.enter("new.ipynb", "set1_1a", 6)
    ann = group.mark()["new.ipynb"]
    assert (ann["total"], ann["what happened"]) == ("39", "Marked.")


@pytest.mark.parametrize(
    "entry", [("1b", 1), ("set1_total", 9), ("set1_total", "", "Hm")]
)
def test_a_resubmission_flags_corrections_and_comments(entry, group):
    group.enter("bo.ipynb", *entry)
    group.put("bo.ipynb", work("00123", set1_1a="Clearly."))
    row = group.mark()["bo.ipynb"]
    assert row["total"] == "" and "earlier version" in row["what happened"]


@pytest.mark.parametrize("entry", [("set1_total", 0, "Copied."), ("ID", "ID hal")])
def test_the_entries_of_a_deleted_copy_do_not_pass_to_the_original(entry, group):
    copy = group.put("copy.ipynb", (group.folder / ANN).read_bytes())
    group.mark()
    group.enter("copy.ipynb", *entry)
    copy.unlink()
    ann = group.mark()[ANN]
    assert (ann["ID"], ann["total"], ann["comment"]) == ("ann", "", "")
    group.save([row for row in group.rows() if row["file"] != "copy.ipynb"])
    assert group.mark()[ANN]["total"] == "36"


def test_equal_texts_in_two_parts_have_rows_of_their_own(group):
    (group.folder / ANN).unlink()
    group.put("new.ipynb", work("ann", set1_1a="By symmetry.", set1_3b="By symmetry."))
    ann = group.mark()["new.ipynb"]
    assert (ann[HEADING["set1_1a"]], ann[HEADING["set1_3b"]]) == ("3", "")


def test_a_comment_that_a_new_mark_leaves_behind_is_named(group):
    group.enter(ANN, "set1_1a", 3, "Why?")
    group.put(ANN, work("ann", set1_1a="Because.", set1_3b="By parts."))
    group.mark()
    group.fill("3")
    assert "The earlier comment, in row 2" in group.mark()[ANN]["what happened"]


def test_a_total_for_an_absent_student_is_flagged_when_their_work_arrives(group):
    absent = {"student": "ID cy", "file": "none", "part": "set1_total", "mark": "0"}
    group.save([*group.rows(), absent])
    group.put("second.ipynb", work("cy", 2))
    assert group.mark()["none"]["total"] == "0"
    group.put("late.ipynb", work("cy"))
    late = group.mark()["late.ipynb"]
    assert late["total"] == "" and "`0` for set1_total" in late["what happened"]


def test_entries_with_no_file_are_reported(group):
    (group.folder / ANN).unlink()
    on_paper = {"student": "007", "file": "paper", "part": "set1_total", "mark": "25"}
    group.save([*group.rows(), on_paper])
    rows = group.mark()
    assert totals(rows) == {"ann": "", "'00123": "34", "'007": "25"}
    assert rows[ANN][HEADING["set1_1a"]] == "3"
    assert "No notebook" in rows[ANN]["what happened"]


@pytest.mark.parametrize("separator", ",;\t")
def test_the_marker_only_adds_rows_in_the_teachers_own_style(separator, group):
    group.enter(ANN, "set1_1a", "2,25", 'He said "so";\nthen, left.')
    rows = [{"Tutor": "Zoë"} | dict(reversed(row.items())) for row in group.rows()]
    group.separator = separator
    group.save([{key.upper(): row[key] for key in row} for row in reversed(rows)])
    before = b"Spring term\n\n" + group.entries.read_bytes().rstrip()
    group.entries.write_bytes(before)
    group.put("cy.ipynb", work("cy", 2))
    for _ in range(2):
        assert group.mark()[ANN]["total"] == ("35,25" if separator == ";" else "35.25")
        after = group.entries.read_bytes()
        assert after.startswith(before)
        assert after.count(f"{separator}cy.ipynb{separator}ID cy\r\n".encode()) == 3


def test_no_cell_of_the_entries_is_one_that_a_spreadsheet_would_change(group):
    group.put("1e5", work("202412345678"))
    group.put("=1;=2,@3.ipynb", work("=a;=b,+c"))
    group.mark()
    group.fill("0")
    assert all(row["total"] for row in group.mark().values())
    for row in group.rows():
        assert all(row[key][0].isalpha() for key in ["student", "version", "part"])
    for name in ["entries.csv", "marks.csv"]:
        lines = (group.folder / name).read_text("utf-8-sig").splitlines()
        for separator in ",;\t":
            cells = [c for row in csv.reader(lines, delimiter=separator) for c in row]
            assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


@pytest.mark.parametrize("text", ["00123", "1e5", "mar1", "true", "=1+1", "@a", "-1"])
def test_text_that_a_spreadsheet_would_change_is_guarded(text):
    assert as_text(text) == f"'{text}"


def in_one_column(data):
    return b"".join(b'"%s";4\n' % line for line in data.splitlines())


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (in_one_column, "Text to Columns"),
        (lambda data: data.replace(b"mark,", b"points,"), "headings"),
        (lambda data: data.replace(b"bo.ipynb", b'"bo.ipynb', 1), "pair up"),
        (lambda data: data.replace(b"ann.ipynb", b"Zo\xeb"), "UTF-8"),
        (lambda data: data.replace(b"out_of", b"Mark"), "two columns"),
        (lambda data: data.replace(b",3,", b",3,5,", 1), "Row 2 .* more cells"),
    ],
)
def test_entries_that_could_be_misread_are_refused(spoil, advice, group):
    group.entries.write_bytes(spoil(group.entries.read_bytes()))
    before = files_in(group.folder)
    with pytest.raises(SystemExit, match=advice):
        group.mark()
    assert files_in(group.folder) == before


@pytest.mark.parametrize("name", ["marks.xlsx", "Entries.ods"])
def test_marks_saved_as_a_workbook_are_not_overlooked(name, group):
    group.put(name, b"PK")
    with pytest.raises(SystemExit, match=f"{name} cannot be read"):
        group.mark()


def test_what_is_typed_into_a_report_or_a_page_is_kept_and_named(group):
    group.mark()
    for path in [group.folder / "marks.csv", *group.folder.glob("feedback/*ann*")]:
        path.write_bytes(path.read_bytes() + b"Well done.")
    assert group.mark()[ANN]["total"] == "36"
    kept = [path.read_bytes()[-10:] for path in (group.folder / "kept").iterdir()]
    assert kept == [b"Well done."] * 2
    assert "only what is in entries.csv counts" in group.said


def test_the_last_report_is_kept_if_the_entries_are_lost(group):
    group.mark()
    before = (group.folder / "marks.csv").read_bytes()
    group.entries.unlink()
    assert group.mark()[ANN]["total"] == ""
    assert (group.folder / "kept" / "1-marks.csv").read_bytes() == before


def test_a_second_run_at_the_same_time_is_refused(group):
    with FileLock(group.folder / ".marking" / "lock"):
        before = files_in(group.folder)
        with pytest.raises(SystemExit, match="being marked already"):
            group.mark()
        assert files_in(group.folder) == before
