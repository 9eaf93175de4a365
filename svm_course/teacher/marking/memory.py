"""What one run knew and a later one needs, kept in the marker's own folder."""

import json
from pathlib import Path
from typing import Any

from svm_course.teacher.marking import Refused
from svm_course.whole_files import write_whole

OWN_FOLDER = ".marking"


class Memory:
    """The facts on one topic, by name."""

    def __init__(self, folder: Path, topic: str) -> None:
        self.path = folder / OWN_FOLDER / f"{topic}.json"
        self.facts: dict[str, Any] = {}
        if self.path.exists():
            try:
                self.facts = json.loads(self.path.read_bytes())
            except ValueError:
                raise Refused(f"{self.path} is damaged. Delete it.") from None

    def add(self, facts: dict[str, Any]) -> None:
        if self.facts | facts != self.facts:
            self.facts |= facts
            write_whole(self.path, json.dumps(self.facts, indent=1).encode())
