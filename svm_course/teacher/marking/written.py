"""Find the written answers, wherever near their cells the student put them."""

import re
from collections.abc import Container
from typing import NamedTuple
from urllib.parse import unquote

from svm_course.copying.blank_sets import NO_WORDS
from svm_course.teacher.marking.cell_outputs import fenced, printed
from svm_course.teacher.marking.notebook import Cell, inside, picture_in, squeezed
from svm_course.teacher.marking.problem_sets import ProblemSet

IMAGE_TAG = re.compile(r"""<img\b[^<>]{0,200}?src=["']([^"'<>]*)["'][^<>]*>""")
ATTACHED = re.compile(r"\(<?attachment:([^()<>\n]{1,300})>?\)")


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


def as_markdown(cell: Cell, set_lines: Container[str] = ()) -> str:
    """What a cell says, but for the set's own lines, with its pictures inside."""
    lines = cell.source.replace(NO_WORDS, "").splitlines()
    text = "\n".join(line for line in lines if squeezed(line) not in set_lines)
    if cell.is_code:
        code = [fenced(text)] if text.strip() else []
        pictures = [picture_in(inside(each, "data")) for each in cell.outputs]
        return "\n\n".join([*code, *(f"![]({each})" for each in pictures if each)])

    unused = dict(cell.attachments)  # each is shown once, or a page could be endless

    def with_picture(match: re.Match[str]) -> str:
        bundle = unused.pop(match[1], None) or unused.pop(unquote(match[1]), None)
        return f"({picture_in(bundle) or match[1]})"

    text = ATTACHED.sub(with_picture, IMAGE_TAG.sub(r"![](\1)", text))
    others = filter(None, map(picture_in, unused.values()))
    return "\n\n".join([text, *(f"![]({each})" for each in others)])


class Answer(NamedTuple):
    written: str  # on which its version rests
    shown: str  # the same, with what its code printed
    prose: str  # the same, without code


def joined(pieces: list[str]) -> str:
    return "\n\n".join(filter(None, map(str.strip, pieces)))


def written_answers(cells: list[Cell], problem_set: ProblemSet) -> dict[str, Answer]:
    """For each part: its cell, the cells added beside it, and any text added above."""
    found = places(cells, problem_set)
    answers = {}
    for wanted, original in enumerate(problem_set.cells):
        part = original.labels[0]
        if part not in problem_set.written:
            continue
        written = []
        shown = []
        prose = []
        outputs = 0
        previous = -1  # the last of the set's own cells
        for cell, place in zip(cells, found):
            if place == wanted - 1:  # some students answer within the question
                written.append(as_markdown(cell, problem_set.question_lines[part]))
                shown.append(written[-1])
                prose.append(written[-1])
            elif place == wanted or (place is None and wanted - previous in (0, 1)):
                written.append(as_markdown(cell))
                shown += [written[-1], *printed(cell.outputs, outputs)]
                outputs += len(cell.outputs)
                prose += [] if cell.is_code else written[-1:]
            previous = previous if place is None else place
        answers[part] = Answer(joined(written), joined(shown), joined(prose))
    return answers
