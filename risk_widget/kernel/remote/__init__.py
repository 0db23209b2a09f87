"""The kernel at an online table."""
