"""Keeping small what a table sends to its pages, and what a notebook may save of it."""

from itertools import pairwise

import msgspec

from ..drawing.artwork import Artwork
from ..table.messages import Json

_MOST_SYNCED_BYTES = 150_000
BLANK_BOARD: Json = msgspec.to_builtins(
    {"artwork": Artwork((1000, 544), {}, {}, [], [], [], "", ""), "continents": {}}
)


def small_or_blank(board: Json) -> Json:
    """For a trait. A page that finds a blank one waits for its snapshot."""
    return board if len(msgspec.json.encode(board)) <= _MOST_SYNCED_BYTES else BLANK_BOARD


def shortened(message: Json) -> Json:
    """Between an update's first frame and its last, each keeps only the territories that changed.

    js/transport/shorthand.js writes them out again.
    """
    if isinstance(result := message.get("result"), dict):
        return {**message, "result": shortened(result)}
    if len(frames := message.get("frames", ())) < 3:
        return message
    between = (_changes(*pair) for pair in pairwise(frames[:-1]))
    return {**message, "frames": [frames[0], *between, frames[-1]]}


def _changes(before: Json, frame: Json) -> Json:
    position = frame["position"].copy()
    for part in "owner", "armies":
        old = before["position"][part]
        position[part] = {name: now for name, now in position[part].items() if now != old[name]}
    return {**frame, "position": position}
