"""Draw the lessons' frames side by side, one lesson to a core."""

import multiprocessing
import os
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from pathlib import Path

import matplotlib

from svm_course.teacher.book.cache import Order, folder_for
from svm_course.teacher.book.errors import BookError
from svm_course.teacher.book.frames import FILMS, draw_lesson

MOST_WORKERS = 8  # each holds its own NumPy, SciPy and Matplotlib


def draw(order: Order, folder: Path) -> str:
    """In a worker, draw one lesson. Returns its name."""
    matplotlib.use("agg")  # or a lesson's `plt.show()` would open a window, and wait
    with matplotlib.rc_context():  # no lesson's style may reach the next
        draw_lesson(order, folder)
    return order.lesson.stem


def draw_all(orders: dict[Path, Order]) -> None:
    """Draw each of these lessons into its folder, and say when each is done."""
    print("Drawing the sliders' pictures", flush=True)
    context = multiprocessing.get_context("spawn")  # the one way that all systems have
    workers = min(os.cpu_count() or 1, MOST_WORKERS, len(orders))
    pool = ProcessPoolExecutor(workers, context)
    try:
        # Later lessons take longer, and should not be left running alone at the end.
        jobs = [
            pool.submit(draw, orders[folder], folder) for folder in reversed(orders)
        ]
        for done, job in enumerate(as_completed(jobs), start=1):
            print(f"  {done} of {len(jobs)}: {job.result()}", flush=True)
    except BrokenExecutor:
        raise BookError("Python died while drawing, perhaps short of memory.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def drawn_folders(orders: list[Order], cache: Path) -> list[Path]:
    """The folder of each order's frames. Only those that the cache lacks are drawn."""
    folders = {folder_for(order, cache): order for order in orders}
    missing = {at: order for at, order in folders.items() if not (at / FILMS).exists()}
    if missing:
        draw_all(missing)
    return list(folders)
