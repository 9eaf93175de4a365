"""Draw the lessons' frames side by side, one lesson to a core, under a progress bar."""

import multiprocessing
import os
import sys
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib

from svm_course.teacher.book.cache import Order, folder_for
from svm_course.teacher.book.errors import BookError
from svm_course.teacher.book.frames import FILMS, draw_lesson
from svm_course.teacher.book.progress import show_progress

MOST_WORKERS = 8  # each holds its own NumPy, SciPy and Matplotlib

shares_done: Any = None  # in a worker: one number for each lesson, seen by all


def start_worker(shares: Any) -> None:
    """Keep the shared numbers, which can be handed to a process only as it starts."""
    global shares_done
    shares_done = shares
    matplotlib.use("agg")  # or a lesson's `plt.show()` would open a window, and wait


def draw(slot: int, order: Order, folder: Path) -> None:
    """In a worker, draw one lesson and keep its share up to date."""
    report = partial(shares_done.__setitem__, slot)
    with matplotlib.rc_context():  # no lesson's style may reach the next
        draw_lesson(order, folder, report)


def watch(jobs: list[Future], shares: Any) -> None:
    """Show the progress until all the jobs are done, or raise the first one's error."""
    pending = set(jobs)
    shown = None
    while pending:
        finished, pending = wait(pending, timeout=0.5)
        for job in finished:
            job.result()
        share = sum(shares) / len(shares)
        if share != shown:
            show_progress(share, f"{share:.0%} of the sliders' pictures")
            shown = share


def draw_all(orders: dict[Path, Order]) -> None:
    """Draw each of these lessons into its folder."""
    context = multiprocessing.get_context("spawn")  # the one way that all systems have
    shares = context.RawArray("d", len(orders))
    workers = min(os.cpu_count() or 1, MOST_WORKERS, len(orders))
    pool = ProcessPoolExecutor(workers, context, start_worker, (shares,))
    try:
        # Later lessons take longer, and should not be left running alone at the end.
        last_first = enumerate(reversed(orders))
        jobs = [pool.submit(draw, slot, orders[at], at) for slot, at in last_first]
        watch(jobs, shares)
    except BrokenExecutor:
        raise BookError("Python died while drawing, perhaps short of memory.") from None
    except BaseException:
        print(file=sys.stderr)  # the message should not land on the unfinished bar
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def drawn_folders(orders: list[Order], cache: Path) -> list[Path]:
    """The folder of each order's frames. Only those that the cache lacks are drawn."""
    folders = {folder_for(order, cache): order for order in orders}
    missing = {at: order for at, order in folders.items() if not (at / FILMS).exists()}
    if missing:
        names = ", ".join(order.lesson.stem for order in missing.values())
        print(f"Drawing the sliders of {names}", flush=True)
        draw_all(missing)
    return list(folders)
