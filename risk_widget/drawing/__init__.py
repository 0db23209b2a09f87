"""The map artwork, and still pictures of a position."""
