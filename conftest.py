"""For the whole run: which notebooks are tested, and which tests go together."""

import os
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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark a notebook's cells: they quote it, and must run in order on one worker."""
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.quotes_lesson)
            item.add_marker(pytest.mark.xdist_group(item.path.stem))


def pytest_sessionfinish(session):
    if is_worker(session.config) or not session.config.getoption("--no-skips"):
        return
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter.stats.get("skipped"):
        reporter.write_line("\n--no-skips: a skipped test counts as failed", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
