"""What a topic is made of."""
