"""Four rule-of-thumb opponents, the fixed yardstick for `Search`. Training never meets them.

The benchmarks' figures rest on their every move, and tests/test_fingerprints.py pins those.
"""

from .builder import Builder
from .hunter import Hunter
from .raider import Raider
from .turtle import Turtle

__all__ = ["Builder", "Hunter", "Raider", "Turtle"]
