"""The broker of online games, its storage, and the three ways to run it."""
