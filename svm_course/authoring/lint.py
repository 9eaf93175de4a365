"""Run ruff on all code, notebooks included, and mypy on the source."""

import subprocess
import sys

CHECKS = [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"]]


def main() -> int:
    """Run every check, even after one has failed, and return the worst status."""
    statuses = [subprocess.call([sys.executable, "-m", *check]) for check in CHECKS]
    return max(statuses)


if __name__ == "__main__":
    sys.exit(main())
