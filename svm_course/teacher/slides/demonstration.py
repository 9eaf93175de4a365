"""The settings through which a deck takes a slider, and the stops that it needs."""

import json
import re
from dataclasses import replace
from html import escape, unescape

from svm_course.teacher.book.plan import Stops, nearest
from svm_course.teacher.slides.parts import Cell, Part
from svm_course.teacher.slides.syntax import (
    DeckError,
    is_called,
    lesson_and_name,
    lines_of,
)
from svm_course.teacher.units import Lesson, Unit

VALUE = r"last|[-−]?\d*\.?\d+(?:e[-+]?\d+)?"
SETTING = re.compile(rf"\s*(\w+) *= *((?:(?:{VALUE})\s*)+)")
FILM = re.compile(r'data-film="(.*?)"')
TOUR = re.compile(r'data-tour="(.*?)" ')


def settings_in(text: str) -> Stops:
    """The values in 'C = 1, spread = 2: any remarks', or in 'C = 1 10 100'."""
    settings: Stops = {}
    for words in filter(None, text.partition(":")[0].split(",")):
        setting = SETTING.fullmatch(words)
        if not setting:
            raise DeckError(
                f"{words.strip()!r} sets no slider. Write, for example, "
                "@show C = 10, spread = 2: any remarks"
            )
        values = setting[2].replace("−", "-").split()
        settings[setting[1]] = [x if x == "last" else float(x) for x in values]
    return settings


def named_stops(unit: Unit, lesson: Lesson) -> Stops:
    """The values that the unit's decks give to a lesson's sliders, by slider."""
    decks = {each.deck: each.name for each in unit.lessons if each.deck}
    stops: Stops = {}
    for path, own_lesson in (dict.fromkeys(unit.decks, "") | decks).items():
        source = own_lesson  # of the latest figure
        for line in lines_of(path):
            if line.command == "figure":
                source = lesson_and_name(line.text)[0] or own_lesson
            elif line.command in ("show", "stops") and is_called(lesson, source):
                with line.blamed():
                    for name, values in settings_in(line.text).items():
                        stops.setdefault(name, []).extend(values)
    return stops


def check_sliders(cell: Cell, settings: Stops) -> None:
    """Refuse a slider that the cell's code does not make. It needs no frames."""
    arguments = cell.parts[0].source.partition("Explorer(")[2]
    for name in settings:
        if not re.search(rf"\b{name}\b|\*\*", arguments):
            raise DeckError(f"That figure has no slider called {name}.")


def stop_for(labels: list[str], value: float | str) -> int:
    if value == "last":
        return len(labels) - 1
    stops = list(map(float, labels))
    stop = nearest(stops, float(value))
    if abs(stops[stop] - float(value)) > 0.02 * abs(float(value)):
        raise DeckError(f"The slider has no stop at {value:g}. Try {labels[stop]}.")
    return stop


def with_step(figure: Part, settings: Stops) -> Part:
    """The figure, with one more step. A slider that is not named stays where it was."""
    film = FILM.search(figure.source)
    if not film:
        return figure  # its frames are not drawn yet
    sliders = json.loads(unescape(film[1]))["sliders"]
    starts = {slider["name"]: slider["start"] for slider in sliders}
    labels = {slider["name"]: slider["labels"] for slider in sliders}
    earlier = TOUR.search(figure.source)
    tour = json.loads(earlier[1]) if earlier else []
    stops = dict(zip(starts, tour[-1])) if tour else starts
    for name, values in settings.items():
        if name not in labels or len(values) > 1:
            raise DeckError(f"Give one value each to any of: {', '.join(labels)}.")
        stops[name] = stop_for(labels[name], values[0])
    attribute = f'data-tour="{escape(json.dumps([*tour, list(stops.values())]))}" '
    source = TOUR.sub("", figure.source).replace(film[0], attribute + film[0])
    return replace(figure, source=source)
