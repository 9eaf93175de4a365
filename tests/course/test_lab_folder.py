"""`start` opens its notebook, whatever folder the user's Jupyter settings name."""

import os
import subprocess
import sys

import pytest

from svm_course.commands import parse
from svm_course.layout import ROOT
from tests.support.commands import write

# Sets up JupyterLab as its command line says, but does not start it.
SHOWN_FOLDER = """
import sys
from jupyterlab.labapp import LabApp
server = LabApp.initialize_server([*sys.argv[1:], "--ip=127.0.0.1", "--port=0"])
print(server.contents_manager.root_dir)
"""


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("setting", "words", "shown"),
    [
        ("ServerApp.root_dir", "", str(ROOT)),
        ("ServerApp.notebook_dir", "", str(ROOT)),
        ("NotebookApp.notebook_dir", "", str(ROOT)),
        ("FileContentsManager.root_dir", "", str(ROOT)),
        ("ServerApp.root_dir", "{}/a.ipynb", "{}"),
        ("ServerApp.root_dir", "{}", "{}"),
        ("ServerApp.root_dir", "--notebook-dir={}", "{}"),
    ],
)
def test_the_users_settings_do_not_hide_the_notebook(setting, words, shown, tmp_path):
    mine, config = tmp_path / "mine", tmp_path / "config"
    write(mine / "a.ipynb", "{}")
    file = "notebook" if setting.startswith("NotebookApp") else "server"
    write(config / f"jupyter_{file}_config.py", f"c.{setting} = {str(config)!r}")
    command, arguments = parse("", ["start", *(x.format(mine) for x in words.split())])
    names = ("CONFIG", "DATA", "RUNTIME")
    private = {f"JUPYTER_{name}_DIR": str(config) for name in names}
    line = [sys.executable, "-c", SHOWN_FOLDER, *command.program[2:], *arguments]
    printed = subprocess.check_output(line, env=os.environ | private, text=True)
    assert printed.strip() == shown.format(mine)
