"""Templates, the table of asks, and drawing fair variants."""
