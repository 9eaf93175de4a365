"""One module for each command of a teacher, and `build`, which some of them share."""
