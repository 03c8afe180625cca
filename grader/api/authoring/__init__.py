"""Editing assignments and problems from the pages, and showing what an edit would do."""
