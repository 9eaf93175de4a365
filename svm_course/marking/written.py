"""Find the written answers, wherever near their cells the student put them."""

import re
from urllib.parse import unquote

from svm_course.marking.notebook import Cell, picture_in
from svm_course.marking.problem_sets import ProblemSet

PROMPT = "YOUR ANSWER HERE"
IMAGE_TAG = re.compile(r"""<img\b[^<>]{0,200}?src=["']([^"'<>]*)["'][^<>]*>""")
ATTACHED = re.compile(r"\(<?attachment:([^()<>\n]{1,300})>?\)")


def squeezed(source: str) -> str:
    """Text without its spacing, which editors change."""
    return "".join(source.split())


def places(cells: list[Cell], problem_set: ProblemSet) -> list[int | None]:
    """For each cell, its index in the set, or None if the student added it.

    Some editors strip every label, so the text serves where there is none.
    """
    by_label = {cell.labels[0]: at for at, cell in enumerate(problem_set.cells)}
    texts = [squeezed(cell.source) for cell in problem_set.cells]
    by_text = {text: texts.index(text) for text in texts if texts.count(text) == 1}

    def place_of(cell: Cell) -> int | None:
        labelled = (by_label[label] for label in cell.labels if label in by_label)
        return next(labelled, by_text.get(squeezed(cell.source)))

    return [place_of(cell) for cell in cells]


def as_markdown(cell: Cell, original: str = "") -> str:
    """What a cell says, but for the lines of `original`, with its pictures inside."""
    set_lines = {squeezed(line) for line in original.splitlines()} - {""}
    lines = cell.source.replace(PROMPT, "").splitlines()
    text = "\n".join(line for line in lines if squeezed(line) not in set_lines)
    if cell.is_code:
        code = [f"~~~~~\n{text}\n~~~~~"] if text.strip() else []
        pictures = filter(None, map(picture_in, cell.outputs))
        return "\n\n".join([*code, *(f"![]({each})" for each in pictures)])

    unused = dict(cell.attachments)  # each is shown once, or a page could be endless

    def with_picture(match: re.Match[str]) -> str:
        bundle = unused.pop(match[1], None) or unused.pop(unquote(match[1]), None)
        return f"({picture_in(bundle) or match[1]})"

    text = ATTACHED.sub(with_picture, IMAGE_TAG.sub(r"![](\1)", text))
    others = filter(None, map(picture_in, unused.values()))
    return "\n\n".join([text, *(f"![]({each})" for each in others)])


def written_answers(cells: list[Cell], problem_set: ProblemSet) -> dict[str, str]:
    """For each part: its cell, the cells added beside it, and any text added above."""
    found = places(cells, problem_set)
    answers = {}
    for wanted, original in enumerate(problem_set.cells):
        part = original.labels[0]
        if part not in problem_set.written:
            continue
        pieces = []
        previous = -1  # the last of the set's own cells
        for cell, place in zip(cells, found):
            if place == wanted - 1:  # some students answer within the question
                pieces.append(as_markdown(cell, problem_set.cells[wanted - 1].source))
            elif place == wanted or (place is None and wanted - previous in (0, 1)):
                pieces.append(as_markdown(cell))
            previous = previous if place is None else place
        answers[part] = "\n\n".join(filter(None, map(str.strip, pieces)))
    return answers
