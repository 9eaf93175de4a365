"""Markdown decks as reveal.js pages, in `slides` within the teacher's folder.

`syntax` splits a deck's file into lines, and `parts` a lesson into named things to
show. `deck` makes slides of the two, with `usual` for those that nobody has written,
`demonstration` for the sliders, `macros` for TeX and `notes` for the speaker.
`rereading` tells which typed words may be stale, from what `records` keeps, and
`writing` makes the pages.
In the browser, `deck.js` listens to the keys and `handout.js` prints.
"""

from svm_course.teacher.slides.deck import decks_of
from svm_course.teacher.slides.demonstration import named_stops
from svm_course.teacher.slides.writing import SLIDES, print_notices, write_slides
