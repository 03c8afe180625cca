"""For each written question, the rules that find its components in an answer."""
