"""Read a table as people and spreadsheets really save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from helpers.inputs import Array, require

MAX_MB = 50
WORKBOOKS = {".xlsx", ".xls", ".ods", ".numbers"}
HEADER_WITHIN = 50  # rows from the top, not counting empty ones
MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NAN", "NULL", "null", "?"}
NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
WHOLE_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9]{0,8})(\.0*)?")
MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")


def key(name: object) -> str:
    """A name without the differences that people overlook: case, spacing, or +1.0 for 1."""
    text = " ".join(unicodedata.normalize("NFC", str(name)).casefold().split())
    return str(int(float(text))) if WHOLE_NUMBER.fullmatch(text) else text


def rows_of(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The line number and the cells of each row that is not empty."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    for cells in reader:
        if "".join(cells).strip():
            yield reader.line_num, [cell.strip() for cell in cells]


def read_table(text: str, names: list[str]) -> tuple[list[str], dict[int, list[str]], str]:
    """The header, the rows below it by line number, and the separator."""

    def likeness_to_header(row: tuple[str, int, list[str]]) -> tuple[int, int]:
        words = {key(cell) for cell in row[2] if cell and not NUMBER.fullmatch(cell)}
        return len(set(map(key, names)) & set(map(key, row[2]))), len(words)

    top = [(s, *row) for s in ",;\t" for row in islice(rows_of(text, s), HEADER_WITHIN)]
    require(top, "The file is empty.")
    separator, first, header = max(top, key=likeness_to_header)
    rows = {line: cells for line, cells in rows_of(text, separator) if line > first}
    if all(any(row[len(header) :]) and row[0].isdigit() for row in rows.values()):
        r_style = separator != "," or text.count('\n"') >= len(rows)  # and not a decimal comma
        header = [""] * r_style + header  # R numbers its rows, and gives that column no heading
    # Where rows may end in an empty cell, even an empty extra one means that cells have shifted.
    open_ended = any(row[len(header) - 1 :] == [""] for row in rows.values())
    for above, (line, row) in zip([first, *rows], rows.items()):
        swallowed = any("\n" in cell and cell.count(separator) >= len(header) - 1 for cell in row)
        require(not swallowed, f"Unclosed quote below line {above}.")
        extra = row[len(header) :]
        require(not (extra if open_ended else any(extra)), f"Line {line} has too many cells.")
        row += [""] * (len(header) - len(row))
    return header, rows, separator


def column_of(name: str, header: list[str]) -> int:
    found = [k for k, heading in enumerate(header) if key(heading) == key(name)]
    count = "More than one" if found else "No"
    require(len(found) == 1, f"{count} column is named {name!r}. The columns found are {header}.")
    return found[0]


def as_numbers(cells: list[tuple[int, str, str]], separator: str) -> Iterator[float]:
    """The value of each (line, column, cell). Only the other cells can settle what 1,234 means."""
    clear = "".join(cell for *_, cell in cells if not MAYBE_THOUSANDS.fullmatch(cell))
    decimal = set(clear) & set(".,") or set("" if separator == ";" else ".")
    for line, column, cell in cells:
        place = f"Line {line}, column {column!r}: {cell!r}"
        require(NUMBER.fullmatch(cell), f"{place} is not a plain number. Mend it, or leave it out.")
        settled = not MAYBE_THOUSANDS.fullmatch(cell) or decimal == {cell[-4]}
        require(settled, f"{place} is ambiguous. If a decimal, add a 0; if not, drop the mark.")
        yield float(cell.replace(",", ".").replace("−", "-"))


def kept_labels(found: list[str], classes: Sequence | None) -> dict[str, str]:
    """Each spelling to keep, and the label that it stands for."""
    names = [x for x in found if x not in MISSING] if classes is None else list(map(str, classes))
    by_key, keys = {key(name): name for name in names}, set(map(key, found))
    for name in names:
        require(key(name) in keys, f"No row has the label {name!r}. Labels found: {found[:20]}.")
        if classes is None and (twin := by_key[key(name)]) != name:
            raise ValueError(f"Are {name!r} and {twin!r} one label or two? Say so with classes=.")
    alike = {x: by_key[key(x)] for x in found if key(x) in by_key and x not in MISSING}
    return alike | {name: name for name in names}


def load_csv(
    path: str | Path,
    label: str,
    features: Sequence[str] | None = None,
    classes: Sequence | None = None,
    encoding: str = "utf-8",
) -> tuple[Array, Array]:
    """X from the columns `features` (by default, all the others), and y from the column `label`."""
    path = Path(path).expanduser()
    require(path.suffix.lower() not in WORKBOOKS, f"{path.name} is a workbook. Save it as CSV.")
    require(path.stat().st_size <= MAX_MB * 1e6, f"{path.name} is over the limit of {MAX_MB} MB.")
    require(str not in (type(features), type(classes)), "Give features and classes as lists.")
    names = [] if features is None else list(features)
    try:
        text = unicodedata.normalize("NFC", path.read_text(encoding)).removeprefix("\ufeff")
        header, rows, separator = read_table(text, [label, *names])
    except UnicodeError:
        advice = "Name its encoding, such as encoding='cp1252', 'cp932' or 'utf-16'."
        raise ValueError(f"{path.name} is not in {encoding.upper()}. {advice}") from None
    except csv.Error as error:
        raise ValueError(f"{path.name} is not CSV, or has an unclosed quote: {error}.") from None
    target = column_of(label, header)
    if features is None:
        names = [name for name in header if name not in ("", header[target])]
    columns = [column_of(name, header) for name in names]
    distinct = len({target, *columns}) > len(columns) > 0
    require(distinct, f"Name at least one feature, and no column twice. Columns found: {header}.")
    labels = kept_labels(sorted({row[target] for row in rows.values()}), classes)
    kept = {line: row for line, row in rows.items() if row[target] in labels}
    whole = {n: row for n, row in kept.items() if not MISSING & {row[k].upper() for k in columns}}
    require(whole, f"{path.name} has no row with a value in each of {[label, *names]}.")
    cells = [(line, header[k], row[k]) for line, row in whole.items() for k in columns]
    X = np.reshape(list(as_numbers(cells, separator)), (len(whole), -1))
    y = np.array([labels[row[target]] for row in whole.values()])
    unlabelled = sum(row[target] in MISSING for line, row in rows.items() if line not in kept)
    if dropped := len(kept) - len(whole) + unlabelled:
        print(f"Dropped {dropped} row{'s' * (dropped > 1)} with a missing value; kept {len(y)}.")
    return X, y.astype(float).astype(int) if all(map(WHOLE_NUMBER.fullmatch, set(y))) else y
