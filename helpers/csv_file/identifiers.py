"""Columns that only name or number the rows.

In a file sorted by class, such a column gives the label away, and a model that uses it
scores well while learning nothing.
"""

import re
from collections.abc import Iterable

import numpy as np

from helpers.csv_file.cells import MISSING, as_float, is_number
from helpers.csv_file.table import Table

# What rows stand for. "Case number" names a row; "atomic number" is a measurement.
THING = (
    "(row|line|record|entry|item|case|sample|serial|obs|observation|instance|subject"
    "|participant|respondent|patient|person|passenger|customer|client|user|member"
    "|student|employee|account|order|invoice|transaction|product|loan|roll|s|sl|sr)"
)
COUNTER = "(index|idx|number|num|no|nr|#|№|code|code number|key)"
# Both are matched against a heading's words, in lower case and one space apart.
IDENTIFIER = re.compile(
    rf"(.* )?(id|uid|uuid|guid|identifier)( \d+)?|id .*|{THING}id|unnamed( \d+)+"
)
INDEX = re.compile(
    rf"index|idx|number|no|nr|#|№|row|serial|obs|row ?names?|level 0|index level \d+"
    rf"|{THING} ?{COUNTER}|番号"
)


def words_of(heading: str) -> str:
    """The words of a heading: "passenger id" for PassengerId or passenger_id."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    return " ".join(re.findall(r"[^\W_]+|[#№]", spaced)).casefold()


def marks_identifier(heading: str) -> bool:
    """Whether a heading says that its column names or numbers the rows."""
    words = words_of(heading)
    return bool(IDENTIFIER.fullmatch(words) or INDEX.fullmatch(words))


def all_different(cells: Iterable[str]) -> bool:
    """Whether no two cells are equal."""
    # A 64-bit hash stands for each cell, in a tenth of the memory that a set takes.
    hashes = np.fromiter(map(hash, cells), dtype=np.int64)
    hashes.sort()
    return not np.any(hashes[1:] == hashes[:-1])


def is_fraction(cell: str) -> bool:
    """Whether `cell` is a number between two whole ones."""
    return is_number(cell) and not as_float(cell).is_integer()


def is_left_out(table: Table, column: int, notes: list[str]) -> bool:
    """Whether a column is an identifier, by its heading and its values."""
    heading = table.headings[column]
    if not marks_identifier(heading):
        return False

    def values() -> Iterable[str]:
        cells = (row.cells[column] for row in table.rows())
        return (cell for cell in cells if cell not in MISSING)

    # "Index" and "NO" can also head measurements, which fractions give away.
    if not IDENTIFIER.fullmatch(words_of(heading)) and any(map(is_fraction, values())):
        return False
    if all_different(values()):
        notes.append(
            f"Left out {heading!r}, which seems only to identify the rows. "
            "To keep it, name it in features."
        )
        return True
    notes.append(
        f"Kept {heading!r}, since its values repeat. "
        "If it is an identifier, list the other columns in features."
    )
    return False
