"""Speed-ups that no lesson teaches. Read the files in the folder above first."""
