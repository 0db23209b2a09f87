"""What a campaign's table does in the kernel."""
