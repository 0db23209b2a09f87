"""Reinforcement learning: environments, encodings, datasets, and a trained policy as a bot."""

from importlib import import_module, util
from typing import TYPE_CHECKING, Any

from .encoding import Encoding, GraphEncoding
from .policy import PolicyBot

if TYPE_CHECKING:
    from .datasets import dataset, save_dataset
    from .multi_agent import env
    from .vector import vector_env

__all__ = ["Encoding", "GraphEncoding", "PolicyBot", "dataset", "env", "save_dataset", "vector_env"]

# A trained policy plays without Gymnasium, PettingZoo or pandas.
_IMPORTED_ON_USE = {
    "dataset": ".datasets",
    "env": ".multi_agent",
    "save_dataset": ".datasets",
    "vector_env": ".vector",
}

if util.find_spec("gymnasium"):
    import_module("gymnasium").register(
        "Risk-v0",
        f"{__name__}.single_agent:SingleAgentEnv",
        vector_entry_point=f"{__name__}.vector:vector_env",
    )

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _IMPORTED_ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        try:
            return getattr(import_module(_IMPORTED_ON_USE[name], __name__), name)
        except ModuleNotFoundError as error:
            error.add_note("The environments need the rl extra: pip install gymnasium pettingzoo")
            raise


def __dir__() -> list[str]:
    return __all__
