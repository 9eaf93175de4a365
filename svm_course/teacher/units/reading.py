"""Read a unit's file, and name at once whatever is wrong with it."""

import argparse
import os
import re
import sys
import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from svm_course.commands import users_path
from svm_course.copying.solution_blocks import BlockError, without_blocks
from svm_course.layout import (
    GLOSSARY,
    HOMEWORK,
    NOTEBOOKS,
    REFERENCE,
    TEACHING,
    contents,
    problem_set,
)
from svm_course.teacher.units.own_copies import (
    chosen,
    chosen_glossary,
    chosen_set,
    warnings_about,
)
from svm_course.teacher.units.own_files import joined, linked_files, listed_files
from svm_course.teacher.units.unit import (
    Lesson,
    OwnQuestion,
    Unit,
    UnitError,
    read_notebook,
)

WHOLE_COURSE = TEACHING / "units" / "whole_course.toml"
# Each key, with its type and an example.
KEYS = {
    "title": (str, '"Learning theory"'),
    "teacher": (str, '"your name"'),
    "lessons": (list, '["00", "01", "my_lesson.ipynb"]'),
    "homework": (list, "[2]"),
    "decks": (list, '["first_class.md"]'),
    "files": (list, '["my_data.csv"]'),
    "question": (list, "[[question]], on a line of its own"),
}
QUESTION_KEYS = {
    "homework": (int, "2"),
    "points": (int, "5"),
    "text": (str, "'''Prove that ...'''"),
    "rubric": (str, "'''- 2: for ...'''"),
}
BACKSLASHES = "Put text with backslashes between three single quotes, '''."
TAKEN_NAMES = ["index", "reference", GLOSSARY.stem, "search", "genindex"]  # in the book


def checked(table: Any, keys: dict[str, Any], needed: list[str]) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise UnitError("Begin each question with the line [[question]].")
    table = {key.lower(): value for key, value in table.items()}
    for key in [*needed, *table]:
        if key not in keys:
            known = ", ".join(keys)
            where = "" if keys is KEYS else " in a [[question]], which must come last"
            raise UnitError(f"`{key}` means nothing{where}. The keys are: {known}.")
        kind, example = keys[key]
        if type(table.get(key)) is not kind:
            raise UnitError(f"`{key}` is needed in a form such as {example}.")
    return table


def deck_for(name: str, *folders: Path) -> Path | None:
    decks = (folder / f"{name}.md" for folder in folders)
    return next(filter(Path.is_file, decks), None)


def course_lessons(folder: Path) -> list[Lesson]:
    """The course's lessons. A deck of its name in `folder` replaces ours."""
    return [
        Lesson(
            path=NOTEBOOKS / f"{lesson['name']}.ipynb",
            part=part["title"],
            deck=deck_for(lesson["name"], folder, TEACHING / "slides"),
            question=lesson.get("question", ""),
            minutes=lesson.get("minutes", 0),
            needs=tuple(lesson.get("needs", [])),
            pages=tuple(lesson.get("pages", [])),
        )
        for part in contents()["part"]
        for lesson in part["lesson"]
    ]


def existing(name: object, *folders: Path) -> Path:
    for folder in folders:
        if (folder / str(name)).is_file():
            return folder / str(name)
    raise UnitError(f"There is no file {str(name)!r} in {folders[0]}.")


def lesson_named(name: object, course: list[Lesson], folder: Path, part: str) -> Lesson:
    """One of the course's lessons, or a teacher's notebook, which joins this part."""
    text = str(name).strip()
    path = folder / text
    if path.suffix.lower() == ".ipynb" and path.is_file():
        read_notebook(path)
        ours = [lesson for lesson in course if lesson.name == path.stem]
        if ours:  # the teacher's own version of it
            deck = deck_for(path.stem, path.parent) or ours[0].deck
            return replace(ours[0], path=chosen(path, ours[0].path), deck=deck)
        return Lesson(path, part, deck_for(path.stem, path.parent))
    for lesson in course:
        if text.zfill(2).lower() in (lesson.number, lesson.name, lesson.path.name):
            return replace(lesson, path=chosen(folder / lesson.path.name, lesson.path))
    numbers = ", ".join(lesson.number for lesson in course)
    raise UnitError(
        f"There is no lesson {text!r}. The course has {numbers}. "
        f"A notebook of your own is named with its .ipynb, and found from {folder}."
    )


