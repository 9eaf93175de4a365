"""Read a table as people and spreadsheets really save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from svm_solver import Array

MAX_MB = 50
WORKBOOKS = {".xlsx", ".xls", ".ods", ".numbers"}
SEPARATORS = ",;\t"
HEADER_WITHIN = 50  # rows from the top, not counting empty ones
MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NAN", "NULL", "null", "?"}
NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
WHOLE_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9]{0,8})(\.0*)?")
MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")

Rows = dict[int, list[str]]  # each row's cells, under its line number


class Table(NamedTuple):
    """The headings, the rows below them, and the character between cells."""

    header: list[str]
    rows: Rows
    separator: str


def key(name: object) -> str:
    """`name` without what people overlook: case, spacing, or +1.0 for 1."""
    text = unicodedata.normalize("NFC", str(name)).casefold()
    text = " ".join(text.split())
    if WHOLE_NUMBER.fullmatch(text):
        return str(int(float(text)))
    return text


def rows_of(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The line number and the cells of each row that is not empty."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    for cells in reader:
        if "".join(cells).strip():
            yield reader.line_num, [cell.strip() for cell in cells]


def find_header(text: str, names: list[str]) -> tuple[str, int, list[str]]:
    """The separator, line number and cells of the row that best matches `names`."""
    wanted = {key(name) for name in names}

    def likeness_to_header(candidate: tuple[str, int, list[str]]) -> tuple[int, int]:
        _, _, cells = candidate
        matches = wanted & {key(cell) for cell in cells}
        words = {key(cell) for cell in cells if cell and not NUMBER.fullmatch(cell)}
        return len(matches), len(words)

    candidates = [
        (separator, line, cells)
        for separator in SEPARATORS
        for line, cells in islice(rows_of(text, separator), HEADER_WITHIN)
    ]
    if not candidates:
        raise ValueError("The file is empty.")
    return max(candidates, key=likeness_to_header)


def numbered_by_r(text: str, table: Table) -> bool:
    """Whether each row starts with its number, under no heading, as R writes it."""
    width = len(table.header)
    if not all(any(row[width:]) and row[0].isdigit() for row in table.rows.values()):
        return False
    # A decimal comma also gives a row one cell too many, but R quotes its numbers.
    return table.separator != "," or text.count('\n"') >= len(table.rows)


def check_rows(table: Table, header_line: int) -> None:
    """Refuse a row that has too many cells, or has swallowed the rows below it."""
    header, rows, separator = table
    width = len(header)
    # Where rows may end in an empty cell, even an empty extra one means a shift.
    open_ended = any(row[width - 1 :] == [""] for row in rows.values())
    line_above = header_line
    for line, row in rows.items():
        if any("\n" in cell and cell.count(separator) >= width - 1 for cell in row):
            raise ValueError(f"Unclosed quote below line {line_above}.")
        extra = row[width:]
        if any(extra) or (extra and open_ended):
            raise ValueError(f"Line {line} has too many cells.")
        line_above = line


def parse_table(text: str, names: list[str]) -> Table:
    """The table in `text` whose header holds `names`, with short rows padded."""
    separator, header_line, header = find_header(text, names)
    rows = {line: row for line, row in rows_of(text, separator) if line > header_line}
    table = Table(header, rows, separator)
    if numbered_by_r(text, table):
        table = Table(["", *header], rows, separator)
    check_rows(table, header_line)
    for row in rows.values():
        row.extend([""] * (len(table.header) - len(row)))
    return table


def read_table(path: Path, names: list[str], encoding: str) -> Table:
    """The table in the file at `path` whose header holds `names`."""
    if path.suffix.lower() in WORKBOOKS:
        raise ValueError(f"{path.name} is a workbook. Save it as CSV.")
    if path.stat().st_size > MAX_MB * 1e6:
        raise ValueError(f"{path.name} is over the limit of {MAX_MB} MB.")
    try:
        text = unicodedata.normalize("NFC", path.read_text(encoding))
        return parse_table(text.removeprefix("\ufeff"), names)
    except UnicodeError:
        raise ValueError(
            f"{path.name} is not in {encoding.upper()}. "
            "Name its encoding, such as encoding='cp1252', 'cp932' or 'utf-16'."
        ) from None
    except csv.Error as error:
        raise ValueError(
            f"{path.name} is not CSV, or has an unclosed quote: {error}."
        ) from None


def column_of(name: str, header: list[str]) -> int:
    """The position of the one heading that matches `name`."""
    found = [k for k, heading in enumerate(header) if key(heading) == key(name)]
    if len(found) != 1:
        count = "More than one" if found else "No"
        raise ValueError(
            f"{count} column is named {name!r}. The columns found are {header}."
        )
    return found[0]


def decimal_marks(cells: list[str], separator: str) -> set[str]:
    """The marks that `cells` use for decimals. Only they can settle what 1,234 is."""
    clear = "".join(cell for cell in cells if not MAYBE_THOUSANDS.fullmatch(cell))
    marks = set(clear) & {".", ","}
    if not marks and separator != ";":
        return {"."}
    return marks


def as_numbers(table: Table, columns: list[int]) -> Array:
    """The values in some columns of a table, with a row for each of its rows."""
    cells = [row[k] for row in table.rows.values() for k in columns]
    marks = decimal_marks(cells, table.separator)
    values = []
    for line, row in table.rows.items():
        for k in columns:
            cell = row[k]
            place = f"Line {line}, column {table.header[k]!r}: {cell!r}"
            if not NUMBER.fullmatch(cell):
                raise ValueError(
                    f"{place} is not a plain number. Mend it, or leave it out."
                )
            if MAYBE_THOUSANDS.fullmatch(cell) and marks != {cell[-4]}:
                raise ValueError(
                    f"{place} is ambiguous. "
                    "If a decimal, add a 0; if not, drop the mark."
                )
            values.append(float(cell.replace(",", ".").replace("−", "-")))
    return np.reshape(values, (len(table.rows), len(columns)))


def kept_labels(found: list[str], classes: Sequence | None) -> dict[str, str]:
    """Each spelling in `found` to keep, and the label that it stands for."""
    present = [spelling for spelling in found if spelling not in MISSING]
    names = present if classes is None else [str(name) for name in classes]
    found_keys = {key(spelling) for spelling in found}
    by_key = {key(name): name for name in names}
    for name in names:
        if key(name) not in found_keys:
            raise ValueError(
                f"No row has the label {name!r}. Labels found: {found[:20]}."
            )
        twin = by_key[key(name)]
        if classes is None and twin != name:
            raise ValueError(
                f"Are {name!r} and {twin!r} one label or two? Say so with classes=."
            )
    alike = {text: by_key[key(text)] for text in present if key(text) in by_key}
    exact = {name: name for name in names}
    return alike | exact


def complete_rows(
    rows: Rows, target: int, columns: list[int], labels: dict[str, str]
) -> tuple[Rows, int]:
    """The rows with a label in `labels` and no gap, and how many others had a gap."""
    complete = {}
    dropped = 0
    for line, row in rows.items():
        if row[target] not in labels:
            if row[target] in MISSING:
                dropped += 1
        elif any(row[k].upper() in MISSING for k in columns):
            dropped += 1
        else:
            complete[line] = row
    return complete, dropped


def load_csv(
    path: str | Path,
    label: str,
    features: Sequence[str] | None = None,
    classes: Sequence | None = None,
    encoding: str = "utf-8",
) -> tuple[Array, Array]:
    """Points and their labels from a CSV file. Rows with a missing value are dropped.

    Args:
        path: The file. Commas, semicolons or tabs may separate its cells.
        label: The heading of the column that holds the labels.
        features: The headings of the columns of X. By default, all the others.
        classes: The labels whose rows to keep. By default, all of them.
        encoding: How the file's text was saved, such as "cp1252" or "cp932".

    Returns:
        X, one point a row, and y: integers if every label is one, and otherwise text.
    """
    if isinstance(features, str) or isinstance(classes, str):
        raise ValueError("Give features and classes as lists.")
    path = Path(path).expanduser()
    names = [] if features is None else list(features)
    header, rows, separator = read_table(path, [label, *names], encoding)

    target = column_of(label, header)
    if features is None:
        names = [name for name in header if name not in ("", header[target])]
    columns = [column_of(name, header) for name in names]
    repeated = target in columns or len(set(columns)) < len(columns)
    if repeated or not columns:
        raise ValueError(
            f"Name at least one feature, and no column twice. Columns found: {header}."
        )

    spellings = sorted({row[target] for row in rows.values()})
    labels = kept_labels(spellings, classes)
    rows, dropped = complete_rows(rows, target, columns, labels)
    if not rows:
        raise ValueError(
            f"{path.name} has no row with a value in each of {[label, *names]}."
        )

    X = as_numbers(Table(header, rows, separator), columns)
    y = np.array([labels[row[target]] for row in rows.values()])
    if all(WHOLE_NUMBER.fullmatch(name) for name in set(y)):
        y = y.astype(float).astype(int)
    if dropped:
        noun = "row" if dropped == 1 else "rows"
        print(f"Dropped {dropped} {noun} with a missing value; kept {len(y)}.")
    return X, y
