"""What goes back to Moodle and Canvas, held to the rules of their importers.

Moodle: importgradeslib.php and importziplib.php. Canvas: gradebook_importer.rb and
infer_comment_context_from_filename.
"""

import csv
import zipfile

import nbformat
import pytest

from tests.support.marking import WRONG_2A, read_rows, work, zipped

pytestmark = pytest.mark.one_python

MOODLE = {
    "English": (
        "Identifier,Full name,ID number,Email address,Status,Grade,Maximum grade,"
        "Grade can be changed,Last modified (submission),Last modified (grade)",
        "Participant ",
        "100.00",
    ),
    "German": (
        "ID,Vollständiger Name,ID-Nummer,E-Mail-Adresse,Status,Bewertung,Bestwertung,"
        "Bewertung kann geändert werden,Zuletzt geändert (Abgabe),"
        "Zuletzt geändert (Bewertung)",
        "Teilnehmer/in",
        '"100,00"',
    ),
    "Japanese": (
        "ID,氏名,IDナンバー,メールアドレス,ステータス,評点,最大評点,変更可能,"
        "最終更新日時 (提出),最終更新日時 (評定)",
        "参加者",
        "100.00",
    ),
}
PEOPLE = [
    ("101", "Ann O'Lee", "00123"),
    ("102", "Bo Ek", "00124"),
    ("103", "李明", "00125"),
    ("104", "Di Ng", "00126"),
]
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework 1 (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Lee, Ann",101,00123,ann,A,4.00,,80
"Ek, Bo",102,00124,bo,A,3.00,1.00,60
"Li, Ming",103,00125,ming,A,,9.00,
"Ng, Di",104,00126,di,A,2.00,,40
"""


def moodle_sheet(language, grade=""):
    headings, participant, most = MOODLE[language]
    rows = [
        f"{participant}{number},{name},{id_},u{number}@example.org,-,{grade},{most},"
        'Yes,"Monday, 4 January 2027, 9:00",-'
        for number, name, id_ in PEOPLE
    ]
    return "\n".join([headings, *rows]).encode("utf-8-sig")


def hand_in(group, names):
    """Ann is right; Bo mistypes his ID; Ming awaits a mark; Di hands in nothing."""
    notebooks = [work("00123"), work("0124", code=WRONG_2A), work("u103")]
    group.put("all.zip", zipped(dict(zip(names, notebooks))))
    group.mark()
    group.fill("4")
    group.enter(f"all.zip/{names[2]}", "set1_1a", "")


def packed(group):
    with zipfile.ZipFile(group.folder / "upload" / "feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def uploaded(group):
    """The grades for Canvas, by the student's number."""
    path = group.folder / "upload" / "grades.csv"
    rows = read_rows(path) if path.exists() else []
    return {row["ID"]: list(row.values())[-1] for row in rows}


def mark_for_canvas(group, files, gradebook=CANVAS, name="all.zip"):
    group.put(name, zipped(files))
    options = ["--worksheet", group.put("w.csv", gradebook.encode()), "--assignment", 8]
    group.mark(*options)
    group.fill("4")
    return group.mark(*options)


def moodle_names(ending="/hw.ipynb"):
    names = [f"{name}_{number}_assignsubmission_file" for number, name, _ in PEOPLE]
    return [name.replace("'", "") + ending for name in names]


@pytest.mark.parametrize(
    ("language", "ending", "grade"),
    [
        ("English", "/hw.ipynb", ""),
        ("German", "_/hw.ipynb", '"5,00"'),
        ("Japanese", "_hw_1.ipynb", ""),
    ],
)
def test_moodle(language, ending, grade, group):
    hand_in(group, moodle_names(ending))
    sheet = group.put("Grades.csv", moodle_sheet(language, grade))
    rows = list(group.mark("--worksheet", sheet).values())
    assert ["not the sender's" in row["what happened"] for row in rows] == [0, 1, 0]
    assert group.said.count("Nothing was handed in") == 1 and "Di Ng" in group.said
    assert "Grades.csv" not in group.said
    assert ("replaces the grade 5,00" in group.said) == bool(grade)

    identifier, *_, heading, _, _, _, graded_at = MOODLE[language][0].split(",")
    expected = [
        {identifier: row[identifier], heading: new, graded_at: "-"}
        for row, new in zip(read_rows(sheet), ["95", "90"])
    ]
    assert read_rows(group.folder / "upload" / "grades.csv") == expected
    pages = {tuple(name.split("_", 4)[1:]): x for name, x in packed(group).items()}
    assert len(pages) == 2
    assert "38 of 40" in pages["101", "assignsubmission", "file", "feedback.html"]
    assert "36 of 40" in pages["102", "assignsubmission", "file", "feedback.html"]


@pytest.mark.parametrize("separator", ";\t")
def test_a_worksheet_that_has_been_through_a_spreadsheet(separator, group):
    hand_in(group, moodle_names())
    headings, *rows = csv.reader(moodle_sheet("English").decode().splitlines())
    rows = [
        [*headings, "Comments", "Week", "Notes"],
        *([*r, "", "5", ""] for r in rows),
    ]
    text = "\n".join(map(separator.join, rows)).replace("100.00", "100")
    group.mark("--worksheet", group.put("w.csv", text.encode()))
    rows = read_rows(group.folder / "upload" / "grades.csv")
    assert [row["Grade"] for row in rows] == ["95", "90"]


def test_a_classmates_id_waits_and_a_notebook_by_mail_mends_a_bad_upload(group):
    ann, bo, ming, _ = moodle_names()
    group.put("all.zip", zipped({ann: work("00123"), bo: work("00123"), ming: b"%PDF"}))
    group.put("by mail.ipynb", work("00125"))
    group.mark()
    group.fill("4")
    group.mark("--worksheet", group.put("w.csv", moodle_sheet("English")))
    rows = read_rows(group.folder / "upload" / "grades.csv")
    assert [row["Identifier"] for row in rows] == ["Participant 101", "Participant 103"]
    assert len(packed(group)) == 2
    assert "another student's ID" in group.said


def test_a_folder_with_a_groups_number_gives_nobody_else_a_grade(group):
    names = ["Team Red_104_assignsubmission_file/a.ipynb", *moodle_names()[1:]]
    hand_in(group, names)
    rows = group.mark("--worksheet", group.put("w.csv", moodle_sheet("English")))
    assert "may be a group's" in rows[f"all.zip/{names[0]}"]["what happened"]
    (row,) = read_rows(group.folder / "upload" / "grades.csv")
    assert row["Identifier"] == "Participant 102"


def test_blind_marking_with_no_ids_to_check(group):
    hand_in(group, [f"Participant_{n}_assignsubmission_file/a" for n, _, _ in PEOPLE])
    lines = ["Identifier,Status,Grade,Maximum grade,Last modified (grade)"]
    lines += [f"Participant {number},-,,40.00,-" for number, _, _ in PEOPLE]
    group.mark("--worksheet", group.put("w.csv", "\n".join(lines).encode()))
    rows = read_rows(group.folder / "upload" / "grades.csv")
    assert [row["Grade"] for row in rows] == ["38", "36"]
    assert "were not checked" in group.said and "not the sender's" not in group.said


CANVAS_NAMES = ["leeann_101_501_hw.ipynb", "ekbo_LATE_102_502_1_2.ipynb", "li_103_9_a"]


@pytest.mark.parametrize("separator", ",;")
def test_canvas(separator, group):
    hand_in(group, CANVAS_NAMES)
    group.enter(f"all.zip/{CANVAS_NAMES[0]}", "set1_1a", 3, "<b>\n\n![](http://a/b)")
    text = CANVAS if separator == "," else CANVAS.replace(",", ";").replace(".", ",")
    sheet = group.put("w.csv", text.encode())
    with pytest.raises(SystemExit, match=r'--assignment "Homework 1 \(8\)"'):
        group.mark("--worksheet", sheet)
    group.mark("--worksheet", sheet, "--assignment", "homework 1")
    assert "not the sender's" in group.said and "Ng" in group.said

    rows = read_rows(group.folder / "upload" / "grades.csv")
    assert list(rows[0]) == [*CANVAS.split(",")[:5], "Homework 1 (8)"]
    grades = {row["ID"]: row["Homework 1 (8)"] for row in rows}
    assert grades == {"102": "18", "101": "18.5"}  # a row of points would be imported

    files = packed(group)
    by_numbers = {tuple(filter(str.isdigit, name.split("_"))): name for name in files}
    assert set(by_numbers) == {("101", "501"), ("102", "502")}
    notebook = nbformat.reads(files[by_numbers["101", "501"]], 4)
    nbformat.validate(notebook)
    (cell,) = notebook.cells
    assert "37 of 40" in cell.source and "&lt;b&gt;" in cell.source
    assert "\n\n" not in cell.source  # a blank line would let Markdown in


def test_only_a_result_beyond_doubt_is_uploaded(group):
    hand_in(group, CANVAS_NAMES)
    group.put("di by mail.ipynb", work("00126"))
    group.put("bo by mail.ipynb", work("00124"))
    later = {CANVAS_NAMES[0]: work("00123"), "li_103_10_b.ipynb": work("00125", 2)}
    later[CANVAS_NAMES[1]] = work("0124", code=WRONG_2A)
    group.put("later.zip", zipped(later))
    group.mark()
    group.fill("0")
    group.mark("--worksheet", group.put("w.csv", CANVAS.encode()), "--assignment", 8)
    assert uploaded(group) == {"101": "19", "103": "17", "104": "15"}
    assert "has another row" in group.said and "it is not set 1" in group.said
    assert "only for a file that was handed in there" in group.said
    group.enter("bo by mail.ipynb", "set1_total", 36)
    group.mark("--worksheet", group.folder / "w.csv", "--assignment", 8)
    assert uploaded(group)["102"] == "18"
    group.mark()
    assert not list(group.folder.glob("upload/*"))


@pytest.mark.parametrize(
    "text", ["Name;Number\nAnn;00123\nBo;00124\n", "number\n00123\n\n00124\n"]
)
def test_any_list_of_the_class_finds_a_mistyped_id(text, group):
    group.put("a.ipynb", work("00123"))
    group.put("b.ipynb", work("0124"))
    rows = group.mark("--worksheet", group.put("class.csv", text.encode()))
    doubts = ["Its ID is not" in row["what happened"] for row in rows.values()]
    assert doubts == [False, True]
    assert group.said.count("No file was found") == 1 and "00124" in group.said


@pytest.mark.parametrize(
    ("name", "listed_as", "number"),
    [
        ("ann_lee_101_9001_hw.ipynb", "Ann_Lee", "101"),
        ("ann_lee_LATE_101_9001_102_9002_hw.ipynb", "Ann_Lee", "101"),
        ("student_102_101_9001_hw.ipynb", "Student_102", "101"),
        ("leeann_5_9001_hw.ipynb", "Lee, Ann", "5"),
        ("ann_101_9001_Bo Ek_102_assignsubmission_file_hw.ipynb", "Ann", "101"),
    ],
)
def test_the_sender_gets_the_grade_and_the_feedback(name, listed_as, number, group):
    gradebook = CANVAS.replace('"Lee, Ann",101', f'"{listed_as}",{number}')
    mark_for_canvas(group, {name: work("00123")}, gradebook)
    assert uploaded(group) == {number: "19"}
    assert list(packed(group)) == [f"student_{number}_9001_feedback.ipynb"]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("ann_lee_101_9001_hw.ipynb", "another student's ID"),
        ("anon_x7Kq2_9001_hw.ipynb", "while grading is anonymous"),
        ("LATE_anon_12345_9001_hw.ipynb", "while grading is anonymous"),
        ("left_777_102_9_hw.ipynb", "does not list its sender"),
        ("Ann_101_assignsubmission_file/hw.ipynb", "named as in Moodle"),
        ("hw.ipynb", "does not say who sent it"),
    ],
)
def test_a_typed_id_in_a_sites_download_gives_nobody_a_grade(name, reason, group):
    files = {name: work("00124"), "ngdi_104_9004_hw.ipynb": work("00126")}
    rows = mark_for_canvas(group, files)
    assert uploaded(group) == {"104": "19"}
    assert reason in rows[f"all.zip/{name}"]["what happened"]


