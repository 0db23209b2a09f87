"""A bot that gives orders and fights battles."""
