"""The proofs and rubrics that mark the homework. No student is given this package.

It imports `questions`, which lies beside the problem sets and makes their data.
"""

from svm_course.judges.points import mark
