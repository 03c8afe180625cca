"""Simulated students. Their arithmetic is decimal, and shares nothing with grader.solver."""
