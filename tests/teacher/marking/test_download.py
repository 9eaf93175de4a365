"""From a download to rows: one for each student and set, whatever the files' names."""

import os
import zipfile

import pytest
from filelock import FileLock

from svm_course.layout import lessons
from svm_course.teacher.commands.mark import main
from svm_course.teacher.marking import download
from tests.support.homework import blank, solved
from tests.support.marking import WRONG_2A, read_rows, work, zipped

ANN = "Ann Lee_101_assignsubmission_file"


def test_any_name_will_do_and_litter_gets_no_row(group):
    names = ["A.IPYNB", "deep/er/b.ipynb.txt", "c", "feedback/d.ipynb"]
    for name in names:
        group.put(name, work(name[-1] + str(len(name))))
    group.put("e.zip", zipped({"in/e.ipynb": work("ann"), "__MACOSX/._e.ipynb": b""}))
    group.put(".ipynb_checkpoints/A-checkpoint.ipynb", work("ann"))
    group.put("notes.pdf", b"%PDF")
    rows = group.mark()
    assert set(rows) == {*names, "e.zip/in/e.ipynb"}
    assert {row["automatic points"] for row in rows.values()} == {"30"}
    assert "notes.pdf" in group.said


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("a.ZIP", b"PK", "damaged zip"),
        ("empty.ipynb", b"", "damaged"),
        ("cut.ipynb", b'{"cells": [{', "damaged"),
        ("list.ipynb", b"[1]", "damaged"),
        ("deep.ipynb", b"[" * 100_000, "damaged"),
        ("odd.ipynb", b'{"cells": [1, {"source": 2, "outputs": 3}]}', "none of the"),
        ("long.ipynb", {"cells": [{}] * 1001}, "1000 cells"),
        ("loud.ipynb", {"cells": [{"outputs": [0] * 100_001}]}, "100,000 outputs"),
        ("lesson.ipynb", lessons()[11].read_bytes(), "none of the problem sets"),
        (f"{ANN}/scan.pdf", b"%PDF\xff", "not a notebook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_marked_gets_advice_and_no_total(
    name, data, advice, group
):
    group.put(name, data)
    row = group.mark()[name]
    assert advice in row["what happened"]
    assert row["total"] == ""
    group.enter(name, "set1_total", 12)
    assert group.mark()[name]["total"] == "12"


def test_the_limits_of_size(group, monkeypatch):
    monkeypatch.setattr(download, "LARGEST_FILE", 200_000)
    huge = b" " * 200_001
    inner = zipped({"a.ipynb": huge[:150_000], "b.ipynb": huge[:150_000]})
    endless = zipped({"again.zip": zipped({"a.ipynb": work("ann")})})
    group.put("a.ipynb", huge)
    group.put("all.zip", zipped({"b.ipynb": huge, "c.zip": inner, "d.zip": endless}))
    with zipfile.ZipFile(group.folder / "e.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("e.ipynb", "{}")
    rows = group.mark()
    for name in ["a.ipynb", "all.zip/b.ipynb", "all.zip/c.zip"]:
        assert "the limit" in rows[name]["what happened"]
    for name in ["all.zip/d.zip/again.zip", "e.zip/e.ipynb"]:
        assert rows[name]["what happened"].startswith("Not marked")


def test_a_zip_is_marked_into_a_folder_beside_it_and_is_not_unpacked(tmp_path):
    files = {f"{ANN}/../../escaped.ipynb": work("ann")}
    (tmp_path / "hw.zip").write_bytes(zipped(files))
    main([str(tmp_path / "hw.zip")])
    (row,) = read_rows(tmp_path / "hw-marked" / "marks.csv")
    assert (row["student"], row["automatic points"]) == ("Moodle 101", "30")
    assert not list(tmp_path.parent.rglob("escaped.ipynb"))


def test_a_zip_is_not_copied_under_a_run_that_is_reading_it(tmp_path):
    (tmp_path / "hw.zip").write_bytes(zipped({f"{ANN}/a.ipynb": work("ann")}))
    with FileLock(tmp_path / "hw-marked" / ".marking" / "lock"):
        with pytest.raises(SystemExit, match="being marked already"):
            main([str(tmp_path / "hw.zip")])
        assert not (tmp_path / "hw-marked" / "hw.zip").exists()


def test_an_empty_folder_is_named(group):
    with pytest.raises(SystemExit, match="There is no notebook in"):
        group.mark()


def test_a_senders_extra_files_are_named_in_their_one_row(group):
    own_zip = zipped({"hw1.ipynb": work("ann"), "hw2.ipynb": blank(2)})
    group.put("all.zip", zipped({f"{ANN}/my.zip": own_zip, f"{ANN}/a.pdf": b"%PDF"}))
    (row,) = group.mark().values()
    assert row["automatic points"] == "30"
    assert "a.pdf" in row["what happened"] and "hw2.ipynb" in row["what happened"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("leeann_101_900_z.ipynb", "leeann_LATE_101_1000_a-1.ipynb"),
        (f"{ANN}_z.ipynb", f"{ANN}_/a.ipynb"),
    ],
)
def test_a_resubmission_replaces_the_earlier_file(first, second, group):
    group.put(first, work("earlier" + first, code=WRONG_2A))
    group.mark()
    os.utime(group.put(second, work("earlier" + first)), (0, 0))
    group.mark()
    group.fill("1")
    (row,) = group.mark().values()
    assert (row["file"], row["total"]) == (second, "32")
    late = " Canvas calls it late." if "LATE" in second else ""
    assert row["what happened"] == f"It replaces {first}.{late}"
    assert len(group.feedback()) == 1


