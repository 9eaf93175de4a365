"""The rows of data, each with one cell for each column."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from helpers.csv_file.source import BLANKS, Row, Source


class Table(NamedTuple):
    """A table in a file. It starts on `first_line`, with its header if it has one."""

    source: Source
    headings: list[str]
    first_line: int
    has_header: bool

    def rows(self) -> Iterator[Row]:
        """Each row of data. A short one is padded, and a long one is refused."""
        width = len(self.headings)
        open_ended = False  # whether a row has ended in an empty cell of the table
        overlong = None  # the first row with empty cells beyond the table
        rows = self.source.rows(self.first_line)
        for row in islice(rows, int(self.has_header), None):
            self.check_quotes(row)
            cells = row.cells
            # Between blanks, nothing shows which cell a short row lacks.
            unplaced = len(cells) < width and self.source.separator == BLANKS
            if unplaced or any(cells[width:]):
                raise self.wrong_length(row)
            # Where rows may end in an empty cell, even an empty extra one is a shift.
            open_ended |= cells[width - 1 :] == [""]
            if len(cells) > width and overlong is None:
                overlong = row
            if open_ended and overlong:
                raise self.wrong_length(overlong)
            cells.extend([""] * (width - len(cells)))
            yield row

    def heading_or_number(self, column: int) -> str | int:
        """What a caller would type to name a column."""
        return self.headings[column] if self.has_header else column

    def check_quotes(self, row: Row) -> None:
        """Refuse a row in which an open quote has swallowed the rows below."""
        if "\n" not in "".join(row.cells):
            return
        separators = len(self.headings) - 1
        for cell in row.cells:
            if "\n" in cell and cell.count(self.source.separator) >= separators:
                raise ValueError(
                    f"Unclosed quote on line {row.line}. Close it, or remove it."
                )

    def wrong_length(self, row: Row) -> ValueError:
        """The error for a row whose cells cannot be matched to the columns."""
        width = len(self.headings)
        amount = "many" if len(row.cells) > width else "few"
        if self.source.separator == "\t" and "" in row.cells:
            step = "If a run of tabs counts as one, give separator=' '."
        elif amount == "few":
            step = "Write ? for a missing value, and quote any text with a space in it."
        else:
            mark = self.source.separator
            step = f"Mend the line, or quote any cell that holds {mark!r}."
        if self.has_header and amount == "many":
            step += " If a column lacks its heading, add it."
        if not self.has_header and row.line == self.first_line:
            step += f" If it is a title, give first_line={row.line + 1}."
        return ValueError(
            f"Line {row.line} has too {amount} cells: {len(row.cells)}, "
            f"for {width} columns. {step}"
        )
