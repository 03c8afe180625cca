"""The record: record.sqlite, and all that is stored in it."""
