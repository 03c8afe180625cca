"""Worksheets and keys for Word."""
