"""The seats' colors and the shapes of their markers."""

from collections.abc import Sequence
from typing import NamedTuple


class Colors(NamedTuple):
    land: str
    marker: str
    ink: str
    sides: int
    rotation: float


COLOR_NAMES = ("blue", "red", "yellow", "green", "purple", "white", "orange", "pink")
# By seat, with the neutral army last. js/styles/theme.css has the same colors.
SEAT_COLORS = (
    Colors("#92c7f7", "#1a62c5", "#ffffff", 40, 0),
    Colors("#e8957b", "#a92b17", "#ffffff", 4, 0),
    Colors("#f6d77f", "#f6b80f", "#1c1c1a", 6, 30),
    Colors("#b3e3c6", "#0f7560", "#ffffff", 5, 180),
    Colors("#bb97cb", "#532377", "#ffffff", 4, 45),
    Colors("#fefcf6", "#ffffff", "#1c1c1a", 5, 0),
    Colors("#fbb877", "#f07c0a", "#1c1c1a", 6, 0),
    Colors("#f7bcdc", "#c2267d", "#ffffff", 7, 0),
    Colors("#8d8d8d", "#aeb0b3", "#1c1c1a", 8, 0),
)
_BY_NAME = {
    **dict(zip(COLOR_NAMES, SEAT_COLORS, strict=False)),
    "teal": Colors("#a5e6ea", "#08808f", "#ffffff", 40, 0),
    "lime": Colors("#d5e88f", "#a3c614", "#1c1c1a", 40, 0),
}
# By the number of teams and then by seat, as in js/components/colors.js.
TEAM_COLORS = {
    2: ("blue", "red", "teal", "orange", "purple", "yellow", "green", "pink"),
    3: ("blue", "red", "green", "purple", "orange", "lime"),
    4: ("blue", "red", "green", "yellow", "purple", "pink", "lime", "orange"),
}


def palette_of(chosen: Sequence[str]) -> list[Colors]:
    """A seat keeps its shape, whichever color it has chosen."""
    palette = list(SEAT_COLORS)
    for seat, name in enumerate(chosen):
        shape = SEAT_COLORS[seat]
        palette[seat] = _BY_NAME[name]._replace(sides=shape.sides, rotation=shape.rotation)
    return palette
