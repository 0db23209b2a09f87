"""The rules of one battle: its set-up, its stages, and who fires at whom."""
