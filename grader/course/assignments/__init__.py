"""An assignment's file, its editions, and drawing its sheets."""
