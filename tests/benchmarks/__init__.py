"""Speed, as ratios measured in one run: `python start.py benchmark`."""
