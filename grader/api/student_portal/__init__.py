"""Students answering online."""
