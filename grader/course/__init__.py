"""A course: its people, assignments, submissions and marks."""
