"""What `start.py` runs. No lesson needs any of it."""
