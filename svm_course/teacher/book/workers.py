"""Draw the lessons' frames side by side, one lesson to a core, under a progress bar."""

import multiprocessing
import os
import sys
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib

from svm_course.teacher.book.cache import Order, Reel, stored_reel
from svm_course.teacher.book.errors import BookError
from svm_course.teacher.book.frames import draw_lesson
from svm_course.teacher.book.progress import show_progress

MOST_WORKERS = 8  # each holds its own NumPy, SciPy and Matplotlib

shares_done: Any = None  # in a worker: one number for each lesson, seen by all


def start_worker(shares: Any) -> None:
    """Keep the shared numbers, which can be handed to a process only as it starts."""
    global shares_done
    shares_done = shares
    matplotlib.use("agg")  # or a lesson's `plt.show()` would open a window, and wait


def draw(slot: int, order: Order, cache: Path) -> Reel:
    """In a worker, draw one lesson and keep its share up to date."""
    report = partial(shares_done.__setitem__, slot)
    with matplotlib.rc_context():  # no lesson's style may reach the next
        return draw_lesson(order, cache, report)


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


def draw_all(orders: list[Order], cache: Path) -> list[Reel]:
    """Draw each of these lessons."""
    context = multiprocessing.get_context("spawn")  # the one way that all systems have
    shares = context.RawArray("d", len(orders))
    workers = min(os.cpu_count() or 1, MOST_WORKERS, len(orders))
    pool = ProcessPoolExecutor(workers, context, start_worker, (shares,))
    try:
        # Later lessons take longer, and should not be left running alone at the end.
        last_first = enumerate(reversed(orders))
        jobs = [pool.submit(draw, slot, order, cache) for slot, order in last_first]
        watch(jobs, shares)
    except BrokenExecutor:
        raise BookError("Python died while drawing, perhaps short of memory.") from None
    except BaseException:
        print(file=sys.stderr)  # the message should not land on the unfinished bar
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    return [job.result() for job in reversed(jobs)]


def reels_for(orders: list[Order], cache: Path) -> list[Reel]:
    """A reel for each order. Only those that the cache lacks are drawn."""
    stored = [stored_reel(order, cache) for order in orders]
    missing = [order for order, reel in zip(orders, stored) if reel is None]
    if missing:
        names = ", ".join(order.lesson.stem for order in missing)
        print(f"Drawing the sliders of {names}", flush=True)
    drawn = iter(draw_all(missing, cache) if missing else [])
    return [reel or next(drawn) for reel in stored]
