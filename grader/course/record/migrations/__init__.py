"""Numbered steps from each released format to the next. They use raw SQL and JSON, and none of our classes."""
