"""Lesson 00: its slider under other settings, and its check of the set-up."""

import subprocess
import sys

import pytest

from svm_course.layout import NOTEBOOKS
from tests.support.editing import Session, cells_tagged, frame


@pytest.mark.parametrize(
    ("settings", "position", "expected"),
    [
        # With no spread, the street runs from (-2, -2) to the nearest triangle.
        ({"spread": 0}, 3, "The margin is 2.828. The extra point has no effect."),
        ({"spread": 0}, 0, "The margin is 1.414. The extra point is a support vector."),
        ({"spread": 1.2, "n_per_class": 100}, -0.5, "no line separates the classes"),
    ],
)
def test_the_caption_follows_the_settings(settings, position, expected):
    outputs = Session("00", **settings).run_all().values()
    (explorer,) = [output.explorer for output in outputs if output.explorer]
    assert expected in frame(explorer, position=position).words


def setup_check(folder, before=""):
    (cell,) = cells_tagged("00", "setup-check")
    command = [sys.executable, "-c", before + cell.source]
    return subprocess.run(
        command, cwd=folder, capture_output=True, text=True, check=True
    ).stdout


def test_setup_check_gives_its_verdict_only_when_it_is_run():
    (cell,) = cells_tagged("00", "setup-check")
    (stored,) = cell.outputs
    assert stored.text.startswith("Nothing has been checked yet.")
    assert setup_check(NOTEBOOKS) == "Everything is in place.\n"


def test_setup_check_notices_a_learners_own_helpers(tmp_path):
    (tmp_path / "helpers.py").write_text("")
    report = setup_check(tmp_path)
    assert "helpers.py hides" in report and "rename it" in report
    assert "`checks` is missing" in report


def with_version(package, version):
    return (
        "from importlib import metadata\n"
        "real = metadata.version\n"
        f"metadata.version = lambda p: {version!r} if p == {package!r} else real(p)\n"
    )


def test_setup_check_notices_an_old_package():
    report = setup_check(NOTEBOOKS, with_version("scipy", "1.16.1"))
    assert report.startswith("scipy is older than 1.16.2.")
    report = setup_check(NOTEBOOKS, with_version("scipy", "1.16.2"))
    assert report == "Everything is in place.\n"


def test_setup_check_accepts_ipywidgets_7_on_colab_but_not_in_jupyterlab():
    old = with_version("ipywidgets", "7.7.1")
    colab = "import sys; sys.modules['google.colab'] = sys\n"
    assert setup_check(NOTEBOOKS, colab + old) == "Everything is in place.\n"
    assert "pip install --upgrade ipywidgets" in setup_check(NOTEBOOKS, old)
