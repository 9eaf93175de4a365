"""Read and write CSV so that a spreadsheet takes text and numbers for what they are."""

import csv
import io
import locale
import re
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from svm_course.teacher.marking import Refused

# Text that starts with a letter is safe, unless it reads as a date or a truth value.
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
MONTH_ENDING = "(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
DATE_OR_TRUTH = re.compile(rf"(?i){MONTH}{MONTH_ENDING}[-/., ]*\d[-/., \d]*|true|false")
# A spreadsheet that expects another separator would start a new cell here.
FORMULA_WITHIN = re.compile(r'([,;][ "]*)(?=[-=+@])')
NUMBER = re.compile(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)")

Row = list[str]


class Table(NamedTuple):
    headings: Row
    rows: dict[int, Row]  # by the number that a spreadsheet shows, with no empty ones
    separator: str


def printable(text: str) -> str:
    """The text with an escape, such as \\x1b, for each invisible character."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def as_text(text: str) -> str:
    """A cell that is read as neither formula, number nor date.

    CSV has no types. A leading apostrophe is the one guard that survives saving.
    """
    text = FORMULA_WITHIN.sub(r"\1'", printable(" ".join(text.split())))
    is_safe = text[:1].isalpha() and not DATE_OR_TRUTH.fullmatch(text)
    return text if is_safe or not text else f"'{text}"


def plain(text: str) -> str:
    """Text for comparing, whatever typing, saving and `as_text` have done to it."""
    text = as_text(unicodedata.normalize("NFKC", text)).removeprefix("'")
    return text.replace(" ", "").casefold()


def number_in(cell: str) -> float | None:
    """The number in a cell, with a decimal point or comma. None if there is none."""
    text = unicodedata.normalize("NFKC", cell).strip()
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def as_number(value: float | None, decimal: str = ".") -> str:
    return "" if value is None else f"{round(value, 4):.10g}".replace(".", decimal)


def local_separator() -> str:
    """What a spreadsheet here expects: a semicolon, where a comma is for decimals."""
    return ";" if locale.localeconv()["decimal_point"] == "," else ","


def read_table(path: Path, is_header: Callable[[Row], bool]) -> Table | None:
    """The table that begins at a header, with any separator. None if there is none."""
    try:
        text = path.read_bytes().decode("utf-8-sig")
    except UnicodeDecodeError:
        advice = 'Open it in your spreadsheet, and save it as "CSV UTF-8".'
        raise Refused(f"{path} is not a CSV file in UTF-8. {advice}") from None
    found = []
    for separator in ",;\t":
        lines = io.StringIO(text, newline="")
        try:
            table = list(csv.reader(lines, delimiter=separator, strict=True))
        except csv.Error:
            continue
        headers = (n for n, row in enumerate(table, 1) if is_header([*map(plain, row)]))
        if top := next(headers, None):
            width = len(table[top - 1])
            rows = {
                number: row + [""] * (width - len(row))
                for number, row in enumerate(table[top:], start=top + 1)
                if "".join(row).strip()
            }
            found.append(Table(table[top - 1], rows, separator))
    return max(found, key=lambda table: len(table.headings), default=None)


def as_csv(rows: Iterable[Row], separator: str) -> bytes:
    """The rows, after the byte-order mark without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")