def test_a_resubmission_with_no_receipts_is_not_passed_over(group):
    group.put(f"{ANN}/z.ipynb", work("ann"))
    group.mark()
    group.put(f"{ANN}/a.ipynb", solved(1, "ann"))
    (row,) = group.mark().values()
    assert "no receipts" in row["what happened"]


def test_students_zips_that_are_named_alike_stay_apart(group):
    for number, name in enumerate(["ann", "bo"]):
        group.put(f"svm_2027_{number}_{name}.zip", zipped({"a.ipynb": work(name)}))
    assert len(group.mark()) == 2


def test_a_corrected_id_in_a_later_download_keeps_the_written_marks(group):
    group.put("1.zip", zipped({"lee_101_5_a.ipynb": work("anm", set1_1a="So.")}))
    group.mark()
    group.fill("2")
    group.put("2.zip", zipped({"lee_101_6_a.ipynb": work("ann", set1_1a="So.")}))
    (row,) = group.mark().values()
    assert (row["ID"], row["total"]) == ("ann", "34")


@pytest.mark.parametrize(
    "names",
    [
        ["a.ipynb", "a (1).ipynb"],
        ["late/a.ipynb", "late/b.ipynb"],
        [f"{ANN}/a.ipynb", "Bo Ek_102_assignsubmission_file/a.ipynb"],
        [f"{ANN}/a.ipynb", "by mail.ipynb"],
    ],
)
def test_two_files_with_one_id_are_both_kept_and_flagged(names, group):
    for name in names:
        group.put(name, work("ann"))
    group.put("second set.ipynb", work("ann", 2))
    group.mark()
    group.fill("1")
    group.enter(names[1], "set1_total", 0, "This is a copy.")
    rows = group.mark()
    for name, other, total in zip(names, names[::-1], ["32", "0"]):
        assert rows[name]["total"] == total
        assert f"The same ID is in {other}." in rows[name]["what happened"]
    assert rows["second set.ipynb"]["what happened"] == "Marked."
    assert sum("a copy" in page for page in group.feedback()) == 1
    assert not any("same ID" in page for page in group.feedback())


@pytest.mark.parametrize(
    "pattern",
    ["hw_1_2027{0}_{1}", "hw_2027_{0}_{1}", "{1}_2027_12_hw", "CS_10_1_x/{1}"],
)
def test_names_that_only_look_like_canvass_do_not_merge_two_students(pattern, group):
    for number, student in enumerate(["ann", "bo"]):
        group.put(pattern.format(number, student) + ".ipynb", work(student))
    assert {row["ID"] for row in group.mark().values()} == {"ann", "bo"}


def test_a_student_cannot_send_under_anothers_name(group):
    group.put(f"{ANN}/a.ipynb", work("ann"))
    group.put(f"Bo Ek_102_assignsubmission_file/{ANN}_a.ipynb", work("bo"))
    group.put("cy_103_7_ann_101_8_a.ipynb", work("cy"))
    students = {row["ID"]: row["student"] for row in group.mark().values()}
    assert students == {"ann": "Moodle 101", "bo": "Moodle 102", "cy": "Canvas 103 cy"}