def chosen_lessons(names: list, course: list[Lesson], folder: Path) -> list[Lesson]:
    """The lessons that are named. A name such as "# Week 1" begins a part."""
    lessons: list[Lesson] = []
    heading = ""
    for name in names:
        if str(name).startswith("#"):
            heading = name.lstrip("# ")
            continue
        lesson = lesson_named(name, course, folder, (lessons or course[:1])[-1].part)
        lesson = replace(lesson, part=heading or lesson.part)
        taken = [*TAKEN_NAMES, *(each.name.lower() for each in lessons)]
        if lesson.name.lower() in taken:
            raise UnitError(f"The name {lesson.name!r} is taken. Use each name once.")
        lessons.append(lesson)
    if not lessons:
        raise UnitError("`lessons` is empty. Leave it out to have all of them.")
    return lessons


def unnumbered(part: str) -> str:
    """A part's title without "Part 3: ", which would be wrong in most units."""
    return re.sub(r"^Part \d+: (.)", lambda match: match[1].upper(), part)


def missing_prerequisites(lessons: list[Lesson], course: list[Lesson]) -> list[str]:
    names = {lesson.number: lesson.name for lesson in course}
    warnings = []
    for place, lesson in enumerate(lessons):
        earlier = [each.name for each in lessons[:place]]
        if missing := [need for need in lesson.needs if names[need] not in earlier]:
            warnings.append(
                f"Lesson {lesson.number} needs {', '.join(missing)}, which the unit "
                "does not have before it. Add that, or cover it yourself."
            )
    return warnings


def chosen_homework(
    numbers: list | None, lessons: list[Lesson], course: list[Lesson]
) -> list[int]:
    """The sets that are named, or else each one whose lessons are all in the unit."""
    names = {lesson.name for lesson in lessons}
    present = {lesson.number for lesson in course if lesson.name in names}
    lacks = {
        str(each["number"]): sorted(set(each["needs"]) - present)
        for each in contents()["homework"]
    }
    if numbers is None:
        return [int(number) for number in lacks if not lacks[number]]
    for number in map(str, numbers):
        if number not in lacks:
            raise UnitError(f"There is no homework {number}: only {', '.join(lacks)}.")
        if lacks[number]:
            raise UnitError(
                f"Homework {number} is on lessons that the unit lacks: "
                f"{', '.join(lacks[number])}. Add them, or leave that homework out."
            )
    return sorted(set(map(int, numbers)))


def own_question(table: Any, homework: list[int]) -> OwnQuestion:
    needed = ["homework", "points", "text"]
    question = OwnQuestion(**checked(table, QUESTION_KEYS, needed))
    if question.homework not in homework:
        raise UnitError(
            f"A question is for homework {question.homework}, not set here."
        )
    if question.points < 1:
        raise UnitError("A question's `points` must be 1 or more.")
    if any(character in question.text + question.rubric for character in "\b\f\t\r"):
        raise UnitError(BACKSLASHES)
    try:
        return replace(question, text=without_blocks(question.text))
    except BlockError as error:
        raise UnitError(f"In a question's `text`, {error}.") from None


def files_for_class(
    names: list, lessons: list[Lesson], folder: Path
) -> dict[str, Path]:
    files = listed_files(names, folder)
    for lesson in lessons:
        if lesson.path.parent != NOTEBOOKS:
            files = joined(files, linked_files(lesson.path))
    return files


