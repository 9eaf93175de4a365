"""A progress bar for a terminal, which becomes plain lines in a log."""

import sys

WIDTH = 30  # characters


def show_progress(share: float, words: str) -> None:
    """Draw the bar with this share filled, over the one before it."""
    filled = int(WIDTH * share)
    bar = "#" * filled + "-" * (WIDTH - filled)
    is_redrawn = sys.stderr.isatty() and share < 1
    ending = "\r" if is_redrawn else "\n"
    print(f"[{bar}] {words}", end=ending, file=sys.stderr, flush=True)
