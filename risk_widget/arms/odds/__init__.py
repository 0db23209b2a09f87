"""The exact odds of a battle."""
