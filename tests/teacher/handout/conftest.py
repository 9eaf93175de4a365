"""A teacher's folder that has been worked in, and the handout that it writes."""

import shutil

import pytest

from svm_course.layout import ROOT
from tests.support.commands import PRIVATE, STRAYS, call, handout_in, write


@pytest.fixture
def source(tmp_path):
    ignore = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    folder = shutil.copytree(ROOT, tmp_path / "source", ignore=ignore)
    for name in STRAYS:
        write(folder / name, PRIVATE)
    return folder


@pytest.fixture
def handout(source, tmp_path):
    """The class's folder. The teacher's is then gone."""
    call(*handout_in(source, "class"), cwd=tmp_path)
    shutil.rmtree(source)
    return tmp_path / "class"
