"""What only a teacher runs. No handout has this package."""
