"""Problem templates: checking them, drawing fair variants, and putting those into words."""
