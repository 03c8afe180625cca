"""An assignment's folder: roster, record, responses and gradebook."""
