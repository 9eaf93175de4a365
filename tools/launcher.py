"""The commands of `start.py`. Standard library only: nothing is installed yet."""

import os
import signal
import subprocess
import sys
from pathlib import Path

from tools.environment import Environment, SetupError

ROOT = Path(__file__).resolve().parent.parent
USAGE = """\
python start.py [OPTIONS]             open the course; options go to JupyterLab
python start.py slides [OPTIONS]      the same, with the slide show installed
python start.py book                  build the lessons as an offline site, in build/book
python start.py test [OPTIONS]        run every test; options go to pytest
python start.py lint                  run ruff and mypy
python start.py refresh [LESSON ...]  re-execute lessons (05, say) into their committed form
python start.py benchmark [NAME ...]  measure speed
python start.py animation             remake the README's animation"""

LAB = ["-m", "jupyterlab", "--LabApp.default_url=/lab/tree/notebooks/00_start_here.ipynb"]
if hasattr(os, "geteuid") and os.geteuid() == 0:  # in a container there may be no other user
    LAB.append("--allow-root")

# For each command: the extra of pyproject.toml that it needs, and what Python is to run.
COMMANDS: dict[str, tuple[str | None, list[str]]] = {
    "slides": ("slides", LAB),
    "book": ("book", ["-m", "tools.book"]),
    "test": ("test", ["-m", "pytest"]),
    "lint": ("test", ["-m", "tools.lint"]),
    "refresh": (None, ["-m", "tools.refresh"]),
    "benchmark": ("test", ["-m", "tests.benchmarks"]),
    "animation": (None, ["-m", "tools.animation"]),
}


def main(arguments: list[str]) -> int:
    """Carry out one command line, and return its exit status."""
    first = arguments[0] if arguments else ""
    if first in ("help", "-h", "--help"):
        print(USAGE)
        return 0
    if first in COMMANDS:
        extra, program = COMMANDS[first]
        arguments = arguments[1:]
    elif not first or first.startswith("-"):
        extra, program = None, LAB
    else:
        print(f"There is no command {first!r}. These exist:\n{USAGE}", file=sys.stderr)
        return 2

    environment = Environment(ROOT)
    try:
        environment.prepare(extra)
    except SetupError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nInterrupted. Run the same command again to finish installing.", file=sys.stderr)
        return 130

    command = [str(environment.python), *program, *arguments]
    with subprocess.Popen(command, cwd=ROOT, env=environment.variables()) as child:
        # Ctrl+C reaches the child too, and JupyterLab asks before it closes: let it answer.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        return child.wait()
