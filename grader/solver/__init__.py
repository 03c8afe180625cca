"""Exact numbers, the table of quantities, routes and mistakes. Nothing here reads or writes a file."""
