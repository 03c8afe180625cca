"""What a marked class shows."""
