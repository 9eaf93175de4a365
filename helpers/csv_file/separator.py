"""Which character parts the cells."""

from contextlib import suppress
from itertools import islice

from helpers.csv_file.cells import key
from helpers.csv_file.source import BLANKS, Source

# The surest first: a comma may be a decimal mark, and a space may be part of a name.
SEPARATORS = ("\t", ";", ",", BLANKS)
TOP_ROWS = 50  # the header must be among these, not counting empty ones


def count_names(cells: list[str], wanted: set[str]) -> int:
    """How many of the keys in `wanted` are among `cells`."""
    return len(wanted.intersection(map(key, cells)))


def fitness(source: Source, wanted: set[str], first_line: int) -> tuple[int, bool]:
    """The most names that one row holds, and whether most rows have several cells."""
    names = 0
    splits = []
    with suppress(ValueError):  # a wrong separator can make a cell seem endless
        for _, cells in islice(source.rows(first_line), TOP_ROWS):
            splits.append(len(cells) > 1)
            # Cut at spaces, "mass,species name" would seem to have a column "name".
            miscut = source.separator == BLANKS and set(",;") & set("".join(cells))
            if len(cells) > 1 and not miscut:
                names = max(names, count_names(cells, wanted))
    return names, sum(splits) > len(splits) / 2


def with_separator(source: Source, wanted: set[str], first_line: int) -> Source:
    """`source`, with the separator that best reveals the headings in `wanted`."""
    # A number can turn up in any row, however it is cut, so it is no clue.
    words = {name for name in wanted if not name.lstrip("-").isdigit()}
    options = [source._replace(separator=separator) for separator in SEPARATORS]
    return max(options, key=lambda option: fitness(option, words, first_line))
