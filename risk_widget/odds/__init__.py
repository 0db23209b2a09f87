"""Exact dice mathematics on plain numbers. Nothing here is compiled, and nothing is public yet."""
