"""A question whose answer is a few numbers or words."""

from dataclasses import dataclass
from typing import Any

from questions.forms import Form, WrongForm


@dataclass(frozen=True)
class Question:
    """A question that is marked by computer.

    Args:
        name: The nbgrader ID of the cell that hands it in, such as "set1_1b".
        points: What a right answer earns. That cell's metadata must agree.
        forms: The form of each part of the answer, by name.
    """

    name: str
    points: int
    forms: dict[str, Form]

    def read(self, answer: dict[str, Any]) -> dict[str, Any]:
        """Each part of the answer as plain numbers or words. Raises `WrongForm`."""
        parts = {}
        for name, form in self.forms.items():
            if answer.get(name, ...) is ...:
                raise WrongForm(f"`{name}` has not been answered yet.")
            try:
                parts[name] = form(answer[name])
            except WrongForm as fault:
                raise WrongForm(f"`{name}` {fault}") from None
        return parts
