"""A file, as rows of cells."""

import codecs
import csv
import os
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

MAX_MB = 50
WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods", ".numbers"}
ARCHIVES = {".zip", ".gz", ".bz2", ".xz"}
ENCODINGS = ["utf-8", "cp1252", "cp932", "utf-16"]
BLANKS = " "  # as a separator: any run of spaces or tabs


def such_as(encodings: list[str]) -> str:
    """Some encodings to try, in words."""
    *first, last = map(repr, encodings)
    return f"such as encoding={', '.join(first)} or {last}"


class Row(NamedTuple):
    """The number of a line, from 1 as in an editor, and the cells that start on it."""

    line: int
    cells: list[str]


class Source(NamedTuple):
    """A file, and how to cut it into cells."""

    path: Path
    encoding: str
    separator: str = ","

    def lines(self) -> Iterator[str]:
        """Each line of the file's text."""
        name = self.path.name
        try:
            with self.path.open(encoding=self.encoding) as file:
                for line in file:
                    yield unicodedata.normalize("NFC", line.removeprefix("\ufeff"))
        except UnicodeError:
            failed = codecs.lookup(self.encoding).name
            others = [other for other in ENCODINGS if other != failed]
            raise ValueError(
                f"{name} is not in {self.encoding.upper()}. "
                f"Name its encoding, {such_as(others)}."
            ) from None
        except LookupError:
            raise ValueError(
                f"No encoding is called {self.encoding!r}. "
                f"Name one {such_as(ENCODINGS)}."
            ) from None
        except PermissionError:
            raise PermissionError(
                f"{name} may not be read. "
                "Close it in any other program, or use a copy that is your own."
            ) from None

    def rows(self, first_line: int = 1) -> Iterator[Row]:
        """Each row that is not empty, from `first_line` on."""
        lines = self.lines()
        for _ in zip(range(first_line - 1), lines):
            pass  # skipped as text, so that a quote in a title can swallow nothing
        if self.separator == BLANKS:
            lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
        line = first_line
        try:
            for cells in reader:
                cells = list(map(str.strip, cells))
                if any(cells):
                    yield Row(line, cells)
                line = first_line + reader.line_num
        except csv.Error:
            raise ValueError(
                f"Line {line} of {self.path.name} starts a cell that does not end. "
                "Close its quote, or save the file again as CSV."
            ) from None


def not_found(path: Path) -> FileNotFoundError:
    """An error that says where the file was sought, and what is there instead."""
    folder = path.absolute().parent
    if not folder.is_dir():
        return FileNotFoundError(
            f"There is no folder {folder}. Give the path of a file on this computer, "
            f"in full or from {Path.cwd()}."
        )
    names = {entry.name.casefold(): entry.name for entry in folder.iterdir()}
    alike = get_close_matches(path.name.casefold(), names, n=1, cutoff=0.7)
    if alike:
        step = f"Did you mean {names[alike[0]]!r}?"
    else:
        step = "Put it in that folder, or give its full path."
    return FileNotFoundError(f"There is no file {path.name!r} in {folder}. {step}")


def checked_path(given: str | Path) -> Path:
    """The path of a file that exists, and that may be a table of text."""
    path = Path(os.path.expanduser(given))  # Path's own method fails on "~data.csv"
    if not path.exists():
        raise not_found(path)
    if path.suffix.lower() in WORKBOOKS:
        raise ValueError(f"{path.name} is a workbook. Save it as CSV.")
    if path.suffix.lower() in ARCHIVES:
        raise ValueError(f"{path.name} is compressed. Unpack it, and name the table.")
    if not path.is_file():
        raise OSError(f"{path} is a folder or a device. Give the path of a file.")
    if path.stat().st_size > MAX_MB * 1e6:
        raise ValueError(
            f"{path.name} is over the limit of {MAX_MB} MB. "
            "Save a copy with fewer rows or columns."
        )
    return path


def check_not_empty(source: Source, first_line: int) -> None:
    """Refuse a file with no row at all."""
    if next(source.rows(first_line), None):
        return
    name = source.path.name
    if first_line > 1:
        raise ValueError(f"{name} ends before line {first_line}. Lower first_line.")
    raise ValueError(f"{name} is empty. Save the table again, or name another file.")
