"""Drawing the numbers of a fair variant."""
