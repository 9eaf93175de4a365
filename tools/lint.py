"""Run ruff on all code, notebooks included, and mypy on the source."""

import subprocess
import sys

CHECKS = [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"]]

if __name__ == "__main__":
    sys.exit(max(subprocess.call([sys.executable, "-m", *check]) for check in CHECKS))
