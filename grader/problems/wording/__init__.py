"""Putting a variant and its solution into words."""
