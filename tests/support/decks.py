"""Make decks as the book does, but with no frames."""

import re
from html import unescape

from svm_course.teacher.commands.build import pages_of
from svm_course.teacher.slides.deck import decks_of
from svm_course.teacher.units import read_unit


def unit_with(folder, *lines):
    path = folder / "unit.toml"
    path.write_text("\n".join(['title = "Mine"', *lines]), encoding="utf-8")
    return read_unit(path)


def decks_in(unit):
    return {deck.name: deck for deck in decks_of(unit, pages_of(unit))}


def words(html):
    return " ".join(unescape(re.sub(r"<.*?>", "", "".join(html))).split())


def shown(slide):
    return [words(part.html()) for part, _ in slide.items if part.kind != "byline"]
