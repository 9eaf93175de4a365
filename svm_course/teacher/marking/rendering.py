"""Render answers in a second process, so that one which takes too long can be stopped.

A formula of fifty characters can keep the converter busy for hours.
"""

import atexit
import json
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache

from svm_course.teacher.marking import Refused, markup

LONGEST_WAIT = 5  # seconds for one answer
GAVE_UP = (
    "<p><mark>[This took too long to draw, so it is shown as typed, without its "
    "pictures: see the notebook.]</mark></p>"
)


def stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.communicate()


@cache
def worker() -> subprocess.Popen[bytes]:
    """A process that runs `markup.serve`, and is ready."""
    # Run by its path, it does not have to import the judges.
    command = [sys.executable, "-P", markup.__file__]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    atexit.register(stop, process)
    assert process.stdout
    if not process.stdout.readline():
        raise Refused("The program that draws the answers did not start.")
    return process


@cache  # an answer is on two pages
def rendered_in_time(markdown: str) -> str:
    process = worker()
    assert process.stdin and process.stdout
    timer = threading.Timer(LONGEST_WAIT, process.kill)
    timer.start()
    reply = b""
    try:
        with suppress(BrokenPipeError):
            process.stdin.write(json.dumps(markdown).encode() + b"\n")
            process.stdin.flush()
            reply = process.stdout.readline()
    finally:
        timer.cancel()
    if reply.endswith(b"\n"):
        return json.loads(reply)
    worker.cache_clear()
    return markup.as_typed(markdown) + GAVE_UP
