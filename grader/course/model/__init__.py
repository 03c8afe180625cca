"""The classes that the rest of a course works with."""