def without_decks(files: dict[str, Path], decks: list[Path]) -> dict[str, Path]:
    """A deck's Markdown holds the speaker's notes."""
    private = {deck.resolve() for deck in decks}
    return {name: path for name, path in files.items() if path.resolve() not in private}


def outdated_copies(
    lessons: list[Lesson], course: list[Lesson], sets: dict[int, Path]
) -> list[str]:
    ours = {lesson.name: lesson.path for lesson in course}
    pairs = [(each.path, ours[each.name]) for each in lessons if each.name in ours]
    pairs += [(path, problem_set(number)) for number, path in sets.items()]
    return [warning for pair in pairs for warning in warnings_about(*pair)]


def unit_in(path: Path) -> Unit:
    table = checked(tomllib.loads(path.read_text("utf-8-sig")), KEYS, ["title"])
    folder = path.parent
    course = course_lessons(folder)
    everything = [lesson.name for lesson in course]
    lessons = chosen_lessons(table.get("lessons", everything), course, folder)
    homework = chosen_homework(table.get("homework"), lessons, course)
    sets = {number: chosen_set(number, folder) for number in homework}
    decks = [existing(x, folder, TEACHING / "slides") for x in table.get("decks", [])]
    is_whole = [lesson.name for lesson in lessons] == everything
    if not is_whole:
        lessons = [replace(each, part=unnumbered(each.part)) for each in lessons]
    files = files_for_class(table.get("files", []), lessons, folder)
    files.pop(GLOSSARY.name, None)  # every unit has it
    lessons_decks = [lesson.deck for lesson in [*lessons, *course] if lesson.deck]
    reference = folder / REFERENCE.name
    warnings = missing_prerequisites(lessons, course)
    warnings += outdated_copies(lessons, course, sets)
    return Unit(
        path=path,
        title=table["title"],
        teacher=table.get("teacher", ""),
        lessons=lessons,
        problem_sets=sets,
        reference=reference if reference.is_file() else REFERENCE,
        glossary=chosen_glossary(folder),
        questions=[own_question(each, homework) for each in table.get("question", [])],
        decks=decks,
        files=without_decks(files, [*decks, *lessons_decks]),
        is_whole=is_whole,
        warnings=warnings,
    )


def read_unit(path: Path = WHOLE_COURSE) -> Unit:
    """Raises `UnitError`."""
    try:
        return unit_in(Path(os.path.realpath(path)))
    except tomllib.TOMLDecodeError as error:
        advice = 'Put text and lessons in straight quotation marks, as in "01".'
        raise UnitError(f"{path}: {error}. {advice} {BACKSLASHES}") from None
    except UnicodeDecodeError:
        raise UnitError(f"{path} must be saved in UTF-8.") from None
    except OSError as error:
        if error.filename != os.path.realpath(path):
            raise UnitError(f"{path}: {error.filename}: {error.strerror}.") from None
        advice = "Give the unit's .toml file."
        raise UnitError(f"{path}: {error.strerror}. {advice}") from None
    except UnitError as error:
        raise UnitError(f"{path}: {error}") from None


def add_unit_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--unit",
        metavar="FILE",
        type=users_path,
        default=WHOLE_COURSE,
        help="which lessons and homework a class gets; by default, the whole course",
    )


def unit_or_exit(path: Path) -> Unit:
    """The unit, after its warnings have been printed."""
    try:
        unit = read_unit(path)
    except UnitError as error:
        sys.exit(str(error))
    own = [each.path.name for each in unit.lessons if each.path.parent != NOTEBOOKS]
    own += [x.name for x in unit.problem_sets.values() if x.parent != HOMEWORK]
    if unit.reference != REFERENCE:
        own.append(unit.reference.name)
    if own or unit.files:
        print(f"From your folder: {', '.join([*own, *unit.files])}", flush=True)
    for warning in unit.warnings:
        print(f"Warning: {warning}", file=sys.stderr, flush=True)
    return unit
