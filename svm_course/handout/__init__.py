"""The command `handout`: the folder that a class receives. Standard library only."""
