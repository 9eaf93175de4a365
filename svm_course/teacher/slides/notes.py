"""Give a lesson's prose to the speaker."""

from svm_course.teacher.slides.parts import Cell
from svm_course.teacher.slides.slide import Slide


def prose_of(cell: Cell) -> list[str]:
    """A Markdown cell's words, with the title of each fold before its contents."""
    notes = []
    fold = ""
    for part in cell.parts if cell.is_prose else []:
        if part.fold not in (fold, ""):
            notes.append(f"<h4>{part.fold}</h4>")
        fold = part.fold
        if part.kind != "heading":
            notes.append(part.html())
    return notes


def add_own_prose(slides: list[Slide], lesson: list[Cell]) -> None:
    """Give each slide the words of the cells that it uses, and the cover the first."""
    for slide in slides:
        opening = lesson[:1] if slide.is_cover else []
        for cell in dict.fromkeys(opening + slide.cells):
            slide.notes += prose_of(cell)


def add_all_prose(slides: list[Slide], lesson: list[Cell]) -> None:
    """Put each cell's words under the slides that use it, or else under a neighbour.

    Words that open the lesson, follow a result or end a section go to the slide
    before them. Others lead up to the next.
    """
    latest = slides[0]
    looks_back = True
    waiting: list[str] = []
    for cell in lesson:
        users = [slide for slide in slides if cell in slide.cells]
        if cell.place > 0 and any(part.kind == "heading" for part in cell.parts):
            latest.notes += waiting
            waiting = []
            looks_back = False
        if users:
            users[0].notes += waiting
            waiting = []
            latest = users[-1]
            looks_back = not cell.is_prose
            for slide in users:
                slide.notes += prose_of(cell)
        elif looks_back:
            latest.notes += prose_of(cell)
        else:
            waiting += prose_of(cell)
    latest.notes += waiting
    for slide in slides:
        for cell in dict.fromkeys(slide.cells):
            if cell not in lesson:
                slide.notes += prose_of(cell)
