"""What a code cell printed or displayed, as Markdown. Its HTML becomes plain text."""

import re
from html import unescape
from itertools import zip_longest
from typing import Any

from svm_course.teacher.marking.notebook import as_string, inside, picture_in

LONGEST_OUTPUT = 4000  # characters of one cell's text, to leave room for later writing
LONGEST_HTML = 100_000
MOST_OUTPUTS = 50  # of one answer
MOST_COLUMNS = 40
WIDEST_COLUMN = 30
CUT = "[There is more output than a page shows: see the notebook.]"

COLOUR = re.compile(r"\x1b\[[0-9;]*m")
NOT_TEXT = re.compile(r"(?i)<(style|script)\b[^<>]*>[^<]*")
TAG = re.compile(r"<[^<>]*>")


def fenced(text: str) -> str:
    return f"~~~~~\n{text}\n~~~~~"


def html_as_text(html: str) -> str:
    """The words of some HTML, with a table's cells in columns."""

    def words(piece: str) -> str:
        return " ".join(unescape(TAG.sub("", piece)).split())

    html = NOT_TEXT.sub("", html[:LONGEST_HTML])
    lines = re.split(r"(?i)</(?:tr|p|li|caption|h[1-6])>|<br>", html)
    rows = [list(map(words, re.split(r"(?i)</t[dh]>", line))) for line in lines]
    rows = [row for row in rows if any(row)]
    columns = zip_longest(*(row[:MOST_COLUMNS] for row in rows), fillvalue="")
    widths = [min(max(map(len, column)), WIDEST_COLUMN) for column in columns]
    padded = (zip_longest(row, widths[: len(row)], fillvalue=0) for row in rows)
    return "\n".join(
        "  ".join(f"{cell:<{width}}" for cell, width in row).rstrip() for row in padded
    )


def text_of(output: Any) -> tuple[str, bool]:
    """An output's text, and whether that is Markdown."""
    data = inside(output, "data")
    if picture_in(data):
        return "", False
    for kind in ("text/markdown", "text/latex"):
        if text := as_string(inside(data, kind)):
            return text, True
    if name := as_string(inside(output, "ename")):
        return f"{name}: {as_string(inside(output, 'evalue'))}", False
    text = html_as_text(as_string(inside(data, "text/html")))
    text = text or as_string(inside(data, "text/plain") or inside(output, "text"))
    return COLOUR.sub("", text), False


def printed(outputs: list[Any], earlier: int) -> list[str]:
    """A piece of Markdown for each of a cell's outputs that is not a picture.

    `earlier` is the number of outputs that the answer has above this cell.
    """
    pieces: list[str] = []
    room = LONGEST_OUTPUT
    for count, output in enumerate(outputs, start=earlier + 1):
        if count > MOST_OUTPUTS:
            return [*pieces, CUT]
        text, is_markdown = text_of(output)
        shown = text[:room].strip("\n")
        if shown.strip():
            pieces.append(shown if is_markdown else fenced(shown))
        room -= len(text)
        if room < 0:
            return [*pieces, CUT]
    return pieces
