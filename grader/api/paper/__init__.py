"""Scanned pages: reading them, and giving them to students."""
