"""The `svm-course` command. An installed copy carries the lessons in `lessons/`."""
