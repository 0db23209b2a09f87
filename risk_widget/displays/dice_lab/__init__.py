"""What the dice lab shows."""
