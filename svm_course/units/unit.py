"""What a unit holds."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

Notebook = dict[str, Any]


class UnitError(Exception):
    """A unit cannot be made. The message names the file, and says what to do."""


def read_notebook(path: Path) -> Notebook:
    """A notebook as plain data, with each cell's source as one string."""
    try:
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise UnitError(f"{path} cannot be read as a notebook: {error}") from None
    return notebook


@dataclass(frozen=True)
class Lesson:
    path: Path
    part: str  # the title of its part
    deck: Path | None = None
    question: str = ""  # the one that it answers, in Markdown
    minutes: int = 0
    needs: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def number(self) -> str:
        """What a unit calls it, if it is one of the course's: "05", or "playground"."""
        return self.name.partition("_")[0]

    @cached_property
    def title(self) -> str:
        """Its first heading, in Markdown, or else its name."""
        cells = read_notebook(self.path)["cells"]
        prose = "\n".join(c["source"] for c in cells if c["cell_type"] == "markdown")
        prose = re.sub(r"(?ms)^(```|~~~).*?^\1", "", prose)  # a comment is no heading
        heading = re.search(r"(?m)^#+ +(.+)", prose)
        return heading[1].strip() if heading else self.name.replace("_", " ")


@dataclass(frozen=True)
class OwnQuestion:
    """A written question that a teacher adds to a problem set."""

    homework: int
    text: str
    points: int
    rubric: str = ""


@dataclass(frozen=True)
class Unit:
    path: Path
    title: str  # plain text, as is the teacher's name
    teacher: str
    lessons: list[Lesson]
    homework: list[int]
    questions: list[OwnQuestion]
    decks: list[Path]  # beside those of its lessons
    files: dict[str, Path]  # that its own notebooks use, by their paths beside them
    is_whole: bool  # whether it has just the course's lessons, in the course's order
    warnings: list[str]

    def parts(self) -> list[tuple[str, list[Lesson]]]:
        """Each run of lessons from one part, under that part's title."""
        runs = groupby(self.lessons, key=lambda lesson: lesson.part)
        return [(title, list(lessons)) for title, lessons in runs]
