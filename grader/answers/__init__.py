"""The answer types: reading what a student typed, and the windows in which it is accepted."""
