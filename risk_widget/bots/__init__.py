"""The built-in bots. Each decides from its view and its seed alone."""

from .search import Search
from .simple import Greedy, Random

__all__ = ["Greedy", "Random", "Search"]
