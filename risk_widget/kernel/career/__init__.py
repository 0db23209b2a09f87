"""The games that a player has finished on this computer, and what they add up to."""
