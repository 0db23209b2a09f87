"""What a table needs in a kernel: its connection to a referee, its bots and its files."""
