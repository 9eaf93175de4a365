"""From the text of a file to a table: its separator, its header and its cells."""

import csv
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from statistics import mode
from unicodedata import normalize

import numpy as np

from svm_solver import Array

Row = tuple[int, list[str]]  # the number of a line, and the cells that start on it

MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NAN", "NULL", "null", "?"}
SAMPLE = 50  # rows, and columns, by which the layout is judged
BLOCK = 2000  # cells that are held as text at a time
THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}[.,]\d{3}")  # or else a decimal
OTHER_FORMATS = {
    r"[-+.,\w]{1,40}( qid:\d+)?\s+\d+:[-+.\deE]+(\s+\d+:|\s*#|$)": (
        "LIBSVM text. Read it with sklearn.datasets.load_svmlight_file"
    ),
    r"(?i)@relation\s": "ARFF. Read it with scipy.io.arff.loadarff",
    r'\[?\s*\{\s*("|$)|\[\s*(\[|$)': "JSON. Read it with pandas.read_json",
}


def tidied(cells: Iterable[str]) -> list[str]:
    """The cells without stray spaces, and with one spelling for each accent."""
    return [normalize("NFC", cell.strip()) for cell in cells]


def fold(text: str) -> str:
    """`text` without what people overlook: letter case and spacing."""
    return " ".join(normalize("NFC", text).casefold().split())


def joined(cells: Iterable[str]) -> str:
    """The folded cells, with NUL between them. One text is quicker than many."""
    text = fold("\0".join(cells))
    return re.sub(" ?\0 ?", "\0", text) if " " in text else text


def number(cell: str) -> float:
    """The value of a cell, with a decimal point or comma, or NaN if it has none."""
    try:
        return float(cell.replace(",", ".").replace("−", "-").replace("_", "?"))
    except ValueError:
        return np.nan


def listed(names: list) -> str:
    """A list, cut short if it would swamp a message."""
    more = f" and {len(names) - 20:,} more" if len(names) > 20 else ""
    return f"{[str(name)[:60] for name in names[:20]]}{more}"


def find_separator(lines: list[str], label: str) -> str:
    """The character that is in most lines. Of several, one that cuts out `label`."""
    lines = [line.strip(" \n") for line in lines if line.strip()]
    unquoted = ["".join(line.split('"')[::2]) for line in lines]
    # The surest first: a comma may be a decimal mark, and a space part of a name.
    counts = {mark: sum(mark in line for line in unquoted) for mark in "\t;, "}
    usual = [mark for mark in counts if counts[mark] > len(lines) / 2]

    def cuts_out_label(mark: str) -> bool:
        rows = (line.replace('"', "").split(mark) for line in lines if mark in line)
        return any(holds(cells, label) for cells in rows)

    if len(usual) == 1 and usual != [" "]:
        return usual[0]
    if np.isnan(number(label)):  # a number can turn up however a row is cut
        return max([*usual, *"\t;,"], key=cuts_out_label)
    return [*usual, ","][0]


def holds(cells: list[str], label: str) -> bool:
    """Whether one of several cells is the folded heading `label`."""
    return f"\0{label}\0" in f"\0{joined(cells)}\0" and filled_width(cells) > 1


def read_rows(lines: Iterable[str], separator: str, start: int) -> Iterator[Row]:
    """Each row that is not empty. The first of `lines` has the number `start`."""
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = start
    try:
        for cells in reader:
            following = start + reader.line_num
            if following > line + 1:
                held = max(cell.count(separator) for cell in cells if "\n" in cell)
                if held >= max(1, len(cells) - 1):
                    raise csv.Error  # one cell has swallowed a whole row
            if any(cells):
                yield line, cells
            line = following
    except csv.Error:
        raise ValueError(f"Unclosed quote on line {line}. Close it.") from None


def filled_width(cells: list[str]) -> int:
    """How many cells there are, not counting empty ones at the end."""
    return next((k for k in range(len(cells), 0, -1) if cells[k - 1]), 0)


def sample(rows: list[Row], width: int) -> tuple[Array, Array, Array]:
    """The first and last cells of some rows: as text, as numbers, and if words."""
    shown = sorted({*range(width)[:SAMPLE], *range(width)[-SAMPLE:]})
    cells = [row[k].strip() if k < len(row) else "" for _, row in rows for k in shown]
    text = np.array(cells, dtype=object).reshape(-1, len(shown))
    values = np.reshape(list(map(number, cells)), text.shape)
    is_given = np.reshape([cell.upper() not in MISSING for cell in cells], text.shape)
    return text, values, is_given & np.isnan(values)


