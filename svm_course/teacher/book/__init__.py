"""The parts of a site that needs no Python and no network. `commands/build` runs them.

- `pages` takes from each notebook what only a kernel could honour.
- `plan` chooses the values at which each slider is drawn. `frames` draws them, from a
  lesson that `running` has run, and `workers` shares that among the cores. `cache`
  keeps the frames.
- `sources` writes the pages for Sphinx, with `front_page` and `glossary`, and
  `typesetting` runs Sphinx.
- `destination` puts the result in its folder.

In the browser, `files/static/sliders.js` shows the frame that belongs to the sliders'
positions, and `zoom.js` enlarges a figure.
"""
