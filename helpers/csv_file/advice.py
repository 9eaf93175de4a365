"""What to do about text in a column that should hold numbers."""

import re
from itertools import islice

from helpers.csv_file.cells import MOST_LISTED, is_number, is_word, listed
from helpers.csv_file.columns import Columns
from helpers.csv_file.table import Table

SAMPLE_ROWS = 1000
MOST_CATEGORIES = 50  # more values than this, and a column is taken for free text
DECORATED = re.compile(r"[-+$£€¥]*\d[\d.,\s']*[^\d]{0,5}")  # "$5", "3 750" or "39 mm"


class Tally:
    """What one column holds."""

    def __init__(self) -> None:
        self.numbers = 0
        self.words = 0
        self.spellings: set[str] = set()

    def add(self, cell: str) -> None:
        """Count one more cell."""
        if is_number(cell):
            self.numbers += 1
        elif is_word(cell):
            self.words += 1
        else:
            return
        if len(self.spellings) <= MOST_CATEGORIES:
            self.spellings.add(cell)

    def suits_categories(self) -> bool:
        """Whether the column holds a few values that recur, unlike names or notes."""
        distinct = len(self.spellings)
        recur = distinct < self.numbers + self.words or distinct <= 2
        return recur and distinct <= MOST_CATEGORIES


def advice_on_columns(table: Table, columns: Columns, tallies: dict[int, Tally]) -> str:
    """Options that deal with every column of text at once."""

    def names(positions: list[int]) -> list[str | int]:
        return [table.heading_or_number(k) for k in positions]

    textual = {k for k, tally in tallies.items() if tally.words}
    free_text = {k for k in textual if not tallies[k].suits_categories()}
    encoded = (textual - free_text).union(columns.categories)
    categories = names([k for k in columns.features if k in encoded])
    if not free_text:
        return f"To turn text into features of 0 and 1, give categories={categories}."

    kept = names([k for k in columns.features if k not in free_text])
    if 0 < len(kept) <= MOST_LISTED:
        options = f"give features={kept}"
    else:
        options = "name other columns in features"
    advice = f"To leave out {listed(names(sorted(free_text)))}, {options}."
    if textual - free_text:
        return f"{advice} To turn other text into 0 and 1, add categories={categories}."
    if columns.categories:
        return advice
    categories = names(sorted(free_text)[:MOST_LISTED])
    return f"{advice} For a feature of 0 and 1 per value, give categories={categories}."


def advice_on_text(table: Table, columns: Columns, line: int, column: int) -> str:
    """The next step, given that the cell at `line` and `column` is not a number."""
    encoded = set(columns.categories)
    tallies = {k: Tally() for k in columns.features if k not in encoded}
    for row in islice(table.rows(), SAMPLE_ROWS):
        for k, tally in tallies.items():
            tally.add(row.cells[k])

    first = next(table.rows())
    parts = first.cells[column].split()
    if len(parts) > 2 and all(map(is_number, parts)):
        return "If spaces also separate the cells, give separator=' '."
    tally = tallies[column]
    is_slip = tally.numbers > 0 and tally.words <= max(1, tally.numbers / 10)
    if not is_slip:
        advice = advice_on_columns(table, columns, tallies)
        if all(map(DECORATED.fullmatch, tally.spellings)):
            return f"If these are numbers, remove units and thousands marks. {advice}"
        return advice
    if line == first.line and not any(is_number(first.cells[k]) for k in tallies):
        return "If that line holds units or more headings, delete it."
    categories = [table.heading_or_number(k) for k in [*columns.categories, column]]
    return (
        "Mend it, or empty the cell to drop its row. "
        f"If the column's values are names, give categories={categories}."
    )
