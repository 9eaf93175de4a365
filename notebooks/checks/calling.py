"""Run a learner's function, and say where it went wrong if it raises."""

import inspect
import linecache
import textwrap
import traceback
from collections.abc import Callable
from copy import deepcopy
from typing import Any

from checks.forms import Unanswered, unpacked

MOST_LINES = 3


class LearnerError(Exception):
    """The learner's code raised. The message says what, and on which line."""


def call(function: Callable, *arguments: Any) -> Any:
    """The function's result. It gets copies, so that it cannot spoil a case."""
    copies = deepcopy(arguments)
    try:
        return unpacked(function(*copies))  # a generator runs only when unpacked
    except Unanswered:
        raise
    except (Exception, SystemExit) as error:
        message = textwrap.shorten(f"{type(error).__name__}: {error}", width=300)
        lines = [f"your code raised {message}", *own_lines(function, error)]
        raise LearnerError("\n".join(lines)) from error


def own_lines(function: Callable, error: BaseException) -> list[str]:
    """The last lines of the traceback that are in the notebook, not in a library."""
    steps = [
        (frame, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") not in (__name__, unpacked.__module__)
    ]
    if not steps:
        return []
    outermost, _ = steps[0]
    notebook = getattr(inspect.unwrap(function), "__globals__", outermost.f_globals)
    lines = {}  # by place, so that a recursion or a comprehension shows a line once
    for frame, number in steps:
        if frame.f_globals is notebook:
            code = frame.f_code
            source = linecache.getline(code.co_filename, number).strip()
            line = f"    line {number}, in {code.co_name}: {source}"
            lines[code.co_filename, number] = line.removesuffix(": ")
    return list(lines.values())[-MOST_LINES:]
