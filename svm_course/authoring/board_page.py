"""The playground alone on a page, as the book has it, for a program to play with."""

import json
from typing import Any

from playwright.sync_api import Browser, Page

from helpers.playground.presets import PRESETS
from svm_widgets.playground.scripts import STYLE_SHEET, script_for

SETTLED = "!board.work && !board.frame"


def open_board(
    browser: Browser,
    preset: str = "clouds",
    points: list | None = None,
    context: dict[str, Any] | None = None,
    **options: Any,
) -> Page:
    """A page whose variable `board` is a playground. `C=None` is a hard margin."""
    points = PRESETS[preset] if points is None else points
    state = {"points": points, "kernel": "linear", "C": None, "gamma": 0.1} | options
    page = browser.new_page(**context or {})
    page.set_content(
        "<meta name='viewport' content='width=device-width'>"
        f"<style>body {{ font-family: sans-serif }} {STYLE_SHEET}</style>"
        f"<div id='root'></div><script>{script_for('book', PRESETS)}"
        f"const board = new Board(root, {json.dumps(state)}, () => {{}})</script>"
    )
    page.wait_for_function(SETTLED)
    return page


def on_screen(page: Page, point: list[float]) -> tuple[float, float]:
    """Where on the page a point of the plane is."""
    across, down = page.evaluate("point => board.picture.toPixels(point)", point)
    box = page.locator("canvas").bounding_box()
    assert box is not None
    zoom = box["width"] / page.evaluate("WIDTH")
    return box["x"] + zoom * across, box["y"] + zoom * down


def verdict(page: Page) -> str:
    """What the board says, once it has finished solving."""
    page.wait_for_function(SETTLED)
    return page.locator(".svm-verdict").inner_text()
