"""Reading YAML and tables as people save them, and writing outputs safely."""