def likeness_to_header(rows: list[Row], label: str | None) -> str:
    """Whether the first row is "surely", "probably" or "not" the others' header."""
    text, values, is_word = sample(rows, len(rows[0][1]))
    is_number = ~np.isnan(values)
    numeric = is_number[1:].sum(axis=0) > is_word[1:].sum(axis=0)
    words_on_numbers = np.sum(is_word[0] & numeric)
    numbers = values[0, is_number[0]]
    if words_on_numbers > len(numbers):
        return "surely"
    recurs = (text[1:] == text[0]).any(axis=0)
    if label is None or np.any(recurs & is_word[0]):
        return "not"
    if not len(numbers):
        return "surely"

    # As headings, numbers need something to set them apart from the rows below.
    below = values[1:][is_number[1:]]
    steps = np.diff(numbers)
    is_long = len(numbers) >= 5
    if numbers[0] in (0, 1) and np.all(steps == 1):  # as pandas writes them
        if is_long or np.any(is_number[0] & ~numeric):
            return "surely"
        if np.any(below % 1) and not is_word[0].any():
            return "probably"
    if label in map(fold, text[0, recurs]):
        return "not"
    largest = np.abs(below).max(initial=0)
    if np.all(np.isin(numbers, range(1800, 2101))) and np.all(steps):
        return "probably" if 1800 <= largest <= 2100 else "surely"
    is_scale = np.all(steps > 0) and (is_long or not np.any(numbers % 1))
    is_scale |= is_long and np.all(steps < 0)
    is_apart = is_scale or np.abs(numbers).min() > 10 * largest or len(rows) > 20
    is_named = np.isnan(number(label)) and holds(rows[0][1], label)
    return "probably" if words_on_numbers or (is_named and is_apart) else "not"


