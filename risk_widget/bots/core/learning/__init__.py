"""What reinforcement learning needs of the core: encodings, and many games stepped at once."""
