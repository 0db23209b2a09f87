"""The rules of one battle: its terms, its stages, and who fires at whom."""
