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
TOP = 70  # rows by which the layout is judged
BLOCK = 2000  # cells that are held as text at a time
THOUSANDS = re.compile(r"\s*[-+−]?[1-9]\d{0,2}[.,]\d{3}\s*")  # or else a decimal
OTHER_FORMATS = {
    r"[-+.,\w]{1,40}( qid:\d+)?\s+\d+:[-+.\deE]+(\s+\d+:|\s*#|$)": (
        "LIBSVM text. Read it with sklearn.datasets.load_svmlight_file"
    ),
    r"(?i)@relation\s": "ARFF. Read it with scipy.io.arff.loadarff",
    r'\[?\s*\{\s*("|$)|\[\s*(\[|$)': "JSON. Read it with pandas.read_json",
}


def tidied(cells: Iterable[str]) -> list[str]:
    """The cells without stray spaces, and with one spelling for each accent."""
    cells = list(map(str.strip, cells))
    return cells if "".join(cells).isascii() else [normalize("NFC", c) for c in cells]


def fold(text: str) -> str:
    """`text` without what people overlook: letter case and spacing."""
    return " ".join(normalize("NFC", text).casefold().split())


def folded(cells: list[str]) -> list[str]:
    """Each cell, folded. One long text is quicker to fold than many short ones."""
    text = fold("\0".join(cells))
    return (re.sub(" ?\0 ?", "\0", text) if " " in text else text).split("\0")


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


def filled_width(cells: list[str]) -> int:
    """How many cells there are, not counting empty ones at the end."""
    return next((k for k in range(len(cells), 0, -1) if cells[k - 1]), 0)


def holds(cells: list[str], label: str) -> bool:
    """Whether one of several cells is the folded heading `label`."""
    return filled_width(cells) > 1 and (label in cells or label in folded(cells))


def find_separator(lines: list[str], label: str) -> str:
    """The character that is in most lines. Of several, one that cuts out `label`."""
    lines = [line.strip(" \n") for line in lines if line.strip()]
    unquoted = ["".join(line.split('"')[::2]) for line in lines]
    # The surest first: a comma may be a decimal mark, and a space part of a name.
    counts = {mark: sum(mark in line for line in unquoted) for mark in "\t;, "}
    usual = [mark for mark in counts if counts[mark] > len(lines) / 2]

    def cuts_out_label(mark: str) -> bool:
        return any(holds(line.replace('"', "").split(mark), label) for line in lines)

    if len(usual) == 1 and usual != [" "]:
        return usual[0]
    if np.isnan(number(label)):  # a number can turn up however a row is cut
        return max([*usual, *"\t;, "], key=cuts_out_label)
    return [*usual, ","][0]


def read_rows(lines: Iterable[str], separator: str, start: int) -> Iterator[Row]:
    """Each row that is not empty. The first of `lines` has the number `start`."""
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = start
    try:
        for cells in reader:
            following = start + reader.line_num
            if following - line > 1:
                held = max(cell.count(separator) for cell in cells if "\n" in cell)
                if held >= max(1, len(cells) - 1):
                    raise csv.Error  # one cell has swallowed a whole row
            if any(cells):
                yield line, cells
            line = following
    except csv.Error:
        raise ValueError(f"Unclosed quote on line {line}. Close it.") from None


def sample(rows: list[Row], width: int) -> tuple[Array, Array, Array]:
    """The first and last 50 cells of some rows: as text, as numbers, and if words."""
    shown = sorted({*range(width)[:50], *range(width)[-50:]})
    cells = tidied(row[k] if k < len(row) else "" for _, row in rows for k in shown)
    text = np.array(cells, dtype=object).reshape(len(rows), -1)
    values = np.reshape(list(map(number, cells)), text.shape)
    is_given = np.reshape([cell.upper() not in MISSING for cell in cells], text.shape)
    return text, values, is_given & np.isnan(values)


def is_wordy(values: Array, is_word: Array) -> bool:
    """Whether the first row has more words above numbers than it has numbers."""
    is_numeric = np.isfinite(values[1:]).sum(axis=0) > is_word[1:].sum(axis=0)
    return np.sum(is_word[0] & is_numeric) > np.isfinite(values[0]).sum()


