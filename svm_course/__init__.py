"""The commands of `start.py` and `svm-course`. `commands.py` lists them."""
