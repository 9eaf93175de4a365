"""`check`, and the answers behind it, one file a lesson.

Reading those spoils the exercises.
"""

from checks.judge import check
