"""What one cell can hold: a number, a word, or nothing."""

import re
import unicodedata
from collections.abc import Collection
from itertools import islice

MISSING = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NAN", "NULL", "null", "?"}
NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")
WHOLE_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9]{0,8})(\.0*)?")
MOST_LISTED = 20  # names in one message
LONGEST_QUOTE = 60  # characters of one cell in a message


def is_number(cell: str) -> bool:
    """Whether `cell` is a plain number, with a decimal point or a decimal comma."""
    return NUMBER.fullmatch(cell) is not None


def is_whole(cell: str) -> bool:
    """Whether `cell` is a whole number, such as 7, +7 or 7.0. The code 007 is not."""
    return WHOLE_NUMBER.fullmatch(cell) is not None


def is_word(cell: str) -> bool:
    """Whether `cell` holds text: neither a number nor a mark for a missing one."""
    return cell.upper() not in MISSING and not is_number(cell)


def as_float(cell: str) -> float:
    """The value of a plain number."""
    return float(cell.replace(",", ".").replace("−", "-"))


def key(name: object) -> str:
    """`name` without what people overlook: case, spacing, or +1.0 for 1."""
    text = unicodedata.normalize("NFC", str(name)).casefold()
    text = " ".join(text.split())
    if is_whole(text):
        return str(int(float(text)))
    return text


def quoted(cell: object) -> str:
    """`cell` as Python would write it, cut short if it would swamp a message."""
    text = repr(cell)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


def listed(names: Collection) -> str:
    """`names` as a Python list, cut short if it would swamp a message."""
    shown = [quoted(name) for name in islice(names, MOST_LISTED)]
    if len(names) > MOST_LISTED:
        shown.append(f"and {len(names) - MOST_LISTED:,} more")
    return f"[{', '.join(shown)}]"
