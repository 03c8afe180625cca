"""The files that are handed out, kept in step with the record."""
