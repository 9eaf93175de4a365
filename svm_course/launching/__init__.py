"""`python start.py`: the private environment. Standard library only."""
