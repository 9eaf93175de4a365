"""One module for each command of a teacher. Nothing else imports these."""
