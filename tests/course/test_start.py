"""The launcher on each system, with venv and pip replaced by a record of them.

test_mending.py runs the real ones.
"""

import contextlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest

from svm_course import launcher
from svm_course.commands import variables
from svm_course.launching import computer, folders
from svm_course.launching.environment import Environment, SetupError
from svm_course.layout import ROOT

elsewhere = pytest.mark.parametrize("system", ["darwin", "win32"])
OFFLINE = b"""\
WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError'
ERROR: No matching distribution found for numpy
"""


class Machine:
    def __init__(self, root):
        self.root, self.trouble = root, None

    def call(self, command):
        self.steps.append("venv")
        environment = Environment(self.root)
        environment.python.parent.mkdir(parents=True, exist_ok=True)
        environment.python.touch()
        pip = environment.site_packages / "pip-1.dist-info"
        pip.mkdir(parents=True, exist_ok=True)
        (pip / "RECORD").write_text("pip-1.dist-info/RECORD,,")
        return 0

    def run(self, command, **_):
        self.steps.append(command[-1])
        if self.trouble == "interrupt":
            raise KeyboardInterrupt
        return subprocess.CompletedProcess(command, bool(self.trouble), stderr=OFFLINE)

    def prepare(self, extra=None, trouble=None):
        self.steps, self.trouble = [], trouble
        Environment(self.root).prepare(extra)
        return self.steps

    def move_to(self, place):
        place.parent.mkdir(parents=True, exist_ok=True)
        self.root = self.root.rename(place)


