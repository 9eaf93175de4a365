"""Split a deck's file into lines: headings, commands and stretches of Markdown."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from svm_course.copying.solution_blocks import BlockError, without_blocks
from svm_course.teacher.book.errors import BookError
from svm_course.teacher.markdown import nothing, rewritten, spans_in, with_inline_links
from svm_course.teacher.units import Lesson, UnitError

# The lines that mean something in a deck, some in the styles of remark, reveal.js,
# pandoc and Quarto too. A line with no named group is passed over.
MARK = re.compile(
    r"""(?mx)^(?:
      (?P<waits>\+\ )?@(?P<command>\w*)(?P<argument>.*)
    | (?P<heading> (?:\#+\ |\#\#+)(?P<title>.*?) (?:\ \{[^{}]*[.\#=][^{}]*\})? \ *$
      | ---+\ *$ (?:\s*^(?:class|count|exclude|layout|name|template):\ .*)* )
    | (?P<notes> (?i:(?:speaker\ )?notes?:) | \?\?\?
      | :::+\ *\{?\.?notes\}? | <(?P<tag>aside|div)\ class=.notes.> )
    | (?P<step> \+\  | --\ *$ | \.\ \.\ \.\ *$ )
    | :::.* | \Aclass:\ .*
    )"""
)
HIDDEN = re.compile(r"""(?m)visibility=["']?hidden["']?\s*(?:}|-->)|^exclude: true""")
FENCE = re.compile(r"(?m)^(:::+ *$)|^:::")  # a closing fence, or an opening one
# Pandoc's settings, after a picture or a formula.
ATTRIBUTES = re.compile(r"(?<=[)$]) ?\{(?:[.#][a-z]|width=|height=|fig-)[^{}\n]*\}")
RULE = re.compile(r"(?m)^---+ *$")
# YAML at the top: keys, with indented lines, items and comments under them.
SETTINGS = re.compile(
    r"\s*---+ *\n(?:\n*[a-z][\w-]*:.*\n(?:\n*[ \t].*\n|[#-] .*\n)*)+\n*(?:---+|\.\.\.)"
)
TITLE = re.compile(r"""(?m)^title: *(["']?)(.+?)\1 *$""")


class DeckError(Exception):
    """A line cannot be carried out. `Line.blamed` adds which line it was."""


@dataclass(frozen=True)
class Line:
    path: Path
    number: int
    command: str  # the word after "@", another mark such as "#", or "" for Markdown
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


def without_answers(path: Path) -> str:
    try:
        return without_blocks(text_of(path))
    except BlockError as error:
        raise BookError(f"{path}: {error}.") from None


def literal_places(text: str, path: Path) -> set[int]:
    """The places within fenced code, displays and comments, where no mark counts."""
    fences = [x for x in spans_in(text, "code") if x.source.startswith(("```", "~~~"))]
    displays = [span for span in spans_in(text, "formula") if span.is_display]
    comments = spans_in(text, "comment")
    endings = [(span, span.source[:3]) for span in fences]
    endings += [(span, "-->") for span in comments if span.source.startswith("<")]
    for span, ending in endings:
        if not span.source[3:].rstrip().endswith(ending):
            with Line(path, text.count("\n", 0, span.start) + 1, "", "").blamed():
                raise DeckError(
                    f"This would hide all that follows. End it with {ending}."
                )
    spans = [*fences, *displays, *comments]
    return {place for span in spans for place in range(span.start, span.end)}


def end_of_notes(text: str, mark: re.Match[str], has_rules: bool) -> tuple[int, int]:
    """Where the words end, and the notes, if they are of a kind that is closed."""
    if mark[0] == "???" and has_rules:
        rule = RULE.search(text, mark.end())
        end = rule.start() if rule else len(text)
        return end, end
    if not (mark["tag"] or mark[0].startswith(":")):
        return mark.end(), mark.end()
    tags = re.compile(rf"<{mark['tag']}\b|(</{mark['tag']}>)")
    edges = tags if mark["tag"] else FENCE
    depth = 0
    for edge in edges.finditer(text, mark.start()):
        depth += -1 if edge[1] else 1
        if depth == 0:
            return edge.span()
    raise DeckError("These notes are never closed.")


def lines_of(path: Path) -> Iterator[Line]:
    """A deck's lines, after any settings in YAML at its top."""
    text = with_inline_links(ATTRIBUTES.sub("", without_answers(path)))
    literal = literal_places(text, path)

    def line(start: int, command: str, words: str = "", waits: bool = False) -> Line:
        return Line(path, text.count("\n", 0, start) + 1, command, words, waits)

    def markdown(start: int, end: int, waits: bool = False) -> Iterator[Line]:
        yield line(start, "", text[start:end], waits)
        if any(HIDDEN.search(x.source) for x in spans_in(text[start:end], "comment")):
            yield line(start, "hidden:")

    settings = SETTINGS.match(text)
    start = settings.end() if settings else 0  # of the Markdown that is passed over
    if title := TITLE.search(text, 0, start):
        yield line(0, "title:", title[2])
    has_rules = bool(RULE.search(text, start))
    waits = False
    for mark in MARK.finditer(text, start):
        if mark.start() in literal or mark.start() < start:
            continue
        yield from markdown(start, mark.start(), waits)
        start = mark.end()
        waits = bool(mark["step"])
        if mark["heading"]:
            yield line(mark.start(), "#", (mark["title"] or "").strip())
            if HIDDEN.search(mark[0]):
                yield line(start, "hidden:")
        elif mark["notes"]:
            yield line(start, "notes:", mark[0])
            with line(start, "").blamed():
                end, after = end_of_notes(text, mark, has_rules)
            if after > start:
                yield from [line(start, "", text[start:end]), line(end, "end of notes")]
                start = after
        elif mark["argument"] is not None:
            argument = rewritten(mark["argument"].strip(), comment=nothing).strip()
            yield line(start, mark["command"] or "@", argument, bool(mark["waits"]))
    yield from markdown(start, len(text), waits)


def lesson_and_name(text: str) -> tuple[str, str]:
    """The two halves of "11/slack". The first is empty if no lesson is named."""
    match = re.fullmatch(r"(?:([\w.-]+)/)?(.*)", text)
    assert match
    return match[1] or "", match[2].strip()


def is_called(lesson: Lesson, name: str) -> bool:
    return name in (lesson.number, lesson.name)
