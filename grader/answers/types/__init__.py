"""One class for each type of answer. It reads and marks an answer, prints the key, and names its fields."""
