"""What students receive: `handout`, `copy` and `homework`. Standard library only."""