def test_an_id_that_the_teacher_gives_does(group):
    files = {"hw.ipynb": work("00124"), "ngdi_104_9004_hw.ipynb": work("00126")}
    mark_for_canvas(group, files)
    group.enter("all.zip/hw.ipynb", "ID", "ID 00123")
    mark_for_canvas(group, {}, name="empty.zip")
    assert uploaded(group) == {"101": "19", "104": "19"}


@pytest.mark.parametrize("first", ["anon_x7Kq2", "smithann_101"])
def test_marks_stay_when_canvas_calls_a_student_by_another_name(first, group):
    mark_for_canvas(group, {f"{first}_9001_hw.ipynb": work("00123")})
    group.put("named.zip", zipped({"leeann_101_9001_hw.ipynb": work("00123")}))
    (row,) = group.mark(
        "--worksheet", group.folder / "w.csv", "--assignment", 8
    ).values()
    assert (row["student"], row["total"]) == ("Canvas 101 leeann", "38")
    assert uploaded(group) == {"101": "19"}


@pytest.mark.parametrize(
    ("cell", "reason"), [("EX", "an excusal"), ("ex", "an excusal"), ("N/A", "`N/A`")]
)
def test_what_is_not_a_grade_in_canvas_stays_there(cell, reason, group):
    files = dict(zip(CANVAS_NAMES, [work("00123"), work("00124")]))
    mark_for_canvas(group, files, CANVAS.replace("3.00,1.00", f"3.00,{cell}"))
    assert uploaded(group) == {"101": "19"}
    assert len(packed(group)) == 1 and reason in group.said


