"""An account of the rows dropped for a missing value."""

from collections import Counter

from helpers.csv_file.table import Table

MOST_CAUSES = 5  # named in one message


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
            parts.append(f"{self.table.headings[column]!r} is {what} in {count}")
        if len(self.causes) > MOST_CAUSES:
            parts.append("and so on")
        text = ", ".join(parts) + "."
        for column, spelling in self.causes:
            if column == self.label and spelling:
                return f"{text} If {spelling!r} is a real label, list it in classes."
        return text

    def report(self, kept: int) -> str:
        """The message for a table of which `kept` rows remain."""
        dropped = self.causes.total()
        noun = "row" if dropped == 1 else "rows"
        summary = f"Dropped {dropped} {noun} with a missing value; kept {kept}."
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
