"""Speed, as ratios measured in one run: `python start.py benchmark`."""

import sys

from svm_course.layout import HOMEWORK, NOTEBOOKS

sys.path += [str(NOTEBOOKS), str(HOMEWORK)]  # for `checks` and `questions`
