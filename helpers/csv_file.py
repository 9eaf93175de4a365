"""From a table to X and y: which columns and rows count, and what is left out."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Self, TextIO

import numpy as np

from helpers.csv_text import MISSING, Table, fold, joined, listed, number
from svm_solver import Array

MAX_MB = 50
MAX_VALUES = 100_000_000  # in X, which is as many as `fit` takes
OTHER_FILES = {
    "xlsx xlsm xls ods": "a workbook. Save it as CSV, or use pandas.read_excel(path)",
    "numbers": "a workbook. Export it as CSV",
    "zip gz bz2 xz": "compressed. Unpack it, or use pandas.read_csv(path)",
    "parquet": "Parquet. Read it with pandas.read_parquet(path)",
    "npy npz": "NumPy's format. Read it with numpy.load(path)",
    "mat": "MATLAB's format. Read it with scipy.io.loadmat(path)",
}
WHOLE = re.compile(r"[-+]?(0|[1-9][0-9]{0,8})(\.0*)?")  # the code 007 is not
DATE = re.compile(r"\d+([-./])\d\d?\1\d")
WITH_UNIT = re.compile(r"[-+$£€¥ ]*\d[\d.,'\s]*\D{0,5}")  # "$5", "3 750" or "39 mm"
NO_DIGITS = str.maketrans("", "", "0123456789")
ROUNDING = 1e-3  # a total may differ from its sum by this share
# Names for rows may be any text, so only a heading can tell them from data.
THING = (
    "(row|record|item|case|sample|serial|subject|patient|passenger|customer|client"
    "|user|member|student|employee|account|order|product|loan|s)"
)
ID = re.compile(
    rf"(?i:(\b|_|^{THING})(id|uid|uuid|guid|identifier)[ _.\d]*$|^id[ _]|^unnamed: )"
    r"|[a-z]I[dD]$"
)
INDEX = re.compile(
    rf"(?i)({THING}[ ._]*(code )?)?(index|idx|number|no|nr|#)\.?|row(names)?|serial"
)


class Dataset(tuple[Array, Array]):
    """The pair X, y. Its `features` name the columns of X, as "Age" or "Sex=male"."""

    features: list[str]

    def __new__(cls, X: Array, y: Array, features: list[str]) -> Self:
        pair = super().__new__(cls, (X, y))
        pair.features = features
        return pair

    def __getnewargs__(self) -> tuple:
        """What `pickle` and `copy` must pass to `__new__`."""
        return self.X, self.y, self.features

    @property
    def X(self) -> Array:
        return self[0]

    @property
    def y(self) -> Array:
        return self[1]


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
    """Points and their labels from a CSV file. Whatever is left out is printed.

    Args:
        path: The file.
        label: The heading of the column that holds the labels.
        features: The headings of the columns of X. By default, all the others,
            except row counters and identifiers.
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
    features = as_list("features", features)
    categories = as_list("categories", categories) or []
    classes = as_list("classes", classes)
    check_options(label, classes, header, first_line, separator)

    with opened(Path(os.path.expanduser(path)), encoding) as file:
        heading = fold(str(label))
        table = Table(file, heading, first_line or 1, separator)
        if header:
            table.take_header(0 if first_line else table.find_header(heading))
        else:
            table.number_columns(is_start_given=first_line is not None)
        chosen, textual = choose_columns(table, header, label, features, categories)
        table.read(chosen[~np.isin(chosen, textual)], textual)

    leave_out_totals(table)
    if features is None:
        leave_out_identifiers(table)
    if not len(table.numeric) and not categories:
        found = listed(table.headings)
        raise ValueError(f"Name at least one column in features, from {found}.")
    label_of = choose_labels(table, classes)
    rows = full_rows(table, label_of)
    check_numbers(table, rows, header)
    table.keep_rows(rows)
    X, names = points(table, chosen)
    for note in table.notes:
        print(note)
    return Dataset(X, labels(table, label_of), names)


def as_list(option: str, given: Iterable | None) -> list | None:
    """The items of an option that takes several."""
    if isinstance(given, str) or not isinstance(given, Iterable | None):
        raise ValueError(f"Give {option} and the like as lists: {option}=[{given!r}].")
    return None if given is None else list(given)


