"""Maps with units on them, and a power's turn on one."""
