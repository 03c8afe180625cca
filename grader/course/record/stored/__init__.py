"""The JSON in the record. These types are the format: the working classes may change, but they may not."""
