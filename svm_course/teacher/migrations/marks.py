"""Turn a marks.csv of version 1, in which the teacher typed, into entries.

Its notebooks have no receipts, so their automatic marks become entries too.
"""

from pathlib import Path
from urllib.parse import parse_qsl
from zlib import crc32

from svm_course.teacher.marking import Refused
from svm_course.teacher.marking.entries import Entry, new_entry
from svm_course.teacher.marking.problem_sets import ProblemSet
from svm_course.teacher.marking.report import AUTOMATIC, part_headings
from svm_course.teacher.marking.submission import Submission
from svm_course.teacher.marking.tables import as_text, number_in, plain, read_table

MEMORY = "as marked (do not edit)"  # what the marker had written, as a query string
HAPPENED = "what happened"
FIXED = ["file", "ID", "set", "total", "comment", HAPPENED, MEMORY]
NOT_UNDERSTOOD = """\
{path} holds earlier marks, but needs one row with the headings `file` and `total`, and
quotation marks that pair up. If your spreadsheet showed each row in one cell, split
that column at its commas with Text to Columns, and save it."""


def submission_for(
    cells: dict[str, str], memory: dict[str, str], files: list[Submission]
) -> Submission | None:
    """The file that a row marked: by its contents, or else by its name and ID."""
    same = [each for each in files if each.checksum[:12] == memory.get("version")]
    named = [each for each in files if plain(each.file) == plain(cells["file"])]
    ids = {plain(cells["ID"]), plain(memory.get("ID", "")), ""}
    theirs = [each for each in named if plain(each.student_id) in ids or not memory]
    return next(iter([each for each in named if each in same] + same + theirs), None)


def entries_of(
    cells: dict[str, str], note: str, files: list[Submission], sets: list[ProblemSet]
) -> list[Entry]:
    memory = dict(parse_qsl(cells[MEMORY]))
    marks = {part: cells[at] for part, at in part_headings(sets).items() if cells[at]}
    student_id = cells["ID"].removeprefix("'")
    submission = submission_for(cells, memory, files)
    if submission is None:
        marked = [each for each in sets if marks.keys() & each.points.keys()]
        submission = Submission(cells["file"].removeprefix("'"), (marked or sets)[0])
        submission.student_id = student_id
        submission.versions = {"total": "earlier"}
    # "seen" shows that the file had changed since the teacher's marks were entered.
    is_changed = not submission.checksum.startswith(memory.get("version", ""))

    def entry(part: str, mark: str) -> Entry:
        made = new_entry(submission, part)
        made.mark = mark
        was_teachers = memory.get(part, "teacher") == "teacher"
        if is_changed or ("seen" in memory and was_teachers):
            made.version = "earlier"
        return made

    total = number_in(cells["total"])
    added = round(sum(number_in(mark) or 0 for mark in marks.values()), 4)
    automatic = [part for each in sets for part in each.questions]
    subtotal = round(sum(number_in(marks.get(p, "")) or 0 for p in automatic), 4)
    sums = [added, number_in(memory.get("total", "")) if memory else subtotal]
    is_sum = bool(marks) and total is not None and total in sums
    overall = entry("total", "" if is_sum else cells["total"])
    overall.comment = cells["comment"]
    said = f"x{crc32(cells[HAPPENED].removeprefix(chr(39)).encode()):08x}"
    words = "" if said == memory.get("said") else cells[HAPPENED]
    overall.note = as_text(f"{words} {note}")

    entries = [entry(part, mark) for part, mark in marks.items()]
    if student_id and plain(student_id) != plain(submission.student_id):
        entries.append(entry("ID", f"ID {student_id}"))
    return [*entries, overall] if overall.is_filled() or overall.note else entries


def migrated(
    path: Path, files: list[Submission], sets: list[ProblemSet]
) -> list[Entry]:
    """The entries that a marks.csv stands for: none, if it is today's report."""
    table = read_table(path, lambda row: "file" in row and "total" in row)
    if table is None:
        raise Refused(NOT_UNDERSTOOD.format(path=path))
    if AUTOMATIC in table.headings:
        return []
    known = [*FIXED, *part_headings(sets).values()]
    # Beside our own "total", a "Total" is a column of the teacher's.
    retyped = {plain(each): each for each in known if each not in table.headings}
    headings = [retyped.get(plain(each), each) for each in table.headings]
    entries = []
    for row in table.rows.values():
        filled = [(at, cell.strip()) for at, cell in zip(headings, row) if cell.strip()]
        note = " ".join(f"{at}: {cell}" for at, cell in filled if at not in known)
        entries += entries_of(
            dict.fromkeys(known, "") | dict(filled), note, files, sets
        )
    return entries
