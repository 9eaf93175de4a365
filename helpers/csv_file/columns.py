"""Which columns hold the label and the features."""

from collections import Counter
from difflib import get_close_matches
from typing import NamedTuple

from helpers.csv_file.cells import is_whole, key, listed
from helpers.csv_file.identifiers import is_left_out
from helpers.csv_file.table import Table

OTHER_SEPARATOR = "If another character parts the cells, give it, as in separator='|'."


class Columns(NamedTuple):
    """Positions in a table. `features` includes the `categories`."""

    label: int
    features: list[int]
    categories: list[int]


def by_number(table: Table, name: object) -> int:
    """The position meant by 2, "2" or "column 2", or by -1 for the last."""
    width = len(table.headings)
    if width == 1:
        raise ValueError(f"Only one column was found. {OTHER_SEPARATOR}")
    text = key(name).removeprefix("column ")
    if not is_whole(text) or not -width <= int(text) < width:
        raise ValueError(
            f"There is no column {name!r}. With header=False, name each column by its "
            f"number: from 0 to {width - 1}, or from -1 for the last."
        )
    return int(text) % width


def unknown_heading(table: Table, name: object) -> ValueError:
    """The error for a name that no heading matches."""
    headings = {key(heading): heading for heading in table.headings if heading}
    alike = get_close_matches(key(name), headings, n=1)
    step = f"Did you mean {headings[alike[0]]!r}?" if alike else "Name one of those."
    if len(table.headings) == 1:
        step = OTHER_SEPARATOR
    elif isinstance(name, int):
        step += " Columns go by number only in a file read with header=False."
    return ValueError(
        f"No column is named {name!r}. "
        f"The columns found are {listed(table.headings)}. {step}"
    )


def positions(table: Table, names: list) -> list[int]:
    """The position of the one column that each of `names` means."""
    if not table.has_header:
        return [by_number(table, name) for name in names]
    found: dict[str, int | None] = {}  # None marks a heading that several share
    for k, heading in enumerate(map(key, table.headings)):
        found[heading] = None if heading in found else k
    result = []
    for name in names:
        if key(name) not in found:
            raise unknown_heading(table, name)
        position = found[key(name)]
        if position is None:
            raise ValueError(
                f"More than one column is named {name!r}. Rename one in the file. "
                f"The columns found are {listed(table.headings)}."
            )
        result.append(position)
    return result


def choose_columns(
    table: Table,
    label: str | int,
    features: list | None,
    categories: list,
    notes: list[str],
) -> Columns:
    """The columns that the caller named, or by default all that can be features."""
    target, *textual = positions(table, [label, *categories])
    named = set(textual)
    if features is None:
        features = [
            heading
            for k, heading in enumerate(table.headings)
            if heading and k != target
            if k in named or not is_left_out(table, k, notes)
        ]
    chosen = positions(table, features)
    unlisted = named.difference(chosen)
    chosen += [k for k in textual if k in unlisted]

    commonest, uses = Counter([target, *chosen]).most_common(1)[0]
    if uses > 1:
        raise ValueError(
            f"{table.headings[commonest]!r} is named more than once. "
            "Name no column twice, and keep the label out of features and categories."
        )
    if not chosen:
        raise ValueError(
            "Name at least one column in features, other than the label. "
            f"The columns found are {listed(table.headings)}."
        )
    return Columns(target, chosen, [k for k in chosen if k in named])
