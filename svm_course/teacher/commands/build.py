"""What `book` and `slides` share: check, draw, typeset, and put in place."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from nbformat import NotebookNode

from svm_course.layout import NOTEBOOKS
from svm_course.teacher.book.cache import CACHE, Order, current_folder, digest
from svm_course.teacher.book.destination import put_in_place, site_of
from svm_course.teacher.book.errors import BookError
from svm_course.teacher.book.frames import FRAMES, films_in
from svm_course.teacher.book.pages import add_films, page_of, slider_cells, steps_of
from svm_course.teacher.book.plan import MOST_FRAMES
from svm_course.teacher.book.sources import sources
from svm_course.teacher.book.typesetting import typeset
from svm_course.teacher.book.workers import drawn_folders
from svm_course.teacher.migrations.books import add_manifest, drop_bar_notes
from svm_course.teacher.migrations.slide_scripts import require_converted
from svm_course.teacher.slides import decks_of, named_stops, print_notices, write_slides
from svm_course.teacher.units import (
    Lesson,
    Unit,
    UnitError,
    add_unit_option,
    unit_or_exit,
)


def pages_of(unit: Unit) -> dict[Lesson, NotebookNode]:
    """Each lesson's page, with no films. An error names every lesson at fault."""
    pages = {}
    faults = []
    for lesson in unit.lessons:
        try:
            pages[lesson] = page_of(lesson, unit)
            drop_bar_notes(pages[lesson])
            require_converted(lesson.path, pages[lesson])
        except (BookError, UnitError) as error:
            faults.append(str(error))
    if faults:
        raise BookError("\n".join(dict.fromkeys(faults)))
    return pages


def build(
    site: Path,
    unit: Unit,
    most_frames: int = MOST_FRAMES,
    cache: Path = CACHE,
    with_slides: bool = False,
) -> None:
    """Write the book. If that fails, an earlier book is left as it was.

    Args:
        site: The folder to write to.
        unit: The lessons, their title and their teacher.
        most_frames: How many frames a figure may have. Its sliders' starts, ends and
            named values are drawn in any case.
        cache: The folder in which work is kept for later builds, of any unit.
        with_slides: Whether to add the decks, which hold the speaker's notes.

    Raises:
        BookError: A lesson fails to run, or cannot be made into a page or a deck.
    """
    pages = pages_of(unit)
    decks = decks_of(unit, pages)  # a deck's faults need not wait for the frames

    cache = current_folder(cache.resolve())
    filmed = [lesson for lesson in pages if slider_cells(pages[lesson].cells)]
    orders = [
        Order(
            lesson=lesson.path,
            steps=steps_of(lesson.path),
            stops=named_stops(unit, lesson),
            most_frames=most_frames,
            files=[] if lesson.path.parent == NOTEBOOKS else [*unit.files.values()],
        )
        for lesson in filmed
    ]
    folders = drawn_folders(orders, cache)
    for lesson, folder in zip(filmed, folders):
        add_films(pages[lesson], films_in(folder))

    print("Writing the pages", flush=True)
    files = sources(unit, pages, with_slides)
    html = typeset(files, cache / "pages" / digest(unit.path))
    with tempfile.TemporaryDirectory() as scratch:
        built = shutil.copytree(html, Path(scratch) / "book")
        for folder in folders:
            shutil.copytree(folder / FRAMES, built / FRAMES, dirs_exist_ok=True)
        if with_slides:
            write_slides(built, unit, pages)
        add_manifest(site)
        put_in_place(built, site)
    print_notices(decks, unit)


def build_or_exit(command: str, description: str | None, with_slides: bool) -> Path:
    """Build the unit that the command line names, and return the book's folder."""
    parser = argparse.ArgumentParser(prog=command, description=description)
    add_unit_option(parser)
    unit = unit_or_exit(parser.parse_args().unit)
    try:
        site = site_of(unit, with_slides)
        build(site, unit, with_slides=with_slides)
    except (BookError, UnitError, OSError) as error:
        sys.exit(f"The book was not built. {error}")
    return site
