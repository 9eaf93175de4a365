"""Read a notebook's cells and receipts, trusting nothing about its form."""

import json
import re
from html import unescape
from typing import Any, NamedTuple

from questions.handing_in import ATTRIBUTE, Receipt
from questions.student import NoID, plain_id

from svm_course.teacher.marking import Refused

MOST_CELLS = 1000
MOST_OUTPUTS = 100_000
RECEIPTS = re.compile(rf'{ATTRIBUTE}="([^"]{{1,200000}})"')
PICTURE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"]


class Cell(NamedTuple):
    is_code: bool
    source: str
    labels: list[str]  # each name that may say which cell of the set this is
    attachments: dict[str, Any]
    outputs: list[Any]


def inside(value: Any, *keys: str) -> Any:
    """The value under these keys, one within another, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def as_string(stored: Any) -> str:
    """Text, which a notebook stores whole or as a list of lines."""
    return "".join(line for line in as_list(stored) if isinstance(line, str))


def squeezed(source: str) -> str:
    """Text without its spacing, which editors change."""
    return "".join(source.split())


def parsed(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def as_cell(stored: Any) -> Cell:
    labels = [
        inside(stored, "id"),
        inside(stored, "metadata", "nbgrader", "grade_id"),
        inside(stored, "metadata", "id"),  # where Colab keeps it
    ]
    attachments = inside(stored, "attachments")
    return Cell(
        is_code=inside(stored, "cell_type") == "code",
        source=as_string(inside(stored, "source")),
        labels=[label for label in labels if isinstance(label, str)],
        attachments=attachments if isinstance(attachments, dict) else {},
        outputs=as_list(inside(stored, "outputs")),
    )


def cells_in(data: bytes) -> list[Cell]:
    stored = inside(parsed(data), "cells")
    if not isinstance(stored, list):
        advice = "If it should be one, ask for the .ipynb file again."
        raise Refused(f"it is not a notebook, or is damaged. {advice}")
    if len(stored) > MOST_CELLS:
        raise Refused(f"it is over the limit of {MOST_CELLS} cells.")
    cells = [as_cell(cell) for cell in stored]
    if sum(len(cell.outputs) for cell in cells) > MOST_OUTPUTS:
        raise Refused(f"it is over the limit of {MOST_OUTPUTS:,} outputs.")
    return cells


def picture_in(bundle: Any) -> str:
    """The address, `data:...`, of an attachment's or an output's picture, or ""."""
    for kind in PICTURE_TYPES:
        if encoded := as_string(inside(bundle, kind)):
            return f"data:{kind};base64,{''.join(encoded.split())}"
    return ""


def usable_id(typed: object) -> str:
    """The ID as it seeds the data, or "" if it cannot."""
    try:
        return plain_id(typed)
    except NoID:
        return ""


def is_receipt(value: Any) -> bool:
    if not (isinstance(value, dict) and "question" in value):
        return False
    kinds = {"question": str, "student_id": str, "time": float | int}
    has_fields = all(isinstance(inside(value, k), kind) for k, kind in kinds.items())
    return has_fields and bool(usable_id(value["student_id"]))


def receipts_in(cells: list[Cell]) -> dict[str, Receipt]:
    """The latest receipt for each question."""
    outputs = [output for cell in cells for output in cell.outputs]
    pages = [as_string(inside(output, "data", "text/html")) for output in outputs]
    attached = RECEIPTS.findall("\n".join(pages))
    found = [each for text in attached for each in as_list(parsed(unescape(text)))]
    in_order = sorted(filter(is_receipt, found), key=lambda receipt: receipt["time"])
    return {receipt["question"]: receipt for receipt in in_order}
