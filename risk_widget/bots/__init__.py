"""The built-in bots. Each decides from its view and its seed alone."""

from .baselines import Builder, Hunter, Raider, Turtle
from .search import Search
from .simple import Greedy, Random

__all__ = ["Builder", "Greedy", "Hunter", "Raider", "Random", "Search", "Turtle"]
