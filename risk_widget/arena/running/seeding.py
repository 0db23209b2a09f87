"""Makes bots that draw from `random` or `numpy.random` repeat with the game's seed."""

import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

# The generators belong to the process, so games on threads take turns with them.
_in_use = threading.RLock()


def seed_shared_generators(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)


@contextmanager
def shared_generators() -> Iterator[None]:
    """Borrow the two generators, and give them back as they were."""
    # Dask's own threads weigh lists by sampling them, which would take a bot's next numbers.
    if sizeof := sys.modules.get("dask.sizeof"):
        vars(sizeof)["random"] = random.Random()
    with _in_use:
        python, numpy = random.getstate(), np.random.get_state()
        try:
            yield
        finally:
            random.setstate(python)
            np.random.set_state(numpy)
