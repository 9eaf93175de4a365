"""Read the list of the class: Moodle's worksheet, Canvas's gradebook, or any other."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from svm_course.marking import Refused
from svm_course.marking.tables import Row, Table, number_in, plain, read_table

ASSIGNMENT = re.compile(r"(.*) \(([0-9]+)\)")  # a heading in Canvas
PARTICIPANT = re.compile(r"\D+([0-9]+)")  # Moodle's first cell, in any language


@dataclass
class Worksheet:
    site: str  # "" for a plain list
    top: list[Row]  # the headings, and what else must stay above the students
    students: dict[str, Row]  # by the site's number for each
    separator: str
    identity: slice = field(default_factory=lambda: slice(None))  # the columns of it
    grade: int = 0  # the column to fill in
    most: float = 0
    decimal: str = "."  # Moodle reads a point in every language


def from_moodle(table: Table) -> Worksheet | None:
    """Headings are in the teacher's language, so the columns are known by their values.

    All rows share the maximum. Before it come the grades, as numbers or blanks.
    """
    rows = list(table.rows.values())
    matches = [PARTICIPANT.fullmatch(row[0]) for row in rows]
    columns = [{number_in(cell or "0") for cell in column} for column in zip(*rows)]
    is_shared = [len(column) == 1 and all(column) for column in columns]
    places = (
        at
        for at in range(2, len(columns) - 2)
        if None not in columns[at] and is_shared[at + 1] and not is_shared[at + 2]
    )
    grade = next(places, None)
    if grade is None or not all(matches):
        return None
    return Worksheet(
        site="Moodle",
        top=[table.headings],
        students={match[1]: row for match, row in zip(matches, rows) if match},
        separator=table.separator,
        identity=slice(grade),
        grade=grade,
        most=number_in(rows[0][grade + 1]) or 0,
    )


def from_canvas(table: Table, assignment: str | None) -> Worksheet | None:
    """Only one assignment's column is kept, so that no other can be changed."""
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
    number = headings.index("ID")
    top, *rows = [
        [*row[:width], row[chosen[0]]] for row in [headings, *table.rows.values()]
    ]
    possible = [row for row in rows if not row[number] and number_in(row[-1])]
    if not possible:
        raise Refused(f"The gradebook gives no points possible for {top[-1]}.")
    return Worksheet(
        site="Canvas",
        top=[top, possible[0]],
        students={row[number]: row for row in rows if row[number]},
        separator=table.separator,
        identity=slice(width),
        grade=width,
        most=number_in(possible[0][-1]) or 0,
        decimal="," if "," in possible[0][-1] else ".",
    )


def read_worksheet(path: Path, assignment: str | None) -> Worksheet:
    table = read_table(path, lambda row: sum(map(bool, row)) > 1) or read_table(
        path, any
    )
    if not (table and table.rows):
        raise Refused(f"{path} should be a CSV file, with headings above the students.")
    students = {str(number): row for number, row in table.rows.items()}
    plain_list = Worksheet("", [table.headings], students, table.separator)
    return from_canvas(table, assignment) or from_moodle(table) or plain_list
