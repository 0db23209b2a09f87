"""The built-in bots. Each decides from its view and its seed alone."""

from ._search import Search
from ._simple import Greedy, Random

__all__ = ["Greedy", "Random", "Search"]
