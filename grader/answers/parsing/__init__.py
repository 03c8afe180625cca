"""The steps of reading a typed answer. Start at reader.py, which calls the others."""
