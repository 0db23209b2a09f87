"""The value network, which reads a position as a graph and gives each seat's chance to win."""
