"""What a judge returns."""

from typing import NamedTuple


class Verdict(NamedTuple):
    """What an answer has earned, and why."""

    share: float  # of the question's points, from 0 to 1
    remark: str  # for the student: what was proved, or which condition failed
