"""Markdown, LaTeX and notation: the text that authors write and students read."""
