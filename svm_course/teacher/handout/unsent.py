"""Name the files beside a unit that its handout lacks."""

import os
from collections.abc import Iterator
from pathlib import Path

from svm_course.layout import GLOSSARY, TEACHING, notebooks, problem_sets
from svm_course.teacher.units import Unit
from svm_course.teacher.units.own_files import is_hidden
from svm_course.teacher.units.pictures import pictures_in
from svm_course.teacher.units.unit import prose_of

NOT_SENT = """\
These are beside the unit, and were not sent:
{names}
If a notebook reads or imports one of them, add it to `files` in the unit."""


def sent_paths(unit: Unit) -> set[Path]:
    folder = unit.path.parent
    lessons = [lesson.path for lesson in unit.lessons]
    paths = [*lessons, *unit.problem_sets.values(), unit.reference, unit.glossary]
    # Where a copy is untouched, the class gets ours in its place.
    ours = {*notebooks(), *problem_sets(), GLOSSARY}
    paths += [folder / path.name for path in paths if path in ours]
    paths += unit.files.values()
    for lesson in lessons:
        for text in prose_of(lesson):
            paths += pictures_in(text, lesson.parent)
    for question in unit.questions:
        paths += pictures_in(question.text, folder)
    return {Path(os.path.normpath(path)) for path in paths}


def others_in(folder: Path, sent: set[Path]) -> Iterator[Path]:
    """What was not sent. A folder from which nothing was sent counts as one thing."""
    for path in sorted(folder.iterdir()):
        if any(path in each.parents for each in sent):
            yield from others_in(path, sent)
        elif path not in sent and not is_hidden(path.name):
            yield path


def unsent_notice(unit: Unit, handout: Path) -> str | None:
    folder = unit.path.parent
    if folder == TEACHING / "units":  # only the course's other units are there
        return None
    lines = [
        f"    {path.relative_to(folder).as_posix()}{'/' if path.is_dir() else ''}"
        for path in others_in(folder, sent_paths(unit))
        if path not in (unit.path, handout)
    ]
    return NOT_SENT.format(names="\n".join(lines)) if lines else None
