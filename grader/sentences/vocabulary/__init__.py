"""The words that the marker knows."""
