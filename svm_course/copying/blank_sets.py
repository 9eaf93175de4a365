"""Keep a problem set that a teacher has worked in from the class.

Standard library only.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

# What a cell that students fill in holds until they do.
NO_ID = re.compile(r"""student_id = (""|'') *(#.*)?""")
NO_CODE = re.compile(r"(\w+ = \.\.\. *(#.*)?\s*)+")
NO_WORDS = "YOUR ANSWER HERE"
PART = re.compile(r"set\d+_\d+[a-z]")  # in markdown, the id of a written answer

NOT_BLANK = """\
Nothing has been written, since the class must get blank problem sets.
{findings}
If you want your work, keep it under another name. Then undo each change, clear all
outputs and save. Or, if it is in the course's folder, restore it with `git restore`.
You may reword a question, and add remarks to it, in its own cell."""


def work_in(cell: dict[str, Any]) -> str | None:
    """What a cell holds that a blank set does not, if anything."""
    text = "".join(cell["source"]).strip()
    name = cell.get("id", "")
    if cell.get("outputs"):
        return "output"
    if name == "student_id":
        return None if NO_ID.fullmatch(text) else "an ID"
    if "answer" in cell["metadata"].get("tags", []):
        return None if NO_CODE.fullmatch(text) else "an answer"
    if cell["cell_type"] == "markdown" and PART.fullmatch(name):
        is_blank = text == NO_WORDS and not cell.get("attachments")
        return None if is_blank else "a written answer"
    is_added = cell["metadata"].get("deletable", True)  # the set's own cells are not
    return "added text or code" if is_added and text else None


def finding(path: Path) -> str | None:
    """What is in a set that should not be, and where; None if it is blank."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        found = [work_in(cell) for cell in cells]
    except (OSError, ValueError, LookupError, TypeError):
        return f"{path} is missing, or cannot be read as a notebook."
    numbers: dict[str, list[str]] = {}
    for number, work in enumerate(found, start=1):
        if work:
            numbers.setdefault(work, []).append(str(number))
    lines = [f"    {work}: cell {', '.join(each)}" for work, each in numbers.items()]
    return "\n".join([f"{path} holds", *lines]) if lines else None


def require_blank(sets: list[Path]) -> None:
    """Exit, naming each set that has been worked in, unless there is none."""
    findings = list(filter(None, map(finding, sets)))
    if findings:
        sys.exit(NOT_BLANK.format(findings="\n".join(findings)))
