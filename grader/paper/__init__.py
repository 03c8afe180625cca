"""Reading scanned worksheets. It needs the extra `scan`."""
