"""For the whole run: which notebooks are tested, and which tests go together."""

import os
import re
from pathlib import Path

import pytest

from svm_course.layout import NOTEBOOKS, notebooks

# Set before NumPy loads: on small matrices, BLAS threads mostly wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def is_worker(config):
    """Whether this process is one of pytest-xdist's workers."""
    return hasattr(config, "workerinput")


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips", action="store_true", help="fail if a test is skipped"
    )
    parser.addoption(
        "--all", action="store_true", help="also run the tests marked `sweep`"
    )
    parser.addoption(
        "--lesson", metavar="NN", help="run just the tests of one lesson, such as 05"
    )


def pytest_configure(config):
    sanitiser = Path(__file__).parent / "tests" / "nbval.cfg"
    config.option.nbval_sanitize_with = str(sanitiser)

    # By default xdist would scatter a notebook's cells. `--dist loadgroup` cannot go
    # in pyproject.toml, since pytest must also run where xdist is not installed.
    if is_worker(config):
        config.option.loadgroup = True
    elif config.getoption("dist", "no") == "load":
        config.option.dist = "loadgroup"


def pytest_ignore_collect(collection_path):
    """Pass over a learner's own notebooks, stray copies, and the blank homework."""
    if NOTEBOOKS in collection_path.parents and collection_path.suffix == ".ipynb":
        return None if collection_path in notebooks() else True
    return None


def is_about(item, number):
    """Whether a test's file or one of its parameters is named for this lesson."""
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else []
    names = [item.path.stem.removeprefix("test_"), *parameters]
    pattern = rf"{re.escape(number.zfill(2))}([._]\w+)?"
    return any(isinstance(name, str) and re.fullmatch(pattern, name) for name in names)


def is_wanted(item, config):
    if item.get_closest_marker("sweep") and not config.getoption("--all"):
        return False
    number = config.getoption("--lesson")
    return not number or is_about(item, number)


def add_marks(item):
    # A notebook's cells must run in order, and a lesson's tests share one run of it.
    if item.path.suffix == ".ipynb":
        item.add_marker(pytest.mark.quotes_lesson)
        item.add_marker(pytest.mark.xdist_group(item.path.stem))
    elif numbered := re.match(r"test_(\d\d)_", item.path.name):
        item.add_marker(pytest.mark.xdist_group(f"lesson{numbered[1]}"))
    if "site" in getattr(item, "fixturenames", []):  # it builds the book
        item.add_marker(pytest.mark.sweep)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        add_marks(item)
    config.hook.pytest_deselected(items=[i for i in items if not is_wanted(i, config)])
    items[:] = [item for item in items if is_wanted(item, config)]


def pytest_sessionfinish(session):
    if is_worker(session.config) or not session.config.getoption("--no-skips"):
        return
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter.stats.get("skipped"):
        reporter.write_line("\n--no-skips: a skipped test counts as failed", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
