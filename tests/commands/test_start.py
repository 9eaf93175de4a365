"""The launcher, with its slow steps (venv and pip) replaced by a record of them."""

import shutil
import subprocess
import sys

import pytest

from svm_course.commands import variables
from svm_course.environment import Environment, SetupError
from svm_course.layout import ROOT


class Machine:
    def __init__(self, root):
        self.root, self.trouble = root, None

    def call(self, command, cwd):
        step = "venv" if "venv" in command else command[-1]
        self.steps.append(step)
        if step == "venv":
            shutil.rmtree(command[-1], ignore_errors=True)
            Environment(cwd).python.parent.mkdir(parents=True)
            Environment(cwd).python.touch()
        elif self.trouble == "interrupt":
            raise KeyboardInterrupt
        return int(step != "venv" and self.trouble == "offline")

    def prepare(self, extra=None, trouble=None):
        self.steps, self.trouble = [], trouble
        Environment(self.root).prepare(extra)
        return self.steps


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path / "my course")
    machine.root.mkdir()
    for name in ("requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, machine.root)
    monkeypatch.setattr(subprocess, "call", machine.call)
    return machine


def test_installs_once_and_again_when_the_requirements_change(machine):
    assert machine.prepare() == ["venv", "requirements.txt"]
    assert machine.prepare() == []
    assert machine.prepare("test") == [".[test]"]
    (machine.root / "requirements.txt").write_text("numpy")
    assert machine.prepare() == ["requirements.txt"]


def test_an_interrupted_install_starts_afresh(machine):
    with pytest.raises(KeyboardInterrupt):
        machine.prepare(trouble="interrupt")
    assert machine.prepare() == ["venv", "requirements.txt"]


def test_a_failed_extra_leaves_the_lessons_working_offline(machine):
    machine.prepare()
    with pytest.raises(SetupError, match="network"):
        machine.prepare("test", trouble="offline")
    assert machine.prepare(trouble="offline") == []


def test_a_moved_folder_gets_a_new_environment(machine):
    machine.prepare()
    machine.root = machine.root.rename(machine.root.with_name("elsewhere"))
    assert machine.prepare() == ["venv", "requirements.txt"]


def test_a_users_thread_setting_is_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "4")
    assert variables(tmp_path)["OPENBLAS_NUM_THREADS"] == "4"
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    assert variables(tmp_path)["OPENBLAS_NUM_THREADS"] == "1"


def test_an_old_python_gets_a_plain_message():
    code = (
        "import runpy, sys; sys.version_info = (3, 10, 4); runpy.run_path(sys.argv[1])"
    )
    command = [sys.executable, "-c", code, ROOT / "start.py"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith(
        "This course needs Python 3.11 or later, and this is Python 3.10"
    )


def test_runs_from_any_folder_with_no_packages_and_names_an_unknown_command(tmp_path):
    command = [sys.executable, "-S", ROOT / "start.py", "tset"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2
    assert "no command 'tset'" in done.stderr
