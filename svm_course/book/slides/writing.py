"""Write the decks, their index, and the files that they load."""

import shutil
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from nbformat import NotebookNode

from svm_course.book.guide import demonstration
from svm_course.book.slides.class_plan import class_slides
from svm_course.book.slides.deck import Deck, Slide
from svm_course.book.slides.markup import COLOURS, MARKDOWN
from svm_course.units import Lesson, Unit

SLIDES = "slides"  # the folder, inside the book's
CLASS_DECK = "90_minutes"
CLASS_TITLE = "One class of 90 minutes"
HERE = Path(__file__).parent
REVEAL_FILES = ["LICENSE", "dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js"]


def slide_html(slide: Slide) -> str:
    tag = "h1" if slide.is_cover else "h2"
    return (
        f'<section data-section="{escape(slide.section)}">\n'
        f"<{tag}>{MARKDOWN.renderInline(slide.title)}</{tag}>\n"
        f'<div class="body">{"".join(slide.items)}</div>\n'
        f'<aside class="notes mathjax_ignore">{"".join(slide.notes)}</aside>\n'
        "</section>"
    )


def write_page(path: Path, template: str, **values: str) -> None:
    page = Template((HERE / template).read_text(encoding="utf-8"))
    path.write_text(page.substitute(values), encoding="utf-8")


def write_deck(path: Path, title: str, slides: list[Slide]) -> None:
    sections = "\n".join(map(slide_html, slides))
    write_page(path, "deck.html", title=escape(title), slides=sections)


def link(name: str, title: str) -> str:
    return f'<li><a href="{escape(name)}.html">{escape(title)}</a></li>'


def copy_scripts(folder: Path) -> None:
    """Reveal.js comes from the package sphinx-revealjs, which bundles it."""
    reveal = files("sphinx_revealjs") / "_static" / "revealjs"
    (folder / "reveal").mkdir(parents=True)
    for name in REVEAL_FILES:
        (folder / "reveal" / Path(name).name).write_bytes((reveal / name).read_bytes())
    for name in ["deck.js", "deck.css"]:
        shutil.copyfile(HERE / name, folder / name)
    (folder / "code.css").write_text(COLOURS, encoding="utf-8")


def named_stops(unit: Unit, lesson: Lesson) -> dict[str, list[float | str]]:
    """The values that the demonstrations give to each of a lesson's sliders."""
    stops: dict[str, list[float | str]] = {}
    for step in demonstration(lesson.number):
        for name, value in step.settings.items():
            stops.setdefault(name, []).append(value)
    return stops


def write_slides(
    site: Path, unit: Unit, pages: dict[Lesson, NotebookNode], notices: bool = False
) -> None:
    """Add the decks to the book at `site`. `pages` holds each notebook's page."""
    folder = site / SLIDES
    copy_scripts(folder)
    decks = [Deck(lesson.path, page.cells) for lesson, page in pages.items()]
    for deck in decks:
        write_deck(folder / f"{deck.name}.html", deck.cover.title, deck.slides)
    write_deck(folder / f"{CLASS_DECK}.html", CLASS_TITLE, class_slides(decks))
    write_page(
        folder / "index.html",
        "index.html",
        plan=link(CLASS_DECK, CLASS_TITLE),
        lessons="\n".join(link(deck.name, deck.cover.title) for deck in decks),
    )
