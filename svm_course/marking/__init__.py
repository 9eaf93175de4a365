"""`svm-course mark`. `command.py` tells the story, and docs/homework.md the rules."""

import svm_course.judges  # puts `questions` within reach


class Refused(Exception):
    """Something cannot be used. The message says why, and what to do."""
