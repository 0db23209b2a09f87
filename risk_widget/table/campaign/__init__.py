"""The Axis & Allies campaign's side of the referee."""
