"""What a learner waits for."""

import asyncio
import contextlib
import io
import itertools
import time

import nbformat
import psutil
from ipywidgets import FloatLogSlider, FloatSlider, interactive_output
from nbclient import NotebookClient

from helpers import solve_dual, two_clouds
from helpers.plots import new_figure, plane
from svm_course.authoring.refresh import execute
from svm_widgets.painting import legend_entries
from tests.benchmarks.timing import timed
from tests.support.lessons import LESSONS, run


def loops():
    X, y = two_clouds()
    lesson = run("04").namespace
    slow, slow_time = timed(lambda: lesson["with_loops"](X, y), repeats=1)
    for name, solver in [
        ("with_bounds", lesson["with_bounds"]),
        ("solve_dual", solve_dual),
    ]:
        fast, fast_time = timed(lambda solver=solver: solver(X, y), repeats=21)
        print(
            f"{name}: {1000 * fast_time:.1f} ms against {slow_time:.2f} s for the "
            f"loops, {slow_time / fast_time:.0f}x; "
            f"D differs by {fast.fun - slow.fun:.0e}"
        )


def slider():
    lesson, (explorer,) = run("05").namespace, run("05").explorers

    def with_a_new_figure(tol, spread):
        figure, (left, right) = new_figure(2)
        plane(left, two_clouds(spread=1.5, seed=34)[0])
        lesson["multiplier_axes"](right)
        explorer.draw(left, right, tol, spread)
        entries = legend_entries(figure)
        figure.legend(
            entries.values(), entries, loc="outside lower center", ncols=len(entries)
        )
        figure.savefig(io.BytesIO(), format="png")

    def step_time(sliders, name, values):
        def step():
            if name == "spread":
                explorer.draw.__globals__["solved"].cache_clear()
            sliders[name].value = next(values)

        with contextlib.redirect_stdout(io.StringIO()):
            return timed(step, repeats=31)[1]

    usual = {"tol": FloatLogSlider(1e-10, min=-18), "spread": FloatSlider(1)}
    with contextlib.redirect_stdout(io.StringIO()):
        interactive_output(with_a_new_figure, usual)
    for name, values in [("tol", [1e-9, 1e-8, 1e-7]), ("spread", [0.8, 0.9, 1.0])]:
        ours, theirs = (
            step_time(s, name, itertools.cycle(values))
            for s in (explorer.sliders, usual)
        )
        print(
            f"{name}: {1000 * ours:.0f} ms a step against {1000 * theirs:.0f} ms for "
            f"interactive_output with a new figure, {theirs / ours:.1f}x"
        )


def run_all():
    for path in LESSONS.values():
        seconds = timed(lambda path=path: execute(path), repeats=1)[1]
        print(f"{path.stem}: {seconds:.1f} s with the kernel's start")


def classroom(students=30):
    """Lesson 05 in many kernels at once, as on a hub, and their memory at the end."""
    path = LESSONS["05"]

    async def student(everyone):
        client = NotebookClient(
            nbformat.read(path, 4), timeout=600, startup_timeout=600
        )
        async with client.async_setup_kernel(cwd=str(path.parent)):
            for index, cell in enumerate(client.nb.cells):
                await client.async_execute_cell(cell, index)
            await everyone.wait()
            await everyone.wait()

    async def measure(everyone):
        await everyone.wait()
        seconds = time.perf_counter() - start
        memory = [kernel.memory_full_info() for kernel in psutil.Process().children()]
        held = max(kernel.rss for kernel in memory) / 1e6
        unshared = max(kernel.uss for kernel in memory) / 1e6
        print(
            f"{len(memory)} kernels started and ran in {seconds:.0f} s. The largest "
            f"holds {held:.0f} MB, {unshared:.0f} MB of it not shared with the others"
        )
        await everyone.wait()

    async def lesson():
        everyone = asyncio.Barrier(students + 1)
        await asyncio.gather(
            measure(everyone), *(student(everyone) for _ in range(students))
        )

    start = time.perf_counter()
    asyncio.run(lesson())
