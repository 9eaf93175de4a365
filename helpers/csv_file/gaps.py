"""An account of the rows dropped for a missing value."""

from collections import Counter

from helpers.csv_file.table import Table

MOST_CAUSES = 5  # named in one message


def rows(count: int) -> str:
    """A number of rows, in words."""
    return "1 row" if count == 1 else f"{count} rows"


class Gaps:
    """How many rows were dropped, by the first column and spelling at fault."""

    def __init__(self, table: Table, label: int) -> None:
        self.table = table
        self.label = label
        self.causes: Counter[tuple[int, str]] = Counter()

    def add(self, column: int, spelling: str) -> None:
        """Count one more row."""
        self.causes[column, spelling] += 1

    def describe(self) -> str:
        """The commonest causes, and how to keep a label that only looks missing."""
        parts = []
        for (column, spelling), count in self.causes.most_common(MOST_CAUSES):
            what = repr(spelling) if spelling else "empty"
            heading = self.table.headings[column]
            parts.append(f"{heading!r} is {what} in {rows(count)}")
        if len(self.causes) > MOST_CAUSES:
            parts.append("and so on")
        text = ", ".join(parts) + "."
        for column, spelling in self.causes:
            if column == self.label and spelling:
                return f"{text} If {spelling!r} is a real label, list it in classes."
        return text

    def report(self, kept: int) -> str:
        """The message for a table of which `kept` rows remain."""
        dropped = rows(self.causes.total())
        summary = f"Dropped {dropped} with a missing value; kept {kept}."
        return f"{summary} Cause: {self.describe()}"

    def nothing_left(self) -> ValueError:
        """The error for a table of which no row remains."""
        name = self.table.source.path.name
        if not self.causes:
            return ValueError(f"{name} has no row of data below its header. Add some.")
        return ValueError(
            f"{name} has no row with a value in each column used: {self.describe()} "
            "Fill the gaps, or name only fuller columns in features."
        )
