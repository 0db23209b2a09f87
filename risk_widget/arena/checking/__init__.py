"""Loading the bots that users hand in, and finding their mistakes."""
