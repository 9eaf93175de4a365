"""The playground alone on a page, as the book has it, with its board within reach."""

import json

from helpers.playground.presets import PRESETS
from helpers.playground.scripts import STYLE_SHEET, script_for

SETTLED = "!board.work && !board.frame"


def open_board(browser, preset="clouds", points=None, context=None, **options):
    """A page whose variable `board` is a playground. `C=None` is a hard margin."""
    points = PRESETS[preset] if points is None else points
    state = {"points": points, "kernel": "linear", "C": None, "gamma": 0.1} | options
    page = browser.new_page(**context or {})
    page.set_content(
        f"<meta name='viewport' content='width=device-width'>"
        f"<style>{STYLE_SHEET}</style><div id='root'></div>"
        f"<script>{script_for('book')}"
        f"const board = new Board(root, {json.dumps(state)}, () => {{}})</script>"
    )
    page.wait_for_function(SETTLED)
    return page


def on_screen(page, point):
    """Where on the page a point of the plane is."""
    across, down = page.evaluate("point => board.picture.toPixels(point)", point)
    box = page.locator("canvas").bounding_box()
    zoom = box["width"] / page.evaluate("WIDTH")
    return box["x"] + zoom * across, box["y"] + zoom * down


def drag(page, start, end):
    page.mouse.move(*on_screen(page, start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, end), steps=3)
    page.mouse.up()


def verdict(page):
    page.wait_for_function(SETTLED)
    return page.locator(".svm-verdict").inner_text()
