"""Read a table as people and spreadsheets really save it.

`load.py` tells the whole story, and calls on the other files in this order:

    options      what the caller asked for
    source       the file, as rows of cells
    separator    which character parts the cells
    layout       where the table starts; `header` tells headings from data
    table        the rows of data, checked for length
    columns      which columns to use; `identifiers` spots those that only name rows
    labels       which rows to keep, and their y
    gaps         the rows dropped for a missing value
    numeric      cells as numbers; `advice` says what to do about text
    categories   text as columns of 0 and 1
    dataset      the result

All of them ask `cells` what one cell holds.
Each step reads the file afresh, a row at a time, so its text is never held whole.
"""

from helpers.csv_file.dataset import Dataset
from helpers.csv_file.load import load_csv
