"""Verdicts and follow-through."""