def check_options(
    label: object, classes: object, header: object, line: object, separator: object
) -> None:
    """Refuse an option that no file could satisfy."""
    if isinstance(label, list | tuple | set):
        raise ValueError(f"label names one column, not {label!r}. Drop the brackets.")
    if classes == []:
        raise ValueError("classes is empty. List some labels, or give None for all.")
    if not isinstance(header, bool):
        raise ValueError("header must be True or False. For a line, give first_line.")
    if line is not None and not (isinstance(line, int | np.integer) and line >= 1):
        raise ValueError(f"first_line must be a line number from 1, not {line!r}.")
    is_character = isinstance(separator, str) and re.fullmatch('[^"\r\n]', separator)
    if separator is not None and not is_character:
        raise ValueError(f"separator must be a character such as '|': {separator!r}.")


@contextmanager
def opened(path: Path, encoding: str) -> Iterator[TextIO]:
    """The file as text. A fault in its path, size or encoding gets a next step."""
    if path.is_dir():
        raise OSError(f"{path} is a folder. Give the path of a file.")
    if not path.is_file():
        folder = path.absolute().parent
        files = [entry.name for entry in folder.glob("*") if entry.is_file()]
        step = suggestion(path.name, files) or "Put it in that folder."
        if not folder.is_dir():
            step = "There is no folder of that name either. Give the full path."
        raise FileNotFoundError(f"There is no file {path.name!r} in {folder}. {step}")
    for suffixes, advice in OTHER_FILES.items():
        if path.suffix[1:].lower() in suffixes.split():
            raise ValueError(f"{path.name} is {advice}.")
    if path.stat().st_size > MAX_MB * 1e6:
        raise ValueError(f"{path.name} is over the limit of {MAX_MB} MB. Save a part.")
    step = "Name its encoding, such as encoding='cp1252', 'cp932' or 'utf-16'."
    try:
        file = path.open(encoding=encoding)
    except LookupError:
        raise ValueError(f"No encoding is called {encoding!r}. {step}") from None
    try:
        with file:
            yield file
    except UnicodeError:
        raise ValueError(f"{path.name} is not in {encoding.upper()}. {step}") from None


def suggestion(name: str, known: list[str]) -> str:
    """A question that offers the most similar of the `known` names, if any is."""
    spelling = {fold(other): other for other in known}
    alike = get_close_matches(name.casefold(), spelling, n=1, cutoff=0.7)
    return f"Did you mean {spelling[alike[0]]!r}?" if alike else ""


def choose_columns(
    table: Table, header: bool, label: object, features: list | None, categories: list
) -> tuple[Array, list[int]]:
    """The positions of the features; and of the label, followed by the categories."""
    width = len(table.headings)
    keys = joined(table.headings).split("\0")
    place_of = dict(zip(keys, range(width)))
    repeated = Counter(keys) if len(place_of) < width else Counter()

    def position(name: object) -> int:
        key = fold(str(name))
        if not header and WHOLE.fullmatch(key) and -width <= number(key) < width:
            return int(number(key)) % width
        if key in place_of and repeated[key] < 2:
            return place_of[key]
        if key in place_of:
            fault = f"More than one column is named {name!r}. Rename one."
        elif header:
            fault = f"No column is named {name!r}. {suggestion(key, table.headings)}"
        else:
            fault = f"There is no column {name!r}. Give a number from 0 to {width - 1}."
        found = f"The columns found are {listed(table.headings)}."
        raise ValueError(f"{fault.strip()} {found}")

    if width == 1:
        raise ValueError("Only one column was found. Give separator='|' or the like.")
    textual = [position(name) for name in [label, *categories]]
    if features is None and not repeated:
        chosen = np.delete(np.arange(width), [textual[0], place_of.get("", textual[0])])
    else:
        others = [h for k, h in enumerate(table.headings) if h and k != textual[0]]
        names = others if features is None else features
        chosen = np.array([position(name) for name in names], dtype=int)
    unlisted = [k for k in textual[1:] if k not in chosen]
    chosen = np.append(chosen, unlisted).astype(int)
    if np.bincount(np.append(chosen, textual[0])).max() > 1:
        raise ValueError("Name no column twice, and keep the label out of the others.")
    return chosen, textual


def is_sum(row: Array, parts: Array) -> bool:
    """Whether `row` holds sums of the columns of `parts`, and not by chance."""
    is_term = abs(parts) > 0
    terms = is_term.sum(axis=0)
    telling = (terms > 1) & ~np.isnan(row)
    agrees = telling & (abs(parts.sum(axis=0, where=is_term) / row - 1) < ROUNDING)
    if terms[agrees].sum() < 6:
        return False  # (1, 1), (2, 2) and (3, 3) are just three points
    size = abs(row[agrees]) / np.nanmax(abs(parts[:, agrees]), axis=0)
    is_exact = np.count_nonzero(row[agrees] % 1) > 1  # fractions seldom agree by luck
    most_agree = agrees.sum() > telling.sum() / 2
    towers = np.any((size > 2.5) & (terms[agrees] >= 6))  # one such column is enough
    return bool(towers or (most_agree and (size.max() > 1 or is_exact)))


