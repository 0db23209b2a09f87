"""The game itself. Its public names are those of the top-level package."""
