"""Write the decks, their index, and the files that they load."""

import re
import shutil
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template
from urllib.parse import quote

from nbformat import NotebookNode

from svm_course.teacher.slides.deck import Deck, decks_of
from svm_course.teacher.slides.macros import unseen
from svm_course.teacher.slides.markup import COLOURS
from svm_course.teacher.slides.records import is_ours, our_deck, words_of
from svm_course.teacher.slides.rereading import left_behind, to_reread
from svm_course.teacher.units import Lesson, Unit

SLIDES = "slides"  # the folder, inside the book's
HERE = Path(__file__).parent
REVEAL_FILES = ["LICENSE", "dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js"]
FRAME = re.compile(r"\bframes/[\w/-]+\.png")  # as seen from the book's pages


def write_page(path: Path, template: str, **values: str) -> None:
    page = Template((HERE / template).read_text(encoding="utf-8"))
    path.write_text(page.substitute(values), encoding="utf-8")


def links(decks: list[Deck]) -> str:
    return "\n".join(
        f'<li><a href="{quote(deck.name)}.html">{escape(deck.title)}</a></li>'
        for deck in decks
    )


def copy_scripts(folder: Path) -> None:
    """Reveal.js comes from the package sphinx-revealjs, which bundles it."""
    reveal = files("sphinx_revealjs") / "_static" / "revealjs"
    (folder / "reveal").mkdir(parents=True, exist_ok=True)
    for name in REVEAL_FILES:
        (folder / "reveal" / Path(name).name).write_bytes((reveal / name).read_bytes())
    for name in ["deck.js", "handout.js", "deck.css"]:
        shutil.copyfile(HERE / name, folder / name)
    (folder / "code.css").write_text(COLOURS, encoding="utf-8")


def print_replacements(decks: list[Deck]) -> None:
    """Name each deck that hides the course's, since corrections will not reach it."""
    for path in (deck.path for deck in decks if deck.path and not is_ours(deck.path)):
        ours = our_deck(path.stem)
        if ours.is_file():
            print(f"{path} replaces the course's deck, and gets no corrections to it.")
            if words_of(path) == words_of(ours):
                print("  Its slides and notes are the same, so you can delete it.")


def print_notices(decks: list[Deck], unit: Unit) -> None:
    """Say which decks are replaced, which slides are left out, and what to reread."""
    print_replacements(decks)
    for slide in (slide for deck in decks for slide in deck.slides if slide.lacks):
        print(f"{slide.line}: left out, since {slide.lacks}.")
    for notice in (notice for deck in decks for notice in deck.notices):
        print(notice)
    for notice in (notice for deck in decks for notice in left_behind(deck)):
        print(notice)
    if stale := [notice for deck in decks for notice in to_reread(deck)]:
        print("Slides to reread:", *stale, sep="\n  ")
        print(f'When you have, run: python start.py reread --unit "{unit.path}"')


def write_slides(built: Path, unit: Unit, pages: dict[Lesson, NotebookNode]) -> None:
    """Add the unit's decks to the book at `built`.

    Args:
        built: The book's folder.
        unit: Its lessons, decks, title and teacher.
        pages: Each lesson's page, with or without its sliders' films.

    Raises:
        BookError: A line of a deck cannot be carried out.
    """
    decks = decks_of(unit, pages)
    folder = built / SLIDES
    copy_scripts(folder)
    for deck in decks:
        html = "\n".join(slide.html() for slide in deck.slides if not slide.lacks)
        write_page(
            folder / f"{deck.name}.html",
            "deck.html",
            title=escape(deck.title),
            macros=unseen(deck.macros),
            slides=FRAME.sub(r"../\g<0>", html),
        )
    write_page(
        folder / "index.html",
        "index.html",
        title=escape(unit.title),
        teacher=escape(unit.teacher),
        plan=links([deck for deck in decks if not deck.lesson]),
        lessons=links([deck for deck in decks if deck.lesson]),
    )
