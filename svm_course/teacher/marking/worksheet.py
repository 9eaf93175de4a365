"""Read the list of the class: Moodle's worksheet, Canvas's gradebook, or any other."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from svm_course.teacher.marking import Refused
from svm_course.teacher.marking.senders import Roll
from svm_course.teacher.marking.tables import Row, Table, number_in, plain, read_table

ASSIGNMENT = re.compile(r"(.*) \(([0-9]+)\)")  # a heading in Canvas
PARTICIPANT = re.compile(r"\D+([0-9]+)")  # Moodle's first cell, in any language
DATE = re.compile(r"-|(?=.*\d{4})(?=.*\d[:.h]\d\d).*\s.*")  # a year and a time, or none
DURATION = re.compile(r"(?=.*\d).*\s.*")  # as in "Submitted - 3 days late"

ASK_FOR_POINTS = "Set it to be graded in points, and export the list again."


@dataclass
class Worksheet:
    site: str  # "" for a plain list
    headings: Row
    students: dict[str, Row]  # by the site's number for each
    identity: slice = field(default_factory=lambda: slice(None))  # the columns of it
    grade: int = 0  # the column to fill in
    needed: list[int] = field(default_factory=list)  # the columns that the site needs
    most: float = 0
    fault: str = ""  # why the site can take no grade
    remarks: dict[str, list[str]] = field(default_factory=dict)  # the site's, by number
    roll: Roll = field(default_factory=dict)


def is_dates(column: tuple[str, ...]) -> bool:
    return all(DATE.fullmatch(cell) for cell in column)


def moodle_grade_column(columns: list[tuple[str, ...]]) -> int | None:
    """Headings are in the teacher's language, so the columns are known by their values.

    After the grades comes a maximum or a scale that all rows share, and later a date.
    Moodle's other columns of numbers, such as "ID number", all come earlier.
    """

    def is_grade(at: int) -> bool:
        limit = columns[at + 1][0]
        is_shared = set(columns[at + 1]) == {limit}
        is_scale = "\n" in limit and not is_dates(columns[at])
        has_points = all(number_in(cell or "0") is not None for cell in columns[at])
        is_maximum = has_points and number_in(limit) is not None
        has_date = any(map(is_dates, columns[at + 2 :]))
        return is_shared and (is_scale or is_maximum) and has_date

    return max(filter(is_grade, range(2, len(columns) - 2)), default=None)


def moodle_remarks(table: Table, grade: int, dates: list[int]) -> list[list[str]]:
    """For each row, Moodle's own words on lateness and on a locked grade."""
    rows = list(table.rows.values())
    between = range(grade + 2, min(at for at in dates if at > grade))
    # A marking workflow adds a column between, and may add one after the status.
    has_workflow = len(between) > 1
    earlier = [at for at in range(1, grade) if at not in dates]
    statuses = earlier[-2:] if has_workflow else earlier[-1:]
    remarks = []
    for row in rows:
        quoted = [at for at in statuses if DURATION.fullmatch(row[at])]
        for at in between[-1:]:  # "Grade can be changed"
            usual, _ = Counter(each[at] for each in rows).most_common(1)[0]
            if row[at] == "No" or row[at] not in (usual, "Yes"):
                quoted.append(at)
        remarks.append([f'"{table.headings[at]}: {row[at]}"' for at in quoted])
    return remarks


def from_moodle(table: Table) -> Worksheet | None:
    rows = list(table.rows.values())
    matches = [PARTICIPANT.fullmatch(row[0]) for row in rows]
    columns = list(zip(*rows))
    grade = moodle_grade_column(columns)
    if grade is None or not all(matches):
        return None
    numbers = [match[1] for match in matches if match]
    dates = [at for at, column in enumerate(columns) if is_dates(column)]
    # The date of the submission comes first, and then that of the grade.
    graded_at = [at for at in dates if at > grade][:2][-1]
    most = number_in(rows[0][grade + 1]) or 0
    no_points = (
        f"Moodle grades this assignment on a scale, or not at all. {ASK_FOR_POINTS}"
    )
    return Worksheet(
        site="Moodle",
        headings=table.headings,
        students=dict(zip(numbers, rows)),
        identity=slice(grade),
        grade=grade,
        needed=[0, grade, graded_at],
        most=most,
        fault="" if most else no_points,
        remarks=dict(zip(numbers, moodle_remarks(table, grade, dates))),
    )


def from_canvas(table: Table, assignment: str | None) -> Worksheet | None:
    headings = table.headings
    if not {"ID", "Section"} <= set(headings):
        return None
    width = headings.index("Section") + 1
    matches = {at: ASSIGNMENT.fullmatch(cell) for at, cell in enumerate(headings)}
    names = {at: [*m.groups(), m[0]] for at, m in matches.items() if m and at >= width}
    if not names:
        return None
    wanted = plain(assignment or "")
    chosen = [at for at in names if not wanted or wanted in map(plain, names[at])]
    if len(chosen) != 1:
        choices = "".join(f'\n  --assignment "{headings[at]}"' for at in names)
        raise Refused(f"Say which of the gradebook's columns to fill in:{choices}")
    (grade,) = chosen
    number = headings.index("ID")
    rows = list(table.rows.values())
    students = {row[number]: row for row in rows if row[number]}
    possible = (number_in(row[grade]) for row in rows if not row[number])
    most = next(filter(None, possible), 0)
    no_points = f"Canvas gives {headings[grade]} no points possible. {ASK_FOR_POINTS}"
    return Worksheet(
        site="Canvas",
        headings=headings,
        students=students,
        identity=slice(width),
        grade=grade,
        needed=[*range(width), grade],
        most=most,
        fault="" if most else no_points,
        roll={key: " ".join(row[:number]) for key, row in students.items()},
    )


def read_worksheet(path: Path, assignment: str | None) -> Worksheet:
    table = read_table(path, lambda row: sum(map(bool, row)) > 1)
    table = table or read_table(path, any)  # a list may have only one column
    if not (table and table.rows):
        raise Refused(f"{path} should be a CSV file, with headings above the students.")
    students = {str(number): row for number, row in table.rows.items()}
    plain_list = Worksheet("", table.headings, students)
    return from_canvas(table, assignment) or from_moodle(table) or plain_list
