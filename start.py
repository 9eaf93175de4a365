"""Open the course in JupyterLab. `python start.py help` lists the other commands."""

import sys

# This file keeps to Python 2's syntax, so that every Python reaches the message.
if tuple(sys.version_info) < (3, 11):
    sys.exit(
        "This course needs Python 3.11 or later, and this is Python %d.%d.\n"
        "Install a newer one from https://www.python.org/downloads/ "
        "and run start.py with it." % sys.version_info[:2]
    )

from svm_course.launcher import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
