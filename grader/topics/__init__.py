"""What can be asked. Each topic is one module, listed in catalogue.py."""
