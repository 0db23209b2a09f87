"""What the puzzles widget does in the kernel."""