def test_feedback_opens_under_the_name_of_the_students_own_file(group):
    files = {
        "leeann_101_9001_hw.ZIP": zipped({"hw.ipynb": work("00123")}),
        "ekbo_102_9002_hw.ipynb.txt": work("00124"),
    }
    mark_for_canvas(group, files)
    assert uploaded(group) == {"101": "19", "102": "19"}
    with zipfile.ZipFile(group.folder / "upload" / "feedback.zip") as archive:
        (name,) = archive.namelist()
        page = zipfile.Path(archive.open(name), "feedback.html").read_text("utf-8")
    assert name == "student_101_9001_feedback.zip" and "38 of 40" in page
    assert "it would not open" in group.said


def mark_for_moodle(group, headings, cells):
    """Ann's row of the report. `cells` is her row, and Bo's but for his numbers."""
    group.put("all.zip", zipped({moodle_names()[0]: work("00123")}))
    group.mark()
    group.fill("4")
    bo = cells.replace("00123", "00124").replace(" - 3 days late", "")
    lines = [f"Identifier,Full name,{headings}", f"Participant 101,Ann O'Lee,{cells}"]
    lines.append(f"Participant 102,Bo Ek,{bo}")
    sheet = group.put("w.csv", "\n".join(lines).encode())
    (row,) = group.mark("--worksheet", sheet).values()
    return row


