"""Reading rosters, and telling who is who."""
