"""Finding the mistakes in a bot."""
