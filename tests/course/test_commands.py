"""`start.py` and `svm-course` serve one table of commands."""

import sys
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import Mock

import pytest

from svm_course import cli, commands, launcher
from svm_course.commands import COMMANDS, LAB, run
from svm_course.layout import ROOT

IN_COURSE = [f"--{x}.root_dir={ROOT}" for x in ("ServerApp", "FileContentsManager")]
PROGRAMS = [command for command in COMMANDS if not callable(command.program)]
each_program = pytest.mark.parametrize("command", PROGRAMS, ids=lambda c: c.name)
each_caller = pytest.mark.parametrize("caller", [launcher, cli])


@pytest.fixture
def pretend(monkeypatch):
    """Record what would be installed and run, and do neither."""
    record = Mock()
    monkeypatch.setattr(launcher.Environment, "prepare", record.prepare)
    monkeypatch.setattr(launcher, "run", record.run)
    monkeypatch.setattr(cli, "run", record.run)
    monkeypatch.setattr(cli, "find_spec", record.find_spec)
    return record


@each_caller
def test_the_help_lists_every_command(caller, capsys):
    with pytest.raises(SystemExit, match="0"):
        caller.main(["--help"])
    shown = capsys.readouterr().out
    for command in COMMANDS:
        form = f"{command.name} {command.arguments}".strip()
        assert f"\n  {form} " in shown


@each_program
def test_start_installs_the_extra_and_passes_arguments_on(command, pretend):
    launcher.main([command.name, "-x"])
    pretend.prepare.assert_called_once_with(command.extra)
    private = launcher.Environment(ROOT).python
    added = IN_COURSE if command.name == "start" else []
    pretend.run.assert_called_once_with(
        private, [*command.program, "-x", *added], command.imports_from
    )


def test_svm_course_installs_nothing_and_uses_its_own_python(pretend):
    cli.main(["start", "-x"])
    pretend.prepare.assert_not_called()
    pretend.run.assert_called_once_with(
        Path(sys.executable), [*LAB, "-x", *IN_COURSE], ()
    )


@each_program
def test_a_command_names_a_module_that_exists(command):
    flag, module, *_ = command.program
    assert flag == "-m"
    assert find_spec(module)


@each_caller
@pytest.mark.parametrize("options", [[], ["--no-browser"]])
def test_no_command_opens_the_course(caller, options, pretend):
    caller.main(options)
    _, arguments, _ = pretend.run.call_args.args
    assert arguments == [*LAB, *options, *IN_COURSE]


@pytest.mark.parametrize(
    "command",
    [each for each in COMMANDS if each.name not in ("copy", "homework", "mark")],
    ids=lambda c: c.name,
)
def test_an_installed_copy_says_what_needs_a_checkout(command, pretend, monkeypatch):
    monkeypatch.setattr(commands, "IS_CHECKOUT", False)
    with pytest.raises(SystemExit, match=f"python start.py {command.name}"):
        cli.main([command.name])


def test_an_installed_copy_marks_or_names_the_extra(pretend, monkeypatch):
    monkeypatch.setattr(commands, "IS_CHECKOUT", False)
    monkeypatch.setattr(cli, "IS_CHECKOUT", False)
    cli.main(["mark", "class"])
    pretend.run.assert_called_once()
    pretend.find_spec.return_value = None
    with pytest.raises(SystemExit, match=r'pip install "svm-course\[marking\] @'):
        cli.main(["mark", "class"])


def test_a_missing_extra_is_named(pretend):
    pretend.find_spec.return_value = None
    with pytest.raises(SystemExit, match=r'pip install -e "\.\[book\]"'):
        cli.main(["book"])


def test_a_program_runs_in_the_checkout_and_its_status_is_returned(
    tmp_path, monkeypatch, capfd
):
    monkeypatch.setattr("signal.signal", Mock())  # leave pytest's Ctrl+C alone
    monkeypatch.chdir(tmp_path)
    code = "import os, sys; print(os.path.exists('start.py')); sys.exit(3)"
    assert run(Path(sys.executable), ["-c", code]) == 3
    assert capfd.readouterr().out.strip() == "True"
