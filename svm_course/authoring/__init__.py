"""For those who change the course: run, refresh and lint it, and film it."""
