"""Split a deck's file into lines: headings, commands and stretches of Markdown."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from svm_course.teacher.book.errors import BookError
from svm_course.teacher.units import Lesson, UnitError

LINE = re.compile(
    r"""(?mx)
      ^(?P<fence>```|~~~)(?s:.*?)^(?P=fence) | `.+?` | (?s:\$\$.*?\$\$|<!--.*?-->)
    | ^(?P<waits>\+\ )?@(?P<command>\w*)(?P<argument>.*)
    | ^(?P<heading>(?:\#+\ |\#\#+)(?P<title>.*)|---+\ *$)
    | ^(?P<notes>Notes:)
    | ^(?P<step>\+\ )"""
)
COMMENT = re.compile(r"(?s)<!--.*?-->")


class DeckError(Exception):
    """A line cannot be carried out. `Line.blamed` adds which line it was."""


@dataclass(frozen=True)
class Line:
    path: Path
    number: int
    command: str  # the word after "@", or else "#", "notes:" or "" for Markdown
    text: str
    waits: bool = False  # for the next press of a key

    def __str__(self) -> str:
        return f"{self.path}, line {self.number}"

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except (DeckError, UnitError) as error:
            raise BookError(f"{self}: {error}") from None


def text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BookError(f"{path} must be saved in UTF-8.") from None


def lines_of(path: Path) -> Iterator[Line]:
    """A deck's lines. Code, formulas and comments may hold anything."""
    text = text_of(path)

    def line(start: int, command: str, words: str, waits: bool = False) -> Line:
        return Line(path, text.count("\n", 0, start) + 1, command, words, waits)

    start = 0  # of the Markdown that is being passed over
    waits = False
    for mark in LINE.finditer(text):
        if mark.lastgroup in (None, "fence"):
            continue
        yield line(start, "", text[start : mark.start()], waits)
        start = mark.end()
        waits = bool(mark["step"])
        if mark["heading"]:
            yield line(start, "#", (mark["title"] or "").strip())
        elif mark["notes"]:
            yield line(start, "notes:", "")
        elif not waits:
            argument = COMMENT.sub("", mark["argument"]).strip()
            yield line(start, mark["command"] or "@", argument, bool(mark["waits"]))
    yield line(start, "", text[start:], waits)


def lesson_and_name(text: str) -> tuple[str, str]:
    """The two halves of "11/slack". The first is empty if no lesson is named."""
    match = re.fullmatch(r"(?:([\w.-]+)/)?(.*)", text)
    assert match
    return match[1] or "", match[2].strip()


def is_called(lesson: Lesson, name: str) -> bool:
    return name in (lesson.number, lesson.name)