@pytest.fixture
def machine(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("h")  # short, as a real one is
    machine = Machine(home / "my course")
    machine.root.mkdir()
    for name in ("requirements.txt", "pyproject.toml"):
        shutil.copy(ROOT / name, machine.root)
    monkeypatch.setattr(subprocess, "call", machine.call)
    monkeypatch.setattr(subprocess, "run", machine.run)
    monkeypatch.setattr(Environment, "_python_runs", lambda self: self.python.exists())
    monkeypatch.setattr(Path, "home", lambda: home)
    monkeypatch.setattr(computer, "SYSTEM", "linux")
    monkeypatch.delenv(computer.PLACE_VARIABLE, raising=False)
    return machine


def of_length(length):
    return Path.home() / ("x" * (length - len(str(Path.home())) - 1))


def test_installs_once_and_again_when_the_requirements_change(machine):
    assert machine.prepare() == ["venv", "requirements.txt"]
    assert Environment(machine.root).folder.parent == machine.root
    assert machine.prepare() == []
    assert machine.prepare("test") == [".[test]"]
    (machine.root / "requirements.txt").write_text("numpy")
    assert machine.prepare() == ["requirements.txt"]


def test_an_interrupted_install_is_taken_up_again(machine):
    with pytest.raises(KeyboardInterrupt):
        machine.prepare(trouble="interrupt")
    assert machine.prepare() == ["requirements.txt"]


def test_a_failed_extra_leaves_the_lessons_working_offline(machine):
    machine.prepare()
    with pytest.raises(SetupError, match="Check the network"):
        machine.prepare("test", trouble="offline")
    assert machine.prepare(trouble="offline") == []


def test_an_update_that_cannot_be_fetched_waits_for_the_next_start(machine, capsys):
    machine.prepare()
    (machine.root / "requirements.txt").write_text("numpy")
    assert machine.prepare(trouble="offline") == ["requirements.txt"]
    assert "will try again" in capsys.readouterr().err
    assert machine.prepare() == ["requirements.txt"]


@pytest.mark.parametrize("trouble", ["offline", "interrupt"])
def test_an_environment_outlives_a_rebuilding_that_fails(machine, trouble):
    machine.prepare()
    machine.move_to(Path.home() / "moved")
    mine = Environment(machine.root).site_packages / "mine.py"
    mine.touch()
    with contextlib.suppress(KeyboardInterrupt):
        machine.prepare(trouble=trouble)
    assert machine.steps == ["venv", "requirements.txt"]
    assert mine.exists()
    assert machine.prepare() == ["venv", "requirements.txt"]
    assert not mine.exists()
    assert len(list(machine.root.glob(".venv*"))) == 1


def test_an_environment_outlives_a_rebuilding_that_is_killed(machine):
    machine.prepare()
    folder = Environment(machine.root).folder
    folder.rename(f"{folder}-earlier")
    folder.mkdir()
    assert machine.prepare(trouble="offline") == []


def test_a_folder_is_made_writable_before_it_is_deleted(tmp_path, monkeypatch):
    inner = tmp_path / "book" / "inner"
    inner.mkdir(parents=True)
    (inner / "page").touch(mode=0o444)
    inner.chmod(0o555)
    monkeypatch.setattr(shutil, "rmtree", lambda _: None)  # root could delete it anyway
    folders.remove(tmp_path / "book")
    assert all(path.stat().st_mode & 0o200 for path in tmp_path.rglob("*"))


def test_every_dependency_is_capped():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lists = [project["dependencies"], *project["optional-dependencies"].values()]
    uncapped = {each for names in lists for each in names if "<" not in each}
    assert {each.partition("[")[0] for each in uncapped} == {"svm-course"}  # our extras


def test_packages_for_another_processor_are_not_kept(machine):
    machine.prepare()
    environment = Environment(machine.root)
    (environment.folder / "build.stamp").write_text("another")
    environment.python.unlink()
    assert machine.prepare() == ["venv", "requirements.txt"]


def test_a_place_that_cannot_be_written_to_is_named(machine, monkeypatch):
    file = machine.root / "pyproject.toml"
    monkeypatch.setenv(computer.PLACE_VARIABLE, str(file))
    with pytest.raises(SetupError, match="pyproject.toml.*\nCheck that you may write"):
        machine.prepare()


@elsewhere
def test_one_environment_at_home_serves_a_moved_or_copied_course(
    machine, monkeypatch, system
):
    monkeypatch.setattr(computer, "SYSTEM", system)
    machine.prepare()
    assert Environment(machine.root).folder.parent == Path.home() / ".svm-course"
    assert not list(machine.root.glob(".*"))
    machine.move_to(Path.home() / "Documents" / "cours d'été")
    assert machine.prepare(trouble="offline") == []
    (link,) = Environment(machine.root).site_packages.glob("*.pth")
    monkeypatch.setattr(sys, "path", [])
    exec(link.read_text(encoding="ascii"))
    assert sys.path == [str(machine.root)]


@elsewhere
def test_a_finished_environment_in_the_course_is_still_used(
    machine, monkeypatch, system
):
    machine.prepare()
    monkeypatch.setattr(computer, "SYSTEM", system)
    assert machine.prepare(trouble="offline") == []


def test_a_course_too_deep_to_hold_jupyterlab_installs_on_windows(machine, monkeypatch):
    machine.move_to(of_length(150))
    with pytest.raises(SetupError):
        machine.prepare(trouble="offline")  # leaves half an environment inside
    monkeypatch.setattr(computer, "SYSTEM", "win32")
    assert machine.prepare() == ["venv", "requirements.txt"]
    assert len(str(Environment(machine.root).folder)) + 1 + 155 < 260


def test_a_path_that_windows_cannot_take_is_refused_before_any_download(
    machine, monkeypatch
):
    monkeypatch.setattr(computer, "SYSTEM", "win32")
    monkeypatch.setenv(computer.PLACE_VARIABLE, str(of_length(100)))
    with pytest.raises(SetupError, match="Set the variable") as deep_environment:
        machine.prepare()
    monkeypatch.delenv(computer.PLACE_VARIABLE)
    machine.move_to(of_length(200))
    with pytest.raises(SetupError, match="Move the course") as deep_course:
        machine.prepare()
    assert machine.steps == []
    assert "network" not in f"{deep_environment.value}{deep_course.value}"
    monkeypatch.setattr(computer, "allows_long_paths", lambda: True)
    assert machine.prepare() == ["venv", "requirements.txt"]


def test_the_room_kept_on_windows_is_enough_for_jupyterlab():
    packages = Path(sysconfig.get_path("purelib"))
    files = [path for path in packages.glob("jupyterlab/**/*") if path.suffix != ".pyc"]
    longest = max(len(str(path.relative_to(packages))) for path in files)
    assert len("Lib/site-packages/") + longest <= computer.LONGEST_IN_ENVIRONMENT


@pytest.mark.parametrize("name", ["OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"])
def test_a_users_thread_setting_is_kept(tmp_path, monkeypatch, name):
    monkeypatch.setenv(name, "4")
    assert variables(tmp_path)[name] == "4"
    monkeypatch.delenv(name)
    assert variables(tmp_path)[name] == "1"


def test_a_users_pythonpath_is_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", "mine")
    assert variables(tmp_path)["PYTHONPATH"].split(os.pathsep) == [str(ROOT), "mine"]


@pytest.mark.parametrize("system", ["darwin", "linux", "win32"])
def test_only_windows_is_warned_about_ctrl_c(machine, monkeypatch, capsys, system):
    monkeypatch.setattr(computer, "SYSTEM", system)
    monkeypatch.setattr(launcher, "ROOT", machine.root)
    monkeypatch.setattr(launcher, "run", lambda python, arguments, imports_from: 0)
    machine.prepare()
    assert launcher.main([]) == 0
    assert ("without asking" in capsys.readouterr().out) == (system == "win32")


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
