"""The answers behind `check`, one file a lesson. Reading them spoils the exercises."""
