"""A competition between the bots that a class hands in."""
