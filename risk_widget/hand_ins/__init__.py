"""What students hand in, as a learning platform downloads it. Nothing here runs it."""
