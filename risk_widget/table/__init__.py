"""The one referee of solo and online games. It has no I/O, and is handed its scheduler."""