class Table:
    """A file's table. At first only its `top` rows are known; `read` takes the rest.

    Attributes:
        headings: A name for each column of the file.
        numeric, textual: The columns that are held as numbers, and as text.
        lines: The line on which each row starts.
        values: The numeric columns, with NaN where a cell holds no finite number.
        faults: What such a cell holds, as a place in `words`.
        texts: The textual columns, as places in `words`.
        words: Each different text, once.
        notes: Whatever was left out or guessed, to tell the caller.
    """

    def __init__(
        self, file: Iterator[str], label: str, start: int, separator: str | None
    ) -> None:
        lines = list(islice(file, start - 1, start - 1 + 2 * SAMPLE)) or [""]
        lines[0] = lines[0].removeprefix("\ufeff")
        opening = next((line for line in lines if line.strip()[:1] not in "%#"), "")
        for pattern, advice in OTHER_FORMATS.items():
            if re.match(pattern, opening.strip()):
                raise ValueError(f"This file is not CSV, but {advice}(path).")
        self.separator = separator or find_separator(lines, label)
        self.quoted = {k for k, line in enumerate(lines, start) if line[:1] == '"'}
        self.rows = read_rows(chain(lines, file), self.separator, start)
        self.notes: list[str] = []
        self.top: list[Row] = []
        for row in islice(self.rows, SAMPLE + 20):
            self.top.append(row)
            if sum(len(cells) for _, cells in self.top[:-2]) > 5 * BLOCK:
                break  # a few rows of a wide table are enough
        if not self.top:
            raise ValueError(f"The file is empty, or ends before line {start}.")
        lengths = [len(cells) for _, cells in reversed(self.top)]
        usual = mode([length for length in lengths if length > 1] or [1])
        rows = [cells for _, cells in self.top if len(cells) == usual]
        self.width = max(map(filled_width, rows))

    def first_wide(self) -> int:
        """The place in `top` of the first row that is too wide to be a title."""
        for k, (_, cells) in enumerate(self.top):
            lacking = self.width - filled_width(cells)
            # R's header lacks one cell, and so may a row of data.
            is_on_numbers = not np.isnan(sample(self.top[k:][:2], self.width)[1]).all()
            if lacking <= 0 or (lacking == 1 and self.width > 2 and is_on_numbers):
                return k
        return 0

    def find_header(self, label: str) -> int:
        """The place in `top` of the row that holds the label's heading."""

        def likeness(k: int, label: str | None) -> str:
            return likeness_to_header(self.top[k:], label)

        def fitness(k: int) -> tuple:
            """A title may mention the label above the header, and data below it."""
            is_wordy = likeness(k, None) == "surely"
            lacking = self.width - filled_width(self.top[k][1])
            return lacking >= 0, is_wordy, -abs(lacking), k if is_wordy else -k

        rows = [cells for _, cells in self.top[:SAMPLE]]
        holders = [k for k, cells in enumerate(rows) if holds(cells, label)]
        first = self.first_wide()
        place = max(holders, key=fitness) if len(holders) > 1 else [*holders, first][0]
        verdict = likeness(place, label)
        if place > first and likeness(place, None) != "surely":
            if likeness(first, label) == "not":
                verdict = "not"
            elif verdict == "not":
                return first  # the label is no heading, but a cell further down

        # Only titles may stand above the header, and they have few numbers.
        is_number = ~np.isnan(sample(self.top, self.width)[1]) if place else np.eye(0)
        numeric = is_number[place + 1 :].any(axis=0)
        is_data = is_number[:place, numeric].sum(axis=1) > numeric.sum() / 2
        above = [k for k in range(place) if is_data[k] and filled_width(rows[k]) > 1]
        line = self.top[place][0]
        if above or verdict == "not":
            suspect, cells = self.top[[*above, place][0]]
            raise ValueError(
                f"The file seems to have no header: line {suspect} looks like data, "
                f"{listed(cells)}. Give header=False, and name columns by number, "
                "such as label=0 for the first or label=-1 for the last. "
                f"If line {line} is the header, give first_line={line}."
            )
        if verdict == "probably":
            self.notes.append(
                f"Took line {line} for the header, though it holds numbers. "
                "If it is data, give header=False."
            )
        return place

    def take_header(self, place: int) -> None:
        """Name the columns by a row of `top`, and drop it and the titles above."""
        self.headings = tidied(self.top[place][1])
        del self.top[: place + 1]
        # R writes no heading over its row numbers.
        width = len(self.headings)
        if not self.top or not all(any(cells[width:]) for _, cells in self.top):
            return
        firsts = [cells[0] for _, cells in self.top]
        is_quoted = all(line in self.quoted for line, _ in self.top[:SAMPLE])
        is_counted = firsts == [str(k + 1) for k in range(max(3, len(firsts)))]
        if is_quoted and len(set(firsts)) == len(firsts):
            self.headings.insert(0, "")
        elif is_counted and self.separator != "," and self.headings[0].lower() != "id":
            self.headings.insert(0, "")
            self.notes.append(
                "Took the first column for row numbers, since the header is one "
                "heading short. If another column lacks its heading, add it."
            )

    def number_columns(self, is_start_given: bool) -> None:
        """Name the columns of a table that has no header."""
        rows = self.top[self.first_wide() :]
        line, cells = rows[0]
        if not is_start_given and likeness_to_header(rows, None) == "surely":
            raise ValueError(
                f"Line {line} looks like a header, {listed(cells)}. "
                f"Give header=True, or skip it with first_line={line + 1}."
            )
        self.headings = [f"column {k}" for k in range(self.width)]
        if all(len(cells) > self.width for _, cells in self.top):
            last = self.headings[-1]
            self.notes.append(f"Every row ends in an empty cell, so {last} is last.")

    def evened(self, line: int, cells: list[str]) -> list[str]:
        """A row with one cell for each heading, if no cell can be misplaced."""
        width = len(self.headings)
        # Where rows may end in an empty cell, even an empty extra one is a shift.
        is_long = any(cells[width:]) or (self.is_open_ended and len(cells) > width)
        if is_long or (len(cells) < width and self.separator == " "):
            raise ValueError(
                f"Line {line} has too {'many' if is_long else 'few'} cells: "
                f"{len(cells)}, for {width} columns. Quote a cell that holds "
                f"{self.separator!r}, write ? for a missing value, and give every "
                f"column a heading. Skip a title with first_line={line + 1}. "
                "If any run of blanks parts the cells, give separator=' '."
            )
        return cells[:width] + [""] * (width - len(cells))

    def blocks(self) -> Iterator[tuple[list[int], Array]]:
        """The rows, a few at a time: their lines, and a grid of their cells."""
        width = len(self.headings)
        self.is_open_ended = any(cells[width - 1 :] == [""] for _, cells in self.top)
        rows = chain(self.top, self.rows)
        self.top = []
        while True:
            lines, cells = [], []
            for line, row in islice(rows, 1 + BLOCK // width):
                lines.append(line)
                cells += row if len(row) == width else self.evened(line, row)
            if not lines:
                return
            yield lines, np.fromiter(cells, object, len(cells)).reshape(-1, width)

    def read(self, numeric: Array, textual: list[int]) -> None:
        """Read these columns of every row, a block at a time."""
        self.numeric = numeric
        self.textual = textual
        code_of: dict[str, int] = defaultdict(count().__next__)
        encode = code_of.__getitem__  # a new text gets the next code
        self.marks = DecimalMarks(self.separator, self.top)
        lines, values, faults, texts = array("i"), array("d"), array("i"), array("i")
        for numbers, grid in self.blocks():
            part = self.marks.convert(grid[:, numeric], numbers, numeric)
            is_fault = ~np.isfinite(part)
            codes = np.zeros(part.shape, dtype=np.intc)
            if is_fault.any():
                codes[is_fault] = list(map(encode, grid[:, numeric][is_fault]))
                part[is_fault] = np.nan
            lines.fromlist(numbers)
            values.frombytes(part.tobytes())
            faults.frombytes(codes.tobytes())
            words = grid[:, textual].ravel().tolist()
            texts.frombytes(np.fromiter(map(encode, words), np.intc).tobytes())
        if not lines:
            raise ValueError("The file has no row of data below its header.")
        self.lines = np.asarray(lines)
        self.values = np.asarray(values).reshape(len(lines), len(numeric))
        self.faults = np.asarray(faults).reshape(self.values.shape)
        self.texts = np.asarray(texts).reshape(len(lines), len(textual))
        self.words = tidied(code_of)

    def keep_rows(self, rows: Array) -> None:
        """Forget the rows for which `rows` is False."""
        if not rows.all():
            self.lines = self.lines[rows]
            self.values = self.values[rows]
            self.faults = self.faults[rows]
            self.texts = self.texts[rows]

    def keep_numeric(self, columns: Array) -> None:
        """Forget the numeric columns for which `columns` is False."""
        if not columns.all():
            self.numeric = self.numeric[columns]
            self.values = self.values.compress(columns, axis=1)
            self.faults = self.faults.compress(columns, axis=1)

    def numeric_headings(self) -> list[str]:
        """The heading of each numeric column."""
        return np.fromiter(self.headings, object)[self.numeric].tolist()

    def spellings(self, codes: Array) -> set[str]:
        """The different words that some codes stand for."""
        return {self.words[code] for code in np.flatnonzero(np.bincount(codes))}


class DecimalMarks:
    """Turns cells into numbers, and learns from them what a cell like 1,234 means."""

    def __init__(self, separator: str, top: list[Row]) -> None:
        self.separator = separator
        self.sure: set[str] = set()  # the marks of cells such as 1.5 and 0,25
        self.doubts: dict[str, tuple] = {}  # for each mark, its first cell like 1,234
        # Signs that 12.500 may be 12500: semicolons, decimal commas, or 950 beside it.
        cells = (cell for _, cells in top for cell in cells[:SAMPLE])
        has_commas = any(re.fullmatch(r"-?\d+,\d+", c) for c in cells if "," in c)
        self.may_group = separator == ";" or has_commas

    def convert(self, grid: Array, lines: list, columns: Array) -> Array:
        """The numbers in a block of cells, which are on these lines and columns."""
        cells = grid.ravel().tolist()
        text = "".join(cells)
        try:  # `float` is quicker, but would accept 1_000
            values = np.fromiter(map(number if "_" in text else float, cells), float)
        except ValueError:
            values = np.fromiter(map(number, cells), float)
        is_number = np.isfinite(values)
        marks = {mark for mark in ".," if mark in text}
        for mark in marks:
            for k, cell in enumerate(cells):
                has_rival = len(marks | self.sure) > 1
                if mark in self.sure and (mark in self.doubts or not has_rival):
                    break  # nothing more to learn
                if THOUSANDS.fullmatch(cell.strip()) and mark in cell:
                    row, column = divmod(k, len(columns))
                    self.doubts.setdefault(mark, (lines[row], columns[column], cell))
                elif mark in cell and is_number[k]:
                    self.sure.add(mark)
        if self.doubts and not self.sure:
            has_point = np.reshape(["." in cell for cell in cells], grid.shape)
            is_bare = ~has_point & (abs(values.reshape(grid.shape)) >= 10)
            self.may_group |= any(has_point.any(axis=0) & is_bare.any(axis=0))
        return values.reshape(grid.shape)

    def ambiguous(self) -> tuple | None:
        """The line, column and text of a cell that the other numbers do not settle."""
        marks = self.sure
        if not marks and (self.separator == "," or not self.may_group):
            marks = {"."}
        doubts = (doubt for mark, doubt in self.doubts.items() if marks != {mark})
        return next(doubts, None)
