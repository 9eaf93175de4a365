"""The course as a site that needs no Python and no network.

`plan` chooses the values at which each slider is drawn, `frames` draws them, and
`workers` shares that among the cores. `pages` turns a notebook into a page, and
`site` hands the pages to Sphinx. In the browser, `files/static/sliders.js`
shows the frame that belongs to the sliders' positions. `slides` makes decks of the
same pages.
"""

from svm_course.book.errors import BookError
from svm_course.book.site import build
