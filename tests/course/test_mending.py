"""A real environment is broken in each way, and built again by the real venv and pip.

Its packages are two toys, and a folder of wheels stands for the network.
"""

import os
import shutil
import subprocess
import zipfile

import pytest

from svm_course.launching import computer
from svm_course.launching.environment import Environment, SetupError

pytestmark = [pytest.mark.xdist_group("mending"), pytest.mark.sweep]

TOYS = {"toy": "Requires-Dist: part\n", "part": ""}


def write_wheel(folder, name, requires):
    info = f"{name}-1.0.dist-info"
    files = {
        f"{name}/__init__.py": "from .inner.code import main",
        f"{name}/inner/code.py": "def main(): print('working')",
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n"
        + requires,
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
        f"{info}/entry_points.txt": f"[console_scripts]\n{name} = {name}:main\n",
    }
    record = f"{info}/RECORD"
    files[record] = "".join(f"{path},,\n" for path in [*files, record])
    with zipfile.ZipFile(folder / f"{name}-1.0-py3-none-any.whl", "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    wheels = tmp_path_factory.mktemp("wheels")
    for name, requires in TOYS.items():
        write_wheel(wheels, name, requires)
    # Newer releases that would need a compiler. pip would fail to unpack them.
    for name in ("part-2.0", "unbuilt-1.0"):
        (wheels / f"{name}.tar.gz").touch()
    root = tmp_path_factory.mktemp("my course")
    (root / "requirements.txt").write_text("toy")
    (root / "pyproject.toml").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(computer, "SYSTEM", "linux")
        patch.delenv(computer.PLACE_VARIABLE, raising=False)
        patch.delenv("PYTHONPATH", raising=False)
        patch.setenv("PIP_CONFIG_FILE", os.devnull)
        patch.setenv("PIP_NO_INDEX", "1")
        patch.setenv("PIP_FIND_LINKS", wheels.as_uri())
        yield Environment(root)


@pytest.fixture
def environment(installed):
    installed.prepare()
    return installed


def prepare_offline(environment):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PIP_FIND_LINKS")
        environment.prepare()


def works(environment, code="import toy, part"):
    command = [environment.python, "-c", code]
    return subprocess.run(command, capture_output=True).returncode == 0


def delete(folder, *patterns):
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def test_a_healthy_start_runs_no_installer(environment, monkeypatch):
    monkeypatch.delattr(subprocess, "call")
    environment.prepare()
    assert works(environment)


@pytest.mark.parametrize(
    "lost",
    [
        ["part*"],
        ["part/inner/code.py"],
        ["part/inner", "part-*/RECORD", "part-*/METADATA"],  # as if interrupted
        ["part", "pip/_internal/cli"],
    ],
    ids=" ".join,
)
def test_lost_files_come_back(environment, lost, capsys):
    delete(environment.site_packages, *lost)
    assert not works(environment)
    environment.prepare()
    assert works(environment)
    capsys.readouterr()
    environment.prepare()
    assert capsys.readouterr().out == ""


def test_a_mend_without_a_network_takes_nothing_away(environment, capsys):
    delete(environment.site_packages, "part-*/WHEEL")
    prepare_offline(environment)
    assert "will try again" in capsys.readouterr().err
    assert works(environment)


def test_a_package_with_no_wheel_is_named_and_the_network_is_not_blamed(
    installed, tmp_path
):
    (tmp_path / "requirements.txt").write_text("unbuilt")
    (tmp_path / "pyproject.toml").touch()
    with pytest.raises(SetupError, match=r"`unbuilt` is not ready-built .*\d\d-bit"):
        Environment(tmp_path).prepare()


def test_a_lost_link_to_the_course_comes_back_offline(environment):
    (environment.root / "in_the_course.py").touch()
    delete(environment.site_packages, "svm*.pth")
    assert not works(environment, "import in_the_course")
    prepare_offline(environment)
    assert works(environment, "import in_the_course")


def test_a_python_that_has_gone_is_replaced_offline(environment, capsys):
    for program in list(environment.python.parent.glob("python*")):
        program.unlink()
        program.symlink_to(environment.root / "uninstalled")
    prepare_offline(environment)
    assert capsys.readouterr().err == ""
    assert works(environment)


def test_a_moved_course_starts_offline_and_is_mended_online(environment, tmp_path):
    moved = Environment(environment.root.rename(tmp_path / "moved"))
    try:
        prepare_offline(moved)
        assert works(moved)
        moved.prepare()
        assert subprocess.check_output(moved.python.with_name("toy")) == b"working\n"
    finally:
        moved.root.rename(environment.root)
