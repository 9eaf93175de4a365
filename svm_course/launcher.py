"""`python start.py`: run a command in the course's private environment.

Standard library only, since nothing is installed yet.
"""

import sys

from svm_course.commands import parse, run
from svm_course.launching.computer import how_to_stop
from svm_course.launching.environment import Environment, SetupError
from svm_course.layout import ROOT

IF_NO_PAGE = """\
If the browser shows an error or does not open, paste into it the address below
that begins with http://localhost."""


def main(words: list[str]) -> int:
    """Install what one command line needs, carry it out, and return its exit status."""
    command, arguments = parse("python start.py", words)
    if callable(command.program):
        return command.program(arguments)

    environment = Environment(ROOT)
    try:
        environment.prepare(command.extra)
    except SetupError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        advice = "Run the same command again to finish installing."
        print(f"\nInterrupted. {advice}", file=sys.stderr)
        return 130
    if command.name == "start":
        print(how_to_stop(), IF_NO_PAGE, sep="\n", flush=True)
    return run(environment.python, [*command.program, *arguments], command.imports_from)
