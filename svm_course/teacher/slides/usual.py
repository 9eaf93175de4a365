"""The slides that a cell gives when nobody has written any for it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from svm_course.teacher.markdown import items_in, spans_in
from svm_course.teacher.slides.parts import Cell, Part

EXERCISE = re.compile(r"\*\*(\d+)\. (.+?)\.\*\* ?")
PREDICTION = "**Predict first.**"

# A title, which begins a slide; or a part, and whether it waits for a key.
Entry = str | tuple[Part, bool]


def in_pairs(bullets: Part) -> Iterator[Entry]:
    """A list's items, two to a slide. The second waits for a key."""
    for place, item in enumerate(items_in(bullets.source)):
        if place % 2 == 0:
            yield bullets.heading
        yield replace(bullets, source=item), place % 2 == 1


def holds_more_than_words(part: Part) -> bool:
    """Whether it is a paragraph with a displayed formula or a picture in it."""
    if part.kind != "paragraph":
        return False
    displays = [span for span in spans_in(part.source, "formula") if span.is_display]
    return bool(displays or spans_in(part.source, "picture"))


def outside_folds(cell: Cell) -> Iterator[Entry]:
    shows_all = False  # from the start of an exercise
    for part in (part for part in cell.parts if not part.fold):
        exercise = EXERCISE.match(part.source)
        if exercise and part.heading == "Exercises":
            shows_all = True
            yield f"Exercise {exercise[1]} · {exercise[2]}"
            yield replace(part, source=part.source[exercise.end() :]), False
        elif shows_all or (part.kind == "code" and "exercise" in cell.tags):
            yield part, False
        elif part.source.startswith(PREDICTION):
            yield "Predict first"
            yield replace(part, source=part.source.removeprefix(PREDICTION)), False
        elif part.kind == "list" and part.heading == "Take-aways":
            yield from in_pairs(part)
        elif part.kind in (
            "formula",
            "table",
            "figure",
            "picture",
            "list",
        ) or holds_more_than_words(part):
            yield part.heading
            yield part, False


def usual_entries(cell: Cell) -> list[Entry]:
    """A slide for each formula, table, list, figure, question and solution.

    A section that opens with none of those shows its first paragraph.
    """
    entries = list(outside_folds(cell))
    if solution := [(part, False) for part in cell.parts if part.fold == "Solution"]:
        entries += ["Solution", *solution]
    kinds = [part.kind for part in cell.parts[:2]]
    if not entries and cell.place > 0 and kinds == ["heading", "paragraph"]:
        return [cell.parts[1].heading, (cell.parts[1], False)]
    return entries


def map_entries(cell: Cell) -> Iterator[Entry]:
    """Each table of the map, under its heading or the bold line before it."""
    title = ""
    for part in cell.parts:
        if part.kind == "table":
            yield title
            yield part, False
        elif part.kind == "heading" or part.source.startswith("**"):
            title = part.source.strip("#* ")
