"""The games that a tournament has played, in memory and in a checkpoint."""