@np.errstate(invalid="ignore")
def stands_apart(text: Array, values: Array, is_word: Array, label: str) -> bool:
    """Whether the first row differs from those below it as a header would."""
    recurs = (text[1:] == text[0]).any(axis=0)
    is_number = np.isfinite(values[0])
    top, below = values[0, is_number], values[1:, is_number]
    if np.any(recurs & is_word[0]):
        return False
    if not len(top):
        return True
    is_long = len(top) >= 5
    is_count = top[0] in (0, 1) and np.all(np.diff(top) == 1)  # as pandas writes
    if is_count and (is_long or np.any(below % 1)):
        return True
    if label in map(fold, text[0, recurs]):
        return False
    are_years = np.all((top >= 1800) & (top <= 2100))
    if are_years or np.any(is_word[0] & np.isfinite(values[-1])):
        return True
    is_scale = len(set(np.sign(np.diff(top)))) <= 1 and (is_long or not any(top % 1))
    is_far = not np.any(10 * abs(below) >= abs(top))
    return np.isnan(number(label)) and (is_scale or is_far or len(below) >= 20)


class Reader:
    """A file's rows. The `top` ones are read at once, to find the layout."""

    def __init__(
        self, file: Iterator[str], label: str, start: int, separator: str | None
    ) -> None:
        lines = list(islice(file, start - 1, start + 99)) or [""]
        lines[0] = lines[0].removeprefix("\ufeff")
        opening = next((line for line in lines if line.strip()[:1] not in "%#"), "")
        for pattern, advice in OTHER_FORMATS.items():
            if re.match(pattern, opening.strip()):
                raise ValueError(f"This file is not CSV, but {advice}(path).")
        self.separator = separator or find_separator(lines, label)
        self.quoted = {k for k, line in enumerate(lines, start) if line[:1] == '"'}
        self.rest = read_rows(chain(lines, file), self.separator, start)
        self.notes: list[str] = []  # whatever was left out or guessed
        self.top: list[Row] = []
        for row in islice(self.rest, TOP):
            self.top.append(row)
            if sum(len(cells) for _, cells in self.top[:-2]) > 5 * BLOCK:
                break  # a few rows of a wide table are enough
        if not self.top:
            raise ValueError(f"The file is empty, or ends before line {start}.")
        lengths = [len(cells) for _, cells in reversed(self.top)]
        usual = mode([length for length in lengths if length > 1] or [1])
        self.width = max(filled_width(row) for _, row in self.top if len(row) == usual)

    def find_header(self, label: str) -> int:
        """The place in `top` of the row above the data that holds `label`."""
        candidates = []
        for k, (line, cells) in enumerate(self.top):
            if filled_width(cells) < min(2, self.width):
                continue
            text, values, is_word = sample(self.top[k:], max(self.width, len(cells)))
            is_number = np.isfinite(values)
            is_sure = is_wordy(values, is_word) or not is_number[0].any()
            if is_wordy(values, is_word) or stands_apart(text, values, is_word, label):
                # A title may hold the label too, but has another width or comes first.
                misfit = abs(filled_width(cells) - self.width)
                candidates.append((holds(cells, label), -misfit, is_sure, k, line))
            numeric = is_number[1:].any(axis=0)
            if is_number[0, numeric].sum() > numeric.sum() / 2:
                break  # a row of data, so the header cannot come later
            recurs = np.any((text[1:] == text[0]) & is_word[0])
            if recurs and not numeric.any() and filled_width(cells) == self.width:
                break  # the same, in a table of words
        if candidates:
            is_named, fit, is_sure, k, at = max(candidates)
            if not is_sure:
                self.notes.append(
                    f"Took line {at} for the header, though it holds numbers. "
                    "If it is data, give header=False."
                )
            if is_named or (is_sure and fit >= -1):
                return k
        holder = next((at for at, row in self.top if holds(row, label)), line)
        raise ValueError(
            f"The file seems to have no header that holds {label!r}: line {line} looks "
            f"like data, {listed(cells)}. Give header=False, and name columns by "
            "number, such as label=0 for the first or label=-1 for the last. "
            f"If line {holder} is the header, give first_line={holder}."
        )

    def take_header(self, place: int) -> list[str]:
        """The headings in a row of `top`, which is dropped with the titles above."""
        cells = self.top[place][1]
        del self.top[: place + 1]
        headings = tidied(cells)
        if not self.top or not all(any(row[len(cells) :]) for _, row in self.top):
            return headings
        # R writes no heading over its row numbers.
        firsts = [row[0] for _, row in self.top]
        is_quoted = all(line in self.quoted for line, _ in self.top[:50])
        if is_quoted and len(set(firsts)) == len(firsts):
            return ["", *headings]
        is_counted = firsts == [str(k + 1) for k in range(max(3, len(firsts)))]
        if is_counted and self.separator != "," and fold(cells[0]) != "id":
            self.notes.append("A heading is lacking: took column 1 for row numbers.")
            return ["", *headings]
        return headings

    def number_columns(self, is_start_given: bool) -> list[str]:
        """Names for the columns of a table that has no header."""
        rows = [row for row in self.top if filled_width(row[1]) >= self.width]
        line, cells = rows[0]
        if not is_start_given and is_wordy(*sample(rows, self.width)[1:]):
            raise ValueError(
                f"Line {line} looks like a header, {listed(cells)}. "
                f"Give header=True, or skip it with first_line={line + 1}."
            )
        return [f"column {k}" for k in range(self.width)]

    def blocks(self, width: int) -> Iterator[tuple[list[int], Array]]:
        """The rows, a few at a time: their lines, and a grid of their cells."""
        # Where rows may end in an empty cell, even an empty extra one is a shift.
        is_open_ended = any(row[width - 1 :] == [""] for _, row in self.top)

        def evened(line: int, row: list[str]) -> list[str]:
            is_long = any(row[width:]) or (is_open_ended and len(row) > width)
            if is_long or (len(row) < width and self.separator == " "):
                raise ValueError(
                    f"Line {line} has too {'many' if is_long else 'few'} cells: "
                    f"{len(row)}, for {width} columns. Quote a cell that holds "
                    f"{self.separator!r}, write ? for a missing value, and give every "
                    f"column a heading. Skip a title with first_line={line + 1}. "
                    "If any run of blanks parts the cells, give separator=' '."
                )
            return row[:width] + [""] * (width - len(row))

        rows = chain(self.top, self.rest)
        self.top = []
        while True:
            lines, cells = [], []
            for line, row in islice(rows, 1 + BLOCK // width):
                lines.append(line)
                cells += row if len(row) == width else evened(line, row)
            if not lines:
                return
            yield lines, np.fromiter(cells, object, len(cells)).reshape(-1, width)


def may_count_thousands(cells: list[str]) -> bool:
    """Whether a column has cells like 950 and like 12.500, and no sure decimal."""
    marked = {cell for cell in cells if "." in cell or "," in cell}
    if not marked or not all(map(THOUSANDS.fullmatch, marked)):
        return False
    return any(abs(number(cell)) >= 10 for cell in set(cells) - marked)


class DecimalMarks:
    """Turns cells into numbers, and learns from them what a cell like 1,234 means."""

    def __init__(self, reader: Reader, headings: list[str], columns: Array) -> None:
        self.headings = headings
        self.columns = columns
        self.sure: set[str] = set()  # the marks of cells such as 1.5 and 0,25
        self.doubts: dict[str, str] = {}  # for each mark, its first cell like 1,234
        top = [row for _, row in reader.top if len(row) >= len(headings)]
        cells_of = {headings[k]: [row[k] for row in top] for k in columns[:100]}
        self.guessed = [h for h in cells_of if may_count_thousands(cells_of[h])]
        has_commas = any(re.fullmatch(r"-?\d+,\d+", c) for r in top for c in r[:100])
        may_group = reader.separator == ";" or has_commas or self.guessed
        self.default = {"."} if reader.separator == "," or not may_group else set()

    def convert(self, grid: Array, lines: list[int]) -> Array:
        """The numbers in a block of cells, whose rows start on these lines."""
        cells = grid.take(self.columns, axis=1).ravel().tolist()
        text = "".join(cells)
        quick = number if "_" in text else float  # which would accept 1_000
        try:
            values = np.fromiter(map(quick, cells), float, len(cells))
        except ValueError:
            values = np.fromiter(map(number, cells), float, len(cells))
        present = {mark for mark in ".," if mark in text}
        for mark in present:
            for k, cell in enumerate(cells):
                has_rival = len(present | self.sure) > 1
                if mark in self.sure and (mark in self.doubts or not has_rival):
                    break  # nothing more to learn
                if mark in cell and not THOUSANDS.fullmatch(cell):
                    self.sure.update(mark if np.isfinite(values[k]) else "")
                elif mark in cell and mark not in self.doubts:
                    i, j = divmod(k, len(self.columns))
                    heading = self.headings[self.columns[j]]
                    self.doubts[mark] = f"Line {lines[i]}, column {heading!r}: {cell!r}"
        return values.reshape(len(lines), len(self.columns))

    def settle(self) -> list[str]:
        """Refuse a doubt that the other numbers leave open. Returns any guess."""
        step = "If a decimal, add a 0; if not, drop the mark."
        for mark, doubt in self.doubts.items():
            if (self.sure or self.default) != {mark}:
                raise ValueError(f"{doubt} is ambiguous. {step}")
        if self.guessed:
            names = listed(self.guessed)
            return [f"In {names}, a cell like 1.200 was guessed to be 1.2. {step}"]
        unproved = [] if self.sure else self.doubts.values()
        return [f"{doubt} was guessed to be a decimal. {step}" for doubt in unproved]


class Table:
    """The used columns of a file, of which the first holds the labels.

    Attributes:
        headings: The name of each column.
        is_text: Which columns are kept as text: the label and the categories.
        lines: The line on which each row starts.
        values: Each cell's number, or NaN. In a column of text, its code.
        codes: Each cell's text, as a place in `words`. A number has the code 0.
        words: Each different text, once.
    """

    def __init__(
        self, reader: Reader, headings: list[str], used: Array, is_text: Array
    ) -> None:
        self.headings = np.fromiter(headings, object, len(headings))[used]
        self.is_text = is_text
        marks = DecimalMarks(reader, headings, used[~is_text])
        code_of: dict[str, int] = defaultdict(count().__next__)
        encode = code_of.__getitem__  # a new text gets the next code
        encode("\0")
        lines, values, codes = array("i"), array("d"), array("i")
        for at, grid in reader.blocks(len(headings)):
            value = np.full((len(at), len(used)), np.nan)
            value[:, ~is_text] = marks.convert(grid, at)
            code = np.zeros(value.shape, dtype=np.intc)
            is_word = ~np.isfinite(value)
            words = grid.take(used, axis=1)[is_word].tolist()
            code[is_word] = np.fromiter(map(encode, words), np.intc, len(words))
            lines.fromlist(at)
            values.frombytes(value.tobytes())
            codes.frombytes(code.tobytes())
        if not lines:
            raise ValueError("The file has no row of data below its header.")
        self.lines = np.asarray(lines)
        self.values = np.asarray(values).reshape(len(lines), -1)
        self.codes = np.asarray(codes).reshape(len(lines), -1)
        self.values[np.isinf(self.values)] = np.nan
        self.values[:, is_text] = self.codes[:, is_text]
        self.words = tidied(code_of)
        reader.notes += marks.settle()

    def spellings(self, rows: Array, column: int) -> set[str]:
        """The different words in some rows of a column."""
        counts = np.bincount(self.codes[:, column][rows])
        return {self.words[code] for code in np.flatnonzero(counts) if code}

    def says(self, column: int, words: set[str]) -> Array:
        """True for each row that has one of `words` in a column."""
        return np.array([word in words for word in self.words])[self.codes[:, column]]
