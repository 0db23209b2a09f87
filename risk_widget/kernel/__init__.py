"""What a table does in the kernel: its connection to a referee, its bots, saves and pages."""
