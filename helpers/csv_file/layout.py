"""Where the table starts, and what its columns are called."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from helpers.csv_file.cells import is_number, is_word, key, listed
from helpers.csv_file.header import Below, Verdict, judge
from helpers.csv_file.identifiers import all_different, marks_identifier
from helpers.csv_file.separator import TOP_ROWS, count_names
from helpers.csv_file.source import BLANKS, Row, Source
from helpers.csv_file.table import Table

FEWEST_COUNTED_ROWS = 3  # a column that runs only 1, 2 may well hold labels


def top_rows(source: Source, first_line: int = 1) -> Iterator[Row]:
    """The first rows of the file, among which the table must start."""
    return islice(source.rows(first_line), TOP_ROWS)


def filled_width(cells: list[str]) -> int:
    """How many cells there are, not counting empty ones at the end."""
    return max(k + 1 for k, cell in enumerate(cells) if cell)


def usual_width(source: Source, first_line: int = 1) -> int:
    """How many columns most of the top rows have."""
    lengths = Counter(len(row.cells) for row in top_rows(source, first_line))
    usual = max(lengths, key=lambda length: (length > 1, lengths[length]))
    rows = (row for row in top_rows(source, first_line) if len(row.cells) == usual)
    return max(filled_width(row.cells) for row in rows)


def first_full_row(source: Source) -> Row:
    """The first row that is too wide to be a title."""
    width = usual_width(source)
    for row, below in pairwise(top_rows(source)):
        lacking = width - filled_width(row.cells)
        # One cell may be missing from a row of data, or from R's header.
        on_numbers = any(map(is_number, below.cells))
        if lacking <= 0 or (lacking == 1 and width > 2 and on_numbers):
            return row
    return next(row for row in top_rows(source) if filled_width(row.cells) >= width)


def candidates(source: Source, wanted: set[str]) -> list[Row]:
    """Of the rows with the most names in `wanted`, the first and the wordiest."""
    width = usual_width(source)

    def names(row: Row) -> int:
        return count_names(row.cells, wanted) if filled_width(row.cells) > 1 else 0

    def likeness_to_header(row: Row) -> tuple[int, bool, int]:
        # Cut at blanks, a title can have more words than the header.
        fits = source.separator != BLANKS or len(row.cells) <= width
        words = {cell for cell in row.cells if is_word(cell)}
        return names(row), fits, len(words)

    first = max(top_rows(source), key=names)
    if not names(first):
        return [first_full_row(source)]
    wordiest = max(top_rows(source), key=likeness_to_header)
    return [first] if wordiest.line == first.line else [wordiest, first]


def no_header(source: Source, data: Row, header: Row) -> ValueError:
    """The error for a row of data where the header, or at most a title, should be."""
    return ValueError(
        f"{source.path.name} seems to have no header: line {data.line} looks like "
        f"data, {listed(data.cells)}. Give header=False, and name columns by number, "
        "such as label=0 for the first or label=-1 for the last. "
        f"If line {header.line} is the header, give first_line={header.line}."
    )


def find_header(source: Source, label: str, wanted: set[str], notes: list[str]) -> Row:
    """The row of headings. Only titles may stand above it."""

    def verdict_on(row: Row) -> Verdict:
        return judge(row.cells, Below(source, row), label)

    header = max(candidates(source, wanted), key=verdict_on)
    verdict = verdict_on(header)
    start = first_full_row(source)
    doubtful = verdict == Verdict.DATA or any(map(is_number, header.cells))
    if doubtful and verdict_on(start) == Verdict.DATA:
        raise no_header(source, start, start)
    if verdict == Verdict.DATA:
        return start  # the names asked for are not headings, but cells further down

    below = Below(source, header)
    for row in top_rows(source):
        if row.line < header.line and below.could_hold(row.cells):
            raise no_header(source, row, header)
    if verdict == Verdict.LIKELY_HEADER:
        notes.append(
            f"Took line {header.line} for the header, though it holds numbers. "
            "If it is data, give header=False."
        )
    return header


def numbered_by_r(source: Source, header: Row, notes: list[str]) -> bool:
    """Whether each row starts with its number, under no heading, as R writes it."""

    def rows() -> Iterator[list[str]]:
        return (row.cells for row in islice(source.rows(header.line), 1, None))

    count = 0
    for cells in rows():
        count += 1
        is_row_number = cells[0].isdecimal() and not cells[0].startswith("0")
        if not is_row_number or not any(cells[len(header.cells) :]):
            return False
    if not count or not all_different(cells[0] for cells in rows()):
        return False

    # A lost heading or a decimal comma also leaves a cell over, but R adds quotes.
    lines = islice(source.lines(), header.line, None)
    if sum(line.startswith('"') for line in lines) >= count:
        return True
    in_order = all(cells[0] == str(k) for k, cells in enumerate(rows(), start=1))
    if not in_order or count < FEWEST_COUNTED_ROWS:
        return False
    if source.separator == "," or marks_identifier(header.cells[0]):
        return False
    notes.append(
        "Took the first column for row numbers, since the header is one heading short. "
        "If another column lacks its heading, add it."
    )
    return True


def table_with_header(
    source: Source, names: list, first_line: int | None, notes: list[str]
) -> Table:
    """The table whose header holds `names`, of which the first is the label's."""
    if first_line is None:
        wanted = {key(name) for name in names}
        header = find_header(source, key(names[0]), wanted, notes)
    else:
        header = next(source.rows(first_line))
    headings = header.cells
    if numbered_by_r(source, header, notes):
        headings = ["", *headings]
    return Table(source, headings, header.line, has_header=True)


def table_without_header(
    source: Source, first_line: int | None, notes: list[str]
) -> Table:
    """The table in which every row is data."""
    if first_line is None:
        start = first_full_row(source)
        words = Below(source, start).numbers_under_words(start.cells)
        if words > sum(map(is_number, start.cells)):
            raise ValueError(
                f"Line {start.line} looks like a header, {listed(start.cells)}. "
                "Give header=True, and name columns by their headings. "
                f"Or skip it with first_line={start.line + 1}."
            )
        first_line = 1
    width = usual_width(source, first_line)
    if all(len(row.cells) > width for row in top_rows(source, first_line)):
        notes.append(f"Every row ends in an empty cell, so column {width - 1} is last.")
    headings = [f"column {k}" for k in range(width)]
    return Table(source, headings, first_line, has_header=False)
