"""What the environments tell their callers: spaces, `info` and pictures."""

import io
from typing import Any

import numpy as np
from gymnasium import spaces
from PIL import Image

from ..bots.core.learning import episode_state as columns
from ..drawing.picture import picture
from ..engine.board import artwork_of
from ..engine.game import Game
from ..engine.public_state import summary
from ..inputs import named
from .encoding import Encoding, GraphEncoding

RENDER_MODES = ["human", "ansi", "rgb_array"]
# The keys of `info`, and their columns among a seat's facts
NUMBERS = {
    "seat": columns.SEAT,
    "round": columns.ROUND,
    "territories": columns.TERRITORIES,
    "armies": columns.ARMIES,
    "income": columns.INCOME,
    "cards": columns.CARDS,
    "winner": columns.WINNER,
}
FLAGS = {"is_success": columns.HAS_WON, "illegal_action": columns.WAS_REFUSED}


def info_of(facts: list[int]) -> dict[str, Any]:
    info: dict[str, Any] = {key: facts[column] for key, column in NUMBERS.items()}
    for key, column in FLAGS.items():
        info[key] = facts[column] != 0
    return info


def unit_box(*shape: int) -> spaces.Box:
    return spaces.Box(0, 1, shape, np.float32)


def observation_space(encoding: Encoding) -> "spaces.Space[Any]":
    if not isinstance(encoding, GraphEncoding):
        return unit_box(encoding.features)
    nodes = len(encoding.board.territories)
    return spaces.Dict(
        nodes=unit_box(nodes, encoding.node_features),
        edges=spaces.Box(0, nodes - 1, encoding.edges.shape, np.int64),
        globals=unit_box(encoding.global_features),
    )


def checked_render_mode(mode: object) -> str | None:
    return None if mode is None else named(mode, RENDER_MODES, "render mode")


def raises_on_illegal(on_illegal: object) -> bool:
    return named(on_illegal, ("ignore", "raise"), "on_illegal") == "raise"


def rendered(game: Game, mode: str | None) -> Any:
    if mode == "rgb_array":
        png = picture(game, artwork_of(game.board), game.names, summary(game).capitalize())
        return np.array(Image.open(io.BytesIO(png)).convert("RGB"))
    if mode == "human":
        print(_in_words(game))
    return _in_words(game) if mode == "ansi" else None


def _in_words(game: Game) -> str:
    owner, armies, lines = game.owner, game.armies, [summary(game).capitalize()]
    for seat, name in enumerate(game.names):
        land = (f"{each} {armies[each]}" for each in owner if owner[each] == seat)
        lines.append(f"{name}: {', '.join(land) or 'out'}")
    return "\n".join(lines)
