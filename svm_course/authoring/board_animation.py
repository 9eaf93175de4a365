"""Make the README's picture of the playground, by dragging points in a browser."""

import os
import shutil
from collections.abc import Iterator
from io import BytesIO

import numpy as np
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from svm_course.authoring.board_page import on_screen, open_board, verdict


def photograph(page: Page) -> Image.Image:
    """The board, without its lines of help."""
    verdict(page)
    png = page.screenshot(clip={"x": 4, "y": 4, "width": 728, "height": 620})
    return Image.open(BytesIO(png)).convert("RGB").quantize(96)


def dragged(page: Page, start: list[float], end: list[float]) -> Iterator[Image.Image]:
    """A picture at each step of a drag. A click on empty ground adds the point."""
    page.mouse.move(*on_screen(page, start))
    page.mouse.down()
    for place in np.linspace(start, end, 12).tolist():
        page.mouse.move(*on_screen(page, place))
        yield photograph(page)
    page.mouse.up()


def scenes() -> list[list[Image.Image]]:
    """A triangle invades the discs; a soft margin yields; a kernel bends."""
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as driver:
        page = open_board(driver.chromium.launch(executable_path=program))
        page.add_style_tag(content=".svm-help { display: none }")
        page.get_by_label("add +1").check()
        invasion = [*dragged(page, [3.5, -0.5], [-0.7, -1.9])]
        softening = []
        for power in ["1", "0.5", "0", "-0.5", "-1"]:
            page.locator("[name=C]").fill(power)
            softening.append(photograph(page))

        page.get_by_label("Preset").select_option("moons")
        page.get_by_label("Kernel").select_option("rbf")
        page.locator("[name=C]").fill("1")
        page.locator("[name=gamma]").fill("-0.5")
        return [invasion, softening, [*dragged(page, [4.6, 2.4], [1.5, 2.4])]]
