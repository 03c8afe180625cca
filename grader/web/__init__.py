"""The pages for students and for the instructor."""
