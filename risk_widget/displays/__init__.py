"""What the dice lab and the battle board show, as data for their pages."""
