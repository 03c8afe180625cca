"""Reading submissions, and settling whose each is."""
