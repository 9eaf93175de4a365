"""Remove nbgrader's solutions, hidden tests and mark schemes. Standard library only."""

import re
from typing import Any
from urllib.parse import unquote

from svm_course.copying.blank_sets import NO_WORDS
from svm_course.copying.fingerprints import Notebook

GAP = r"[\s_-]*"
WORDS = rf"(BEGIN|END){GAP}(SOLUTION|HIDDEN{GAP}TEST|MARK(?:ING)?{GAP}SCHEME)S?"
# In capitals, the words count anywhere, as in nbgrader. In another case they count
# after a sign such as #, or alone on their line, but not within a sentence.
MARKER = re.compile(
    rf"{WORDS}|(?i:(?:[#=%>]|//|<!--)\s*{WORDS}\b|^[\W_]*{WORDS}[\W_]*$)"
)
STUBS = {
    "code": ["# YOUR CODE HERE", "raise NotImplementedError()"],
    "markdown": [NO_WORDS],
}

Cell = dict[str, Any]


class BlockError(Exception):
    """It is not clear where a block begins or ends, so nothing may be sent."""


def markers_in(line: str) -> list[tuple[bool, str]]:
    """For each marker, whether it begins a block, and the block's kind."""
    markers = []
    for match in MARKER.finditer(line):
        edge, name = (word.upper() for word in match.groups() if word)
        kind = {"S": "SOLUTION", "H": "HIDDEN TESTS", "M": "MARK SCHEME"}[name[0]]
        markers.append((edge == "BEGIN", kind))
    return markers


def without_blocks(text: str, cell_type: str = "markdown") -> str:
    """The text, with a place for an answer where each solution was."""
    kept = []
    open_blocks: list[str] = []
    for line in text.split("\n"):
        markers = markers_in(line)
        if not (markers or open_blocks):
            kept.append(line)
        for begins, kind in markers:
            if begins:
                if kind == "SOLUTION" and not open_blocks:
                    indent = line.removesuffix(line.lstrip())
                    kept += [indent + stub for stub in STUBS.get(cell_type, [])]
                open_blocks.append(kind)
            elif not open_blocks or open_blocks.pop() != kind:
                raise BlockError(f"END {kind} has no BEGIN {kind} before it")
    if open_blocks:
        kind = open_blocks[-1]
        raise BlockError(f"BEGIN {kind} has no END {kind} after it")
    return "\n".join(kept)


def students_text(cell: Cell, is_problem_set: bool) -> str:
    text = "".join(cell["source"])
    is_answer = cell.get("metadata", {}).get("nbgrader", {}).get("solution")
    markers = [marker for line in text.split("\n") for marker in markers_in(line)]
    # To nbgrader, an answer cell with no block is all solution. The answer cells of
    # a problem set hold what students fill in, and `blank_sets` checks them.
    if is_answer and not is_problem_set and (True, "SOLUTION") not in markers:
        return "\n".join(STUBS.get(cell["cell_type"], []))
    return without_blocks(text, cell["cell_type"])


def replace_text(cell: Cell, text: str) -> None:
    """Give a cell this text, and remove what the earlier text showed."""
    cell["source"] = text
    if cell["cell_type"] == "code":
        cell.update(outputs=[], execution_count=None)
    for name in list(cell.get("attachments", {})):
        if f"attachment:{name}" not in unquote(text):
            del cell["attachments"][name]


def can_quote_code(output: dict[str, Any]) -> bool:
    """Whether it is a traceback or a warning, which prints lines of other cells."""
    return output.get("output_type") == "error" or output.get("name") == "stderr"


def remove_solutions(notebook: Notebook, is_problem_set: bool = False) -> None:
    """Raises `BlockError`, which names the cell."""
    has_changed = False
    for number, cell in enumerate(notebook["cells"], start=1):
        try:
            text = students_text(cell, is_problem_set)
        except BlockError as error:
            advice = "A block must begin and end in the same cell."
            raise BlockError(f"in cell {number}, {error}. {advice}") from None
        if text != "".join(cell["source"]):
            replace_text(cell, text)
            has_changed = True
    if not has_changed:
        return
    notebook.get("metadata", {}).pop("widgets", None)  # they store outputs too
    for cell in notebook["cells"]:
        if "outputs" in cell:
            cell["outputs"] = [x for x in cell["outputs"] if not can_quote_code(x)]
