"""PDF, HTML and plots."""
