"""The template format, and the faults that a template can have."""
