"""What the check knows about an exercise."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from checks.forms import numbers


@dataclass
class Exercise:
    """A right answer, and some wrong ones, each under the advice that it earns.

    Args:
        right: A number, a list of numbers, or a function. A function's parameters
            have the names that the lesson gives them, since messages show them.
        mistakes: Wrong answers of the same kind. The check sees only results, so
            where two causes could give one result, say what the result equals.
        cases: If the answer is a function, the arguments to try it on, with the
            easiest to read first. Any values beyond those that `right` takes are
            passed to `read`.
        read: Turns a function's result into numbers, or a dictionary of named
            numbers. It raises `WrongForm` to say what it wanted instead.
        tolerance: The relative error allowed in a number that was computed.
        errors: Advice for a function that raises, each with a regular expression
            that finds the error which earns it.
    """

    right: Any
    mistakes: dict[str, Any]
    cases: Sequence[tuple] = ()
    read: Callable[..., Any] = numbers
    tolerance: float = 1e-5
    errors: dict[str, str] = field(default_factory=dict)
