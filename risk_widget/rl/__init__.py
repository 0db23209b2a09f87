"""Reinforcement learning: a PettingZoo environment, and a trained policy as a bot."""

from typing import TYPE_CHECKING, Any

from .encoding import Encoding
from .policy import PolicyBot

if TYPE_CHECKING:
    from .environment import env

__all__ = ["Encoding", "PolicyBot", "env"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """A trained policy plays without PettingZoo, so that is imported on use."""
        if name != "env":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        try:
            from .environment import env
        except ModuleNotFoundError as error:
            error.add_note('The environment needs PettingZoo: pip install "pettingzoo"')
            raise
        return env
