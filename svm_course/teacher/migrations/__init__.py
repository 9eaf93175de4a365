"""All that knows the earlier forms of stored files. Only commands import this."""
