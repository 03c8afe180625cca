"""From a student's submissions and the instructor's decisions to a score."""
