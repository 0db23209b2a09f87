"""What the battle board shows, and what its page can ask."""
