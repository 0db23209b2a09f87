"""A tournament's games played again, to be written out move by move."""
