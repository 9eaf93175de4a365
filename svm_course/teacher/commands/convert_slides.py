"""Move the slides that notebooks keep in their cells' metadata into Markdown decks."""

import argparse
import sys

from svm_course.commands import users_path
from svm_course.teacher.migrations.slide_scripts import convert
from svm_course.teacher.slides.syntax import DeckError


def main() -> None:
    """Run the command `convert-slides`."""
    parser = argparse.ArgumentParser(prog="convert-slides", description=__doc__)
    parser.add_argument("notebooks", metavar="NOTEBOOK", nargs="+", type=users_path)
    for path in parser.parse_args().notebooks:
        try:
            convert(path)
        except (DeckError, OSError, ValueError) as error:
            sys.exit(f"{path} was not converted. {error}")


if __name__ == "__main__":
    main()
