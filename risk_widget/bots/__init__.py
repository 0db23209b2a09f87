"""The built-in bots. Each decides from its view and its seed alone."""

from ._simple import Greedy, Random
from ._search import Search

__all__ = ["Greedy", "Random", "Search"]
