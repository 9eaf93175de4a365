"""One deck for the class of 90 minutes, from the plan in the teacher's guide."""

from dataclasses import replace

from svm_course.book import guide
from svm_course.book.errors import BookError
from svm_course.book.slides.deck import Deck, Slide
from svm_course.book.slides.markup import MARKDOWN


def slides_between(deck: Deck, first: str, last: str) -> list[Slide]:
    """The slides from the start of one section to the end of another."""
    sections = [slide.section for slide in deck.slides]
    for heading in (first, last):
        if heading not in sections:
            raise BookError(
                f'The plan for 90 minutes in {guide.GUIDE.name} names "{heading}", '
                f"but {deck.name} has no slide under that heading. Mend the plan."
            )
    end = len(sections) - sections[::-1].index(last)
    return deck.slides[sections.index(first) : end]


def class_slides(decks: list[Deck]) -> list[Slide]:
    """The plan's sections in order, each with its minutes in the notes."""
    by_number = {deck.number: deck for deck in decks}
    slides = []
    opened = set()
    minute = 0
    for stage in guide.class_plan():
        clock = f"**Minutes {minute} to {minute + stage.minutes}.** {stage.remarks}"
        minute += stage.minutes
        deck = by_number.get(stage.lesson)
        if deck is None:
            continue  # the book has been built without that lesson
        chosen = [] if deck.name in opened else [deck.cover]
        opened.add(deck.name)
        for first, last in stage.stretches:
            chosen += slides_between(deck, first, last)
        note = MARKDOWN.render(clock)
        slides += [replace(slide, notes=[note, *slide.notes]) for slide in chosen]
    return slides
