"""A room for an online game: its seats, its rules of conduct and its messages. No I/O."""
