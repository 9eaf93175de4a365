"""How well the playground keeps up with a pointer that drags one of 100 points."""

import itertools

import numpy as np

from helpers import two_moons
from svm_course.authoring.board_page import open_board
from tests.support.lab import chromium

# The point goes round a circle through both classes, and moves in every frame.
DRAG = """async frames => {
    const nextFrame = () => new Promise(requestAnimationFrame);
    const start = await nextFrame();
    let finished = 0;
    for (let k = 0; k < frames; k++) {
        board.move(0, [2 * Math.cos(k / 20), 2 * Math.sin(k / 20)]);
        await nextFrame();
        finished += board.answer.state !== "solving";
    }
    const seconds = (performance.now() - start) / 1000;
    return [frames / seconds, finished / frames];
}"""


def playground():
    X, y = two_moons(50, spread=0.2)
    kernels = [("linear", 1), ("poly", 0.1), ("rbf", 0.3), ("rbf", 10)]
    with chromium() as browser:
        for (kernel, gamma), C in itertools.product(kernels, [0.01, 1, 1000, None]):
            options = {"kernel": kernel, "gamma": gamma, "C": C}
            page = open_board(
                browser, points=np.column_stack([2.4 * X, y]).tolist(), **options
            )
            rate, finished = page.evaluate(DRAG, 120)
            page.close()
            print(
                f"{options}: {rate:.0f} frames a second, {rate / 60:.2f} of the "
                f"display's 60; {finished:.0%} of them show a finished answer"
            )
