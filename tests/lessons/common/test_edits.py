"""Every lesson, present or future, stays right when a learner changes things."""

import dis
import re
from functools import cache

import numpy as np
import pytest

from tests.support.editing import Session, cells_tagged, frames, settings_of, words_in
from tests.support.lessons import LESSONS, by_lesson, code_cells, tagged, tasks

MAKES_POINTS = re.compile(r"_clouds\(|_moons\(")
TWO_CLASSES = [
    number
    for number in LESSONS
    if any(MAKES_POINTS.search(cell.source) for cell in code_cells(number))
]
WITH_POINTS = [n for n in LESSONS if n in TWO_CLASSES or cells_tagged(n, "settings")]
FEW = {"seed": 3, "n_per_class": 6}
EDITS = {
    "few points": FEW,
    "two a class": {
        "seed": 35,
        "n_per_class": 2,
        "n_points": 8,
        "spread": 0.3,
        "C": 0.001,
    },
    "overlap": {"seed": 7, "n_per_class": 11, "spread": 3.0, "C": 50, "gamma": 5},
    "more points": {"seed": 12, "n_per_class": 36},
}
pytestmark = [pytest.mark.one_python, pytest.mark.sweep]


@cache
def edited(number, name):
    """A session under other settings, and its outputs. A race uses points of its own.

    Any test may read the outputs, but only one may go on with the session.
    """
    session = Session(number, **EDITS[name])
    return session, session.run_all(leave_out="race")


def edits_for(number):
    """The first edit, and the others that change more than this lesson's seed."""
    settings = settings_of(number).keys() - {"seed"}
    return [name for name, edit in EDITS.items() if edit is FEW or settings & set(edit)]


@pytest.mark.parametrize("number", WITH_POINTS)
def test_one_visible_cell_holds_the_settings_and_no_other_changes_them(number):
    settings = settings_of(number)
    assert "seed" in settings
    if number in TWO_CLASSES:
        assert {"n_per_class", "spread"} <= set(settings)
    (cell,) = cells_tagged(number, "settings")
    assert not cell.metadata.get("jupyter", {}).get("source_hidden")
    assert cells_tagged(number, "data")

    for other in code_cells(number):
        scope = compile(other.source, other.id, "exec")
        stored = names_stored(scope) & set(settings)
        assert other is cell or not stored, (stored, other.source)


def names_stored(code):
    instructions = dis.get_instructions(code)
    return {step.argval for step in instructions if step.opname == "STORE_NAME"}


@pytest.mark.parametrize(
    ("number", "name"),
    by_lesson((n, name) for n in WITH_POINTS for name in edits_for(n)),
)
def test_other_settings_give_no_error_and_hide_no_point(number, name):
    _, outputs = edited(number, name)
    for output in outputs.values():
        words = words_in([output])
        assert not re.search(r"\bnan\b", words), words
        assert not any(p.hidden_points for p in output.pictures), words


@pytest.mark.parametrize("number", by_lesson(WITH_POINTS))
def test_every_setting_is_obeyed_and_the_sliders_follow(number):
    _, before = edited(number, "few points")
    cells = [cell for cell in code_cells(number) if cell.id in before]
    following = [
        c for c in cells if before[c.id].explorer and not tagged(c, "own-points")
    ]
    for name, shipped in settings_of(number).items():
        value = FEW.get(name, shipped)
        other = value + 1 if isinstance(value, int) else value * 0.5
        session = Session(number, **FEW | {name: other})
        is_same = {}
        for cell in cells:
            is_same[cell.id] = session.run(cell) == before[cell.id]
            if not all(is_same.values()) and all(c.id in is_same for c in following):
                break  # the later cells could not change the verdict
        assert not all(is_same.values()), name
        for cell in following:
            is_ignored = name in cell.metadata.get("ignores", [])
            assert is_same[cell.id] == is_ignored, (name, cell.source[:40])


@pytest.mark.parametrize("number", by_lesson(LESSONS))
def test_any_cell_can_be_run_again_and_no_later_work_reaches_a_slider(number):
    session, outputs = edited(number, "few points")
    first = outputs | {c.id: session.run(c) for c in cells_tagged(number, "race")}
    figures = [id(figure) for output in first.values() for figure in output.figures]
    assert len(figures) == len(set(figures)), "two cells share a figure"

    # Going backwards, each cell meets whatever any later one leaves behind.
    for cell in reversed(code_cells(number)):
        if not tagged(cell, "race"):
            assert session.run(cell) == first[cell.id], cell.source

    for name, value in list(session.namespace.items()):
        is_the_lessons = not name.startswith("_") and not name.isupper()
        if isinstance(value, np.ndarray) and is_the_lessons and value.flags.writeable:
            value[...] = np.zeros_like(value)
        session.namespace[name] = None
    for output in first.values():
        if output.explorer:
            assert frames(output.explorer) == output.pictures


@pytest.mark.parametrize("number", by_lesson(WITH_POINTS))
def test_a_figure_never_mixes_new_points_with_old_results(number):
    """Change the settings, run only them and the data, and skip to each figure."""
    session, old = edited(number, "two a class")
    session.settings = FEW
    _, new = edited(number, "few points")
    for tag in ("settings", "data"):
        for cell in cells_tagged(number, tag):
            session.run(cell)
        for cell in reversed(code_cells(number)):
            if cell.id in old and old[cell.id].pictures:
                either = (old[cell.id].pictures, new[cell.id].pictures)
                assert session.run(cell).pictures in either, (tag, cell.source)


@pytest.mark.parametrize("name", tasks())
def test_no_exercise_or_solution_overwrites_a_name_of_its_lesson(name):
    task = tasks()[name]
    answer = names_stored(compile(f"{task.stub}\n{task.solution}", name, "exec"))
    for cell in code_cells(task.number):
        if not tagged(cell, "exercise"):
            assert not answer & names_stored(compile(cell.source, cell.id, "exec"))
