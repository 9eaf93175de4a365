"""Whether a row holds headings or data, judged by the rows below it."""

from enum import IntEnum
from itertools import islice, pairwise

from helpers.csv_file.cells import as_float, is_number, is_whole, is_word, key
from helpers.csv_file.separator import TOP_ROWS
from helpers.csv_file.source import Row, Source

YEARS = range(1800, 2101)
LONG_SERIES = 5  # so many numbers are seldom in order by chance
MANY_ROWS = 20  # enough for a label in the first row to turn up again
FAR = 10  # a number this many times the largest in the table is not part of it


class Verdict(IntEnum):
    """What a row is. The higher, the more like a header."""

    DATA = 0
    LIKELY_HEADER = 1
    HEADER = 2


class Below:
    """What the columns hold in the rows just below `row`.

    Attributes:
        numeric: For each column, whether it holds more numbers than words.
        textual: For each column, whether it holds more words than numbers.
        recurs: For each column, whether the cell of `row` turns up in it again.
        all_whole: Whether every number is a whole one.
        largest: The size of the largest number.
        rows: How many rows were looked at.
    """

    def __init__(self, source: Source, row: Row) -> None:
        balance = [0] * len(row.cells)
        self.recurs = [False] * len(row.cells)
        self.all_whole = True
        self.largest = 0.0
        self.rows = 0
        for _, cells in islice(source.rows(row.line), 1, TOP_ROWS):
            self.rows += 1
            for k, (above, cell) in enumerate(zip(row.cells, cells)):
                if is_number(cell):
                    balance[k] += 1
                    self.all_whole &= is_whole(cell)
                    self.largest = max(self.largest, abs(as_float(cell)))
                elif is_word(cell):
                    balance[k] -= 1
                if cell and key(cell) == key(above):
                    self.recurs[k] = True
        self.numeric = [count > 0 for count in balance]
        self.textual = [count < 0 for count in balance]

    def numbers_under_words(self, cells: list[str]) -> int:
        """How many columns of numbers have a word above them in `cells`."""
        return sum(is_word(cell) for cell, yes in zip(cells, self.numeric) if yes)

    def could_hold(self, cells: list[str]) -> bool:
        """Whether `cells` would pass for one more row of data."""
        numbers = sum(is_number(cell) for cell, yes in zip(cells, self.numeric) if yes)
        filled = sum(map(bool, cells))
        return filled > 1 and numbers > sum(self.numeric) / 2


def are_years(numbers: list[float]) -> bool:
    """Whether `numbers` are different years."""
    in_range = all(number in YEARS for number in numbers)
    return in_range and len(set(numbers)) == len(numbers)


def are_counted(numbers: list[float]) -> bool:
    """Whether `numbers` run 0, 1, 2, ... as pandas writes them, or 1, 2, 3, ..."""
    return numbers[0] in (0, 1) and all(b == a + 1 for a, b in pairwise(numbers))


def are_a_scale(numbers: list[float]) -> bool:
    """Whether `numbers` are in order, as doses or wavelengths would be."""
    rising = all(a < b for a, b in pairwise(numbers))
    falling = all(a > b for a, b in pairwise(numbers))
    if len(numbers) >= LONG_SERIES:
        return rising or falling
    return rising and all(number.is_integer() for number in numbers)


def judge(cells: list[str], below: Below, label: str) -> Verdict:
    """Whether `cells` are headings. `label` is the key of the label's heading."""
    numbers = [as_float(cell) for cell in cells if is_number(cell)]
    recurring = [cell for cell, yes in zip(cells, below.recurs) if yes]
    words_on_numbers = below.numbers_under_words(cells)

    if words_on_numbers > len(numbers):
        return Verdict.HEADER
    if any(map(is_word, recurring)):
        return Verdict.DATA  # such as "setosa", above more of them
    if not numbers:
        return Verdict.HEADER

    # Some cells are numbers. As headings, they need a reason to be there.
    label_is_new = label not in map(key, recurring)
    if label_is_new and are_years(numbers):
        years_below = below.largest in YEARS
        return Verdict.LIKELY_HEADER if years_below else Verdict.HEADER
    label_is_word = is_word(label) and label in map(key, cells)
    if are_counted(numbers):
        on_text = any(is_number(cell) for cell, yes in zip(cells, below.textual) if yes)
        named = label_is_word and words_on_numbers
        if on_text or named or len(numbers) >= LONG_SERIES:
            return Verdict.HEADER
        if not below.all_whole and not any(map(is_word, cells)):
            return Verdict.LIKELY_HEADER
    if label_is_new and words_on_numbers:
        return Verdict.LIKELY_HEADER
    stand_out = min(map(abs, numbers)) > FAR * below.largest
    if label_is_word and (are_a_scale(numbers) or stand_out or below.rows >= MANY_ROWS):
        return Verdict.LIKELY_HEADER
    return Verdict.DATA
