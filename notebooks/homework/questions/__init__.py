"""The homework's data, and the forms that its answers take. Nothing here marks them."""

from questions.handing_in import hand_in, handed_in
