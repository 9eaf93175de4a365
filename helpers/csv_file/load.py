"""From a file to X and y, step by step."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from helpers.csv_file.categories import Codes, assemble, note_rare_values, note_twins
from helpers.csv_file.cells import MISSING, key
from helpers.csv_file.columns import Columns, choose_columns
from helpers.csv_file.dataset import Dataset
from helpers.csv_file.gaps import Gaps
from helpers.csv_file.labels import kept_labels, label_array, real_values
from helpers.csv_file.layout import table_with_header, table_without_header
from helpers.csv_file.numeric import Numbers
from helpers.csv_file.options import as_list, check_options
from helpers.csv_file.separator import with_separator
from helpers.csv_file.source import Source, check_not_empty, checked_path
from helpers.csv_file.table import Table


def load_csv(
    path: str | Path,
    label: str | int,
    features: Sequence[str | int] | None = None,
    classes: Sequence | None = None,
    encoding: str = "utf-8",
    *,
    header: bool = True,
    categories: Sequence[str | int] | None = None,
    first_line: int | None = None,
    separator: str | None = None,
) -> Dataset:
    """Points and their labels from a CSV file. Rows with a missing value are dropped.

    Args:
        path: The file.
        label: The heading of the column that holds the labels.
        features: The headings of the columns of X. By default, all the others,
            except identifiers such as "Id".
        classes: The labels whose rows to keep. By default, all of them.
        encoding: How the file's text was saved, such as "cp1252" or "cp932".
        header: False if the file has no headings. Columns then go by number: from 0,
            or from -1 for the last.
        categories: Columns of text to use. Each value becomes a feature of 0 and 1.
        first_line: The line, from 1, on which the table starts: its header, if it has
            one. By default it is found.
        separator: The character between cells, or " " for any run of spaces and tabs.
            By default it is found among commas, semicolons, tabs and spaces.

    Returns:
        The pair X, y. X has one point a row, and y holds integers if every label is
        one, and otherwise text. The pair's `.features` names the columns of X.
    """
    feature_names = as_list("features", features)
    category_names = as_list("categories", categories) or []
    class_names = as_list("classes", classes)
    check_options(label, class_names, header, first_line, separator)

    notes: list[str] = []  # whatever was left out or guessed, to tell the caller
    names = [label, *(feature_names or []), *category_names]
    source = Source(checked_path(path), encoding)
    if separator is None:
        wanted = {key(name) for name in names} if header else set()
        source = with_separator(source, wanted, first_line or 1)
    else:
        source = source._replace(separator=separator)
    check_not_empty(source, first_line or 1)

    if header:
        table = table_with_header(source, names, first_line, notes)
    else:
        table = table_without_header(source, first_line, notes)
    columns = choose_columns(table, label, feature_names, category_names, notes)
    dataset = read_rows(table, columns, class_names, notes)
    for note in notes:
        print(note)
    return dataset


def spellings(table: Table, positions: list[int]) -> dict[int, set[str]]:
    """The different cells in each of some columns."""
    found: dict[int, set[str]] = {k: set() for k in positions}
    for _, cells in table.rows():
        for k in positions:
            found[k].add(cells[k])
    return found


def read_rows(
    table: Table, columns: Columns, classes: list | None, notes: list[str]
) -> Dataset:
    """X and y from the rows that have a wanted label and no gap."""
    headings = table.headings
    target = columns.label
    found = spellings(table, [target, *columns.categories])
    label_of = kept_labels(found[target], classes, headings[target], notes)
    blanks = {}  # for each category, the spellings that mark a missing value
    for k in columns.categories:
        values = real_values(found[k], headings[k], notes)
        note_twins(values, headings[k], notes)
        blanks[k] = MISSING.difference(values)

    gaps = Gaps(table, target)
    labels = Codes()
    numbers = Numbers(table, columns)
    texts = {k: Codes() for k in columns.categories}
    for line, cells in table.rows():
        if cells[target] not in label_of:
            if cells[target] in MISSING:
                gaps.add(target, cells[target])
            continue
        empty = [k for k in numbers.positions if cells[k].upper() in MISSING]
        empty += [k for k in texts if cells[k] in blanks[k]]
        if empty:
            gaps.add(empty[0], cells[empty[0]])
            continue
        labels.add(label_of[cells[target]])
        numbers.add(line, [cells[k] for k in numbers.positions])
        for k, text in texts.items():
            text.add(cells[k])

    kept = len(labels.codes)
    if not kept:
        raise gaps.nothing_left()
    if gaps.causes:
        notes.append(gaps.report(kept))
    for k, text in texts.items():
        note_rare_values(text, headings[k], notes)
    X, names = assemble(numbers.as_array(kept), texts, columns.features, headings)
    y = label_array(list(labels.code_of), np.asarray(labels.codes))
    return Dataset(X, y, names)
