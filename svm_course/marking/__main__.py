import locale
import sys
from contextlib import suppress

from svm_course.marking.command import main

with suppress(locale.Error):
    locale.setlocale(locale.LC_NUMERIC, "")  # it decides a new CSV file's separator
sys.exit(main(sys.argv[1:]))
