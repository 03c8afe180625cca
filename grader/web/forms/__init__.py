"""Forms whose fields are keys of a YAML file."""
