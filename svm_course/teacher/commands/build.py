"""Build a unit's book, and its slides if asked: check, draw, typeset, put in place."""

import shutil
import tempfile
from pathlib import Path

from nbformat import NotebookNode

from svm_course.layout import NOTEBOOKS
from svm_course.teacher.book.cache import CACHE, Order, current_folder, digest
from svm_course.teacher.book.destination import put_in_place
from svm_course.teacher.book.errors import BookError
from svm_course.teacher.book.frames import FRAMES
from svm_course.teacher.book.pages import page_of, slider_cells, steps_of
from svm_course.teacher.book.plan import MOST_FRAMES
from svm_course.teacher.book.sources import sources
from svm_course.teacher.book.typesetting import typeset
from svm_course.teacher.book.workers import reels_for
from svm_course.teacher.units import Lesson, Unit, UnitError


def pages_of(unit: Unit) -> dict[Lesson, NotebookNode]:
    """Each lesson's page, with no films. An error names every lesson at fault."""
    pages = {}
    faults = []
    for lesson in unit.lessons:
        try:
            pages[lesson] = page_of(lesson, unit, films={})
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
    # Like Sphinx, the decks' packages come only with the extra `book`.
    from svm_course.teacher.slides import (
        decks_of,
        named_stops,
        print_notices,
        write_slides,
    )

    pages = pages_of(unit)
    decks = decks_of(unit, pages)  # a deck's faults need not wait for the frames

    cache = current_folder(cache)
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
    reels = reels_for(orders, cache)
    for lesson, reel in zip(filmed, reels):
        cells = pages[lesson].cells
        places = zip(slider_cells(cells), reel.films, strict=True)
        films = {cells[index].id: film.html for index, film in places}
        pages[lesson] = page_of(lesson, unit, films)

    print("Writing the pages", flush=True)
    files = sources(unit, pages, with_slides)
    html = typeset(files, cache / "pages" / digest(unit.path))
    with tempfile.TemporaryDirectory() as scratch:
        built = shutil.copytree(html, Path(scratch) / "book")
        for reel in reels:
            shutil.copytree(reel.folder / FRAMES, built / FRAMES, dirs_exist_ok=True)
        if with_slides:
            write_slides(built, unit, pages)
        put_in_place(built, site)
    print_notices(decks, unit)
