"""The lessons as reveal.js decks, which go into the book's folder `slides`.

`parts` takes a cell apart, into formulas, figures, code and prose. `script` says
which of them go on which slide, and `deck` follows the scripts through a lesson.
`class_plan` strings sections together for one class, and `writing` makes the pages.
In the browser, `deck.js` listens to the keys.
"""

from svm_course.book.slides.writing import SLIDES, named_stops, write_slides