def first_total(values: Array) -> int | None:
    """The first row that holds the sums of those above it."""
    is_suspect = np.zeros(len(values), dtype=bool)
    for column in values.T:
        ratio = np.nancumsum(column) / column  # 2, if the rest add up to this row
        is_suspect |= abs(ratio - 2) < ROUNDING
    suspects = np.flatnonzero(is_suspect)[:30]
    return next((k for k in suspects if is_sum(values[k], values[:k])), None)


@np.errstate(all="ignore")
def leave_out_totals(table: Table) -> None:
    """Drop each row that adds up the rows of its section, or all the other rows."""
    values = table.values[:, :: 1 + len(table.numeric) // 12]  # a dozen will do
    is_total = np.zeros(len(values), dtype=bool)
    start = 0
    while (end := first_total(values[start:])) is not None:
        is_total[start + end] = True
        start += end + 1
    if start <= len(values) / 2:
        is_total[:] = False  # real sections would run through the table
    for k in (-1, 0):
        is_part = ~is_total
        is_part[k] = False
        is_total[k] |= is_sum(values[k], values[is_part])
    if is_total.any():
        lines = ", ".join(map(str, table.lines[is_total][:20]))
        table.notes.append(
            f"Left out {some(is_total.sum())} of totals, "
            f"holding the sums of other rows: line {lines}."
        )
    table.keep_rows(~is_total)


@np.errstate(over="ignore")
def counters(values: Array) -> Array:
    """True for each column of whole numbers that counts the rows, in any order."""
    n, d = values.shape
    is_counter = np.zeros(d, dtype=bool)
    if n < 5:
        return is_counter
    span = np.fmax.reduce(values) - np.fmin.reduce(values)
    is_whole = ~np.any(values > np.floor(values), axis=0)
    columns = is_whole & (n / 2 <= span) & (span < 2**53)
    values = values[:, columns]  # a copy
    if n >= 8:  # fewer could form a shuffled run by chance
        values.sort(axis=0)
    steps = np.diff(values, axis=0)
    is_run = (np.mean(steps == 1, axis=0) >= 0.9) | np.all(steps == -1, axis=0)
    never_repeats = ~np.any(steps == 0, axis=0)
    # A measurement would repeat about this often, as birthdays do in a crowd.
    pairs = np.sum(steps > 0, axis=0) ** 2 / 2
    unit = np.gcd.reduce(np.nan_to_num(steps[:20]).astype(int))
    repeats = pairs * unit / span[columns]
    is_counter[columns] = is_run | (never_repeats & (repeats >= 10))
    return is_counter


def leave_out_identifiers(table: Table) -> None:
    """Drop the columns that number or name the rows, and so may betray the label."""
    headings = table.numeric_headings()
    is_out = counters(table.values)
    if is_out.all() and len(table.textual) == 1:  # nothing else would be left
        table.notes += [f"Kept {h!r}, which may only count the rows." for h in headings]
        is_out[:] = False
    # Numbered headings share a stem, so a wide table needs few searches.
    stems = "\0".join(headings).translate(NO_DIGITS).split("\0")
    marked = {stem for stem in set(stems) if ID.search(stem) or INDEX.fullmatch(stem)}
    for j in [j for j, stem in enumerate(stems) if stem in marked] if marked else []:
        is_number = ~np.isnan(table.values[:, j])
        numbers = np.sort(table.values[is_number, j])
        is_index = INDEX.fullmatch(headings[j]) and not np.any(numbers % 1)
        if is_index or ID.search(headings[j]):
            words = [table.words[code] for code in table.faults[~is_number, j]]
            words = [word for word in words if word not in MISSING]
            is_out[j] |= np.diff(numbers).all() and len(set(words)) == len(words)
            if not is_out[j]:
                table.notes.append(
                    f"Kept {headings[j]!r}, since its values repeat. "
                    "If it is an identifier, list the other columns in features."
                )
    for j in np.flatnonzero(is_out).tolist():
        table.notes.append(
            f"Left out {headings[j]!r}, which seems only to count or name the rows. "
            "To keep it, name it in features."
        )
    table.keep_numeric(~is_out)


def key(text: str) -> str:
    """One spelling for labels that differ only in case, spacing, or as +1.0 and 1."""
    return str(int(float(text))) if WHOLE.fullmatch(text) else fold(text)


def lookalikes(names: list[str]) -> str:
    """Two of `names` that have the same key, in words, if there are any."""
    last = {key(name): name for name in names}
    twins = (f"{n!r} and {last[key(n)]!r}" for n in names if last[key(n)] != n)
    return next(twins, "")


def real_values(table: Table, j: int) -> list[str]:
    """The words in textual column j that do not mark a missing value."""
    found = table.spellings(table.texts[:, j])
    names = sorted(found - MISSING)
    # Among codes such as EU and AS, NA is North America or Namibia.
    if "NA" in found and names and all(re.fullmatch("[A-Z]{2}", n) for n in names):
        heading = table.headings[table.textual[j]]
        table.notes.append(f"Took 'NA' in {heading!r} for a code like {names[0]!r}.")
        names.append("NA")
    return names


def choose_labels(table: Table, classes: list | None) -> dict[str, str]:
    """The label that each wanted spelling stands for. Other classes are dropped."""
    found = table.spellings(table.texts[:, 0])
    names = list(map(str, classes)) if classes else real_values(table, 0)
    if not classes and lookalikes(names):
        raise ValueError(
            f"Are {lookalikes(names)} one label or two? List the labels in classes, "
            "with one of these spellings to merge them, or with both."
        )
    by_key = {key(name): name for name in names}
    if unknown := by_key.keys() - set(map(key, found)):
        raise ValueError(
            f"No row has the label {by_key[min(unknown)]!r}. "
            f"Choose classes from those found: {listed(sorted(found))}."
        )
    label_of = {
        word: by_key[key(word)] for word in found - MISSING if key(word) in by_key
    }
    label_of |= {name: name for name in names}
    is_wanted = np.array([word in label_of or word in MISSING for word in table.words])
    table.keep_rows(is_wanted[table.texts[:, 0]])
    return label_of


def gaps(table: Table, label_of: dict) -> Iterator[tuple[int, Array, Array]]:
    """For each column that may have gaps: its position, its codes, and the gaps."""
    is_blank = np.array([word.upper() in MISSING for word in table.words])
    is_fault = np.isnan(table.values)
    for j in np.flatnonzero(is_fault.any(axis=0)).tolist():
        codes = table.faults[:, j]
        yield table.numeric[j], codes, is_fault[:, j] & is_blank[codes]
    for j, codes in enumerate(table.texts.T):
        blanks = MISSING.difference(real_values(table, j) if j else label_of)
        is_blank = np.array([word in blanks for word in table.words])
        yield table.textual[j], codes, is_blank[codes]


def full_rows(table: Table, label_of: dict) -> Array:
    """True for each row that lacks no value. The notes account for the others."""
    is_full = np.ones(len(table.lines), dtype=bool)
    causes: Counter[tuple[int, str]] = Counter()
    for k, codes, is_gap in gaps(table, label_of):
        is_full &= ~is_gap
        causes.update((k, table.words[code]) for code in codes[is_gap])
    if not causes:
        return is_full
    cause = ", ".join(
        f"{table.headings[k]!r} is {repr(word) if word else 'empty'} in {some(count)}"
        for (k, word), count in causes.most_common(5)
    )
    cause += ", and so on." if len(causes) > 5 else "."
    if odd := [word for k, word in causes if k == table.textual[0] and word]:
        cause += f" If {odd[0]!r} is a real label, list it in classes."
    if not is_full.any():
        raise ValueError(
            f"There is no row with a value in each column used: {cause} "
            "Fill the gaps, or name only fuller columns in features."
        )
    dropped = f"Dropped {some(np.sum(~is_full))} with a missing value"
    table.notes.append(f"{dropped}; kept {is_full.sum()}. Cause: {cause}")
    note_mix(table, label_of, is_full)
    return is_full


def note_mix(table: Table, label_of: dict, kept: Array) -> None:
    """Say so if one class keeps a far smaller share of its rows than another."""
    label_at = [label_of.get(word) for word in table.words]
    before = Counter(label_at[code] for code in table.texts[:, 0])
    after = Counter(label_at[code] for code in table.texts[kept, 0])
    share = {name: after[name] / before[name] for name in before if name is not None}
    if max(share.values()) - min(share.values()) > 0.1:
        worst = sorted(share, key=share.__getitem__)[:20]
        fates = [f"class {c!r} keeps {after[c]} of {some(before[c])}" for c in worst]
        table.notes.append(f"That changes the mix: {', '.join(fates)}.")


def some(rows: int) -> str:
    """A number of rows, in words."""
    return "1 row" if rows == 1 else f"{rows} rows"


def check_numbers(table: Table, rows: Array, header: bool) -> None:
    """Refuse a cell that should hold a number, and holds text or may be misread."""
    names = table.headings if header else range(len(table.headings))
    is_text = np.isnan(table.values) & rows[:, None]
    if is_text.any():
        i, j = np.unravel_index(is_text.argmax(), is_text.shape)
        line, column = table.lines[i], table.numeric[j]
        cell = table.words[table.faults[i, j]]
        fault = "too large" if np.isinf(number(cell)) else "not a plain number"
        fault += f". {advice_on_text(table, names)}"
    elif doubt := table.marks.ambiguous():
        line, column, cell = doubt
        fault = "ambiguous. If a decimal, add a 0; if not, drop the mark."
    else:
        return
    raise ValueError(f"Line {line}, column {names[column]!r}: {cell[:60]!r} is {fault}")


def advice_on_text(table: Table, names: Sequence) -> str:
    """What to do about every numeric column that holds text."""
    is_word = np.array([word.upper() not in MISSING for word in table.words])
    is_text = np.isnan(table.values) & is_word[table.faults]
    slips, measured, kinds, others = [], [], [], []
    for j in np.flatnonzero(is_text.any(axis=0)):
        name = names[table.numeric[j]]
        codes = table.faults[is_text[:, j], j]
        words = table.spellings(codes)
        numbers = table.values[np.isfinite(table.values[:, j]), j]
        different = len(words) + len(set(numbers))
        recur = different < len(codes) + len(numbers) or different <= 2
        if len(numbers) and len(codes) <= max(1, len(numbers) / 10):
            slips.append(name)
        elif any(map(DATE.match, words)):
            others.append(name)
        elif all(map(WITH_UNIT.fullmatch, words)):
            measured.append(name)
        elif recur and different <= 50:
            kinds.append(name)
        else:
            others.append(name)

    coded = [names[k] for k in table.textual[1:]] + kinds
    steps = []
    if slips:
        steps.append(
            f"Mend or empty the text in {listed(slips)}, or delete a line of units. "
            f"If the values are names, give categories={coded + slips[:20]}."
        )
    if measured:
        steps.append(
            f"In {listed(measured)}, remove units and thousands marks. "
            "If spaces also separate the cells, give separator=' '."
        )
    if others:
        kept = [names[k] for k in table.numeric if names[k] not in others]
        option = f"features={kept}" if len(kept) <= 20 else "the others as features"
        steps.append(f"To leave out {listed(others)}, give {option}.")
    if kinds:
        steps.append(f"To turn text into 0 and 1, give categories={coded}.")
    return " ".join(steps)


def points(table: Table, chosen: Array) -> tuple[Array, list[str]]:
    """X and its columns' names, with a column of 0 and 1 for each category's value."""
    if len(table.textual) == 1:
        return table.values, table.numeric_headings()
    n = len(table.lines)
    numbers = dict(zip(table.numeric, table.values.T))
    columns: list[Array] = []
    names = []
    for k in chosen:
        heading = table.headings[k]
        if k in numbers:
            columns.append(numbers[k])
            names.append(heading)
        if k not in table.textual:
            continue
        codes = table.texts[:, table.textual.index(k)]
        values = sorted(table.spellings(codes))
        variety = f"{heading!r} has {len(values):,} different values in {some(n)}"
        if n * (len(columns) + len(values)) > MAX_VALUES:
            raise ValueError(f"{variety}, which makes X too large. Leave it out.")
        if len(values) > max(4, n / 2):
            table.notes.append(f"{variety}. So few recur that you might leave it out.")
        if twins := lookalikes(values):
            table.notes.append(f"Kept {twins} apart in {heading!r}.")
        place_of = {value: place for place, value in enumerate(values)}
        places = np.array([place_of.get(word, -1) for word in table.words])[codes]
        columns += [places == place for place in range(len(values))]
        names += [f"{heading}={value}" for value in values]
    return np.stack(columns, axis=1, dtype=float), names


def labels(table: Table, label_of: dict) -> Array:
    """y: integers if every label is one, and otherwise text."""
    codes = table.texts[:, 0]
    present = np.flatnonzero(np.bincount(codes))
    names = [label_of[table.words[code]] for code in present]
    if all(map(WHOLE.fullmatch, names)):
        names = [int(float(name)) for name in names]
    return np.array(names)[np.searchsorted(present, codes)]
