"""A game with people at it: who may act, and what each viewer is told. No I/O and no threads."""
