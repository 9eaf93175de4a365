"""Draw the lessons' frames side by side, one lesson to a core, under a progress bar."""

import multiprocessing
import os
import sys
from concurrent.futures import Future, ProcessPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any

from svm_course.book.frames import Stops, draw_lesson
from svm_course.book.progress import show_progress

MOST_WORKERS = 8  # each holds its own NumPy, SciPy and Matplotlib

shares_done: Any = None  # in a worker: one number for each lesson, seen by all


def start_worker(shares: Any) -> None:
    """Keep the shared numbers, which can be handed to a process only as it starts."""
    global shares_done
    shares_done = shares


def draw(
    slot: int, lesson: Path, stops: Stops, site: Path, most_frames: int
) -> dict[str, str]:
    """In a worker, draw one lesson and keep its share up to date."""
    report = partial(shares_done.__setitem__, slot)
    return draw_lesson(lesson, stops, site, most_frames, report)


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


def draw_all(
    lessons: dict[Path, Stops], site: Path, most_frames: int
) -> dict[Path, dict[str, str]]:
    """Write every frame, and return each lesson's HTML for its sliders' cells."""
    context = multiprocessing.get_context("spawn")  # the one way that all systems have
    shares = context.RawArray("d", len(lessons))
    workers = min(os.cpu_count() or 1, MOST_WORKERS)
    pool = ProcessPoolExecutor(workers, context, start_worker, (shares,))
    try:
        # Later lessons take longer, and should not be left running alone at the end.
        jobs = {
            lesson: pool.submit(draw, slot, lesson, lessons[lesson], site, most_frames)
            for slot, lesson in enumerate(reversed(lessons))
        }
        watch(list(jobs.values()), shares)
    except BaseException:
        print(file=sys.stderr)  # the message should not land on the unfinished bar
        raise
    finally:
        pool.shutdown(cancel_futures=True)
    return {lesson: job.result() for lesson, job in jobs.items()}
