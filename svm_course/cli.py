"""`svm-course`: run a command in the environment that the course is installed in."""

import sys
from importlib.util import find_spec
from pathlib import Path

from svm_course.commands import parse, run
from svm_course.layout import IS_CHECKOUT, ROOT

# For each extra, modules whose absence shows that it is not installed.
SIGNS_OF_EXTRA = {
    "book": ["myst_nb", "furo", "sphinx_revealjs"],
    "handout": ["markdown_it"],
    "marking": ["filelock", "markdown_it", "math_core"],
    "test": ["xdist", "ruff", "mypy", "sklearn"],
}


def is_installed(extra: str) -> bool:
    """Whether this environment has the packages of an extra of pyproject.toml."""
    return all(find_spec(module) for module in SIGNS_OF_EXTRA[extra])


def how_to_install(extra: str) -> str:
    if IS_CHECKOUT:
        return f'In {ROOT}, run: pip install -e ".[{extra}]"'
    return (
        f"Install the course again with its extra `{extra}`: "
        f'pip install "svm-course[{extra}] @ URL", where URL is the git or file '
        "address from which you installed it."
    )


def main(words: list[str] | None = None) -> int:
    """Carry out one command line, and return its exit status."""
    command, arguments = parse("svm-course", sys.argv[1:] if words is None else words)
    if callable(command.program):
        return command.program(arguments)
    if command.extra and not is_installed(command.extra):
        advice = how_to_install(command.extra)
        sys.exit(f"`{command.name}` needs more packages. {advice}")
    return run(
        Path(sys.executable), [*command.program, *arguments], command.imports_from
    )
