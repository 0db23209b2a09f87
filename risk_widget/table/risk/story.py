"""What a viewer has seen of a game, cards apart. Viewers who have seen the same share the work."""

from collections.abc import Sequence
from typing import NamedTuple

from ...engine.events import Event
from ...engine.game import View
from ...engine.observation import Observation
from ..memo import remembers_last
from .log import Log
from .luck import LuckMeter
from .messages import Move, Position
from .positions import move_display, position_display

_STALEMATE = "Stalemate: nobody has an income or an army to spare"


class Story(NamedTuple):
    """It is shared, so none of its parts is ever changed."""

    log: Log
    luck: LuckMeter
    position: Position | None = None
    move: Move | None = None
    first_line: int = 0  # that the last change has touched
    is_stalemate: bool = False


@remembers_last
def continued(
    seen: Observation,
    first: int,
    happened: list[Event],
    names: Sequence[str],
    is_stalemate: bool,
    story: Story,
) -> Story:
    """`happened` begins at event number `first`, which is an old one if a move was taken back."""
    view, log, luck, move = View(seen), story.log.copy(), story.luck, None
    if first < log.told:
        first_line = log.retell_turn(happened)
    else:
        first_line, luck = log.add(happened), luck.after(happened, view)
        move = story.position and move_display(story.position, happened, log.rules.dice)
    if names != log.names:
        log.rename(names)
    if is_stalemate and not story.is_stalemate:
        log.say(None, _STALEMATE)
    position = position_display(view, names, is_stalemate)
    return Story(log, luck, position, move, first_line, is_stalemate)
