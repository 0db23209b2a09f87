"""Risk for the referee: the game, and what a viewer is shown of it."""
