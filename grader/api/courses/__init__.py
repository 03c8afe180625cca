"""What concerns a whole course: its folders, its people, its gradebook and its backups."""