DAY = '"Monday, 4 January 2027, 9:00 AM"'
DATES = "Last modified (submission),Last modified (grade)"
LATE = "Submitted for grading - 3 days late"


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        (
            f"ID number,Department,Status,Grade,Maximum grade,Can change,{DATES},"
            "Feedback comments",
            f"00123,12,{LATE},,40.00,Yes,-,{DAY},An old comment",
        ),
        (
            "Department,Status,Due date,Marker,Grade,Maximum grade,Workflow,Can change,"
            "Last modified (submission),Online text,Last modified (grade)",
            f"Year 2 - Maths,{LATE},{DAY},,,40.00,Not marked,Yes,{DAY},,{DAY}",
        ),
    ],
)
def test_moodle_gets_three_columns_and_the_teacher_its_word_on_lateness(
    headings, cells, group
):
    row = mark_for_moodle(group, headings, cells)
    assert row["what happened"] == f'Moodle says "Status: {LATE}".'
    assert row["total"] == "38"
    (upload,) = read_rows(group.folder / "upload" / "grades.csv")
    expected = {"Identifier": "Participant 101", "Grade": "38"}
    assert upload == expected | {"Last modified (grade)": DAY.strip('"')}


@pytest.mark.parametrize(
    ("limit", "cells", "reason"),
    [
        ("Scale", 'Pass,"Fail\nPass",Yes', "on a scale"),
        ("Maximum grade", ",0.00,Yes", "graded in points"),
        ("Maximum grade", ",40.00,No", '"Grade can be changed: No"'),
    ],
)
def test_why_moodle_will_take_no_grade(limit, cells, reason, group):
    headings = f"ID number,Department,Status,Grade,{limit},Grade can be changed,{DATES}"
    mark_for_moodle(group, headings, f"00123,12,Submitted,{cells},-,-")
    assert reason in group.said and "not Moodle's" not in group.said
