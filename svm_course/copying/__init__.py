"""The commands `copy` and `homework`. Standard library only."""
