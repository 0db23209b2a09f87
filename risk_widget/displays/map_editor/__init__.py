"""The map editor's draft, its edits and its files."""
