"""Files for a learning management system: grades to upload, and question banks."""
