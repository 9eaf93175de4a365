"""What goes wrong when a lesson cannot be made into a page."""


class BookError(Exception):
    """A lesson cannot go into the book. The message names it, and says what to do."""
