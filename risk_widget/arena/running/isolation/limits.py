"""What an isolated bot may use."""

from typing import NamedTuple

from ....inputs import positive

USUAL_MEMORY = 2000
SECONDS_TO_LOAD = 30


class Limits(NamedTuple):
    timeout: float | None = None  # seconds for a decision
    game_timeout: float | None = None  # seconds for all of a seat's decisions in a game
    memory: float = USUAL_MEMORY  # megabytes, beyond those that Python and this package take


def checked_limits(timeout: object, game_timeout: object, memory: object) -> Limits:
    return Limits(
        None if timeout is None else positive(timeout, "timeout"),
        None if game_timeout is None else positive(game_timeout, "game_timeout"),
        USUAL_MEMORY if memory is None else positive(memory, "memory"),
    )
