"""Styles of play, and the names that bots with a style go by at a table."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Style(NamedTuple):
    names: tuple[str, str]
    changes: dict[str, float]  # added to the rollout policy's weights


# A table hands them out in this order.
STYLES = {
    "builder": Style(
        ("Beaver", "Badger"),
        {"home_limit": 5, "home_margin": -0.4, "toward_home": 4, "completes": 1, "place_home": 2},
    ),
    "hunter": Style(
        ("Falcon", "Wolf"),
        {"elimination_reward": 8, "elimination_margin": -0.5, "place_victim": 3, "weakening": -0.4},
    ),
    "raider": Style(
        ("Boar", "Hornet"),
        {"land": 2.4, "bonus_denied": 1, "cost": -0.2, "guard": -0.3, "trade": 3},
    ),
    "defender": Style(
        ("Tortoise", "Hedgehog"),
        {"land": -1.5, "safe": 0.5, "elimination_margin": 0.5, "garrison": 0.3, "home_limit": -3},
    ),
}
STYLE_OF_NAME = {name: style for style, (names, _) in STYLES.items() for name in names}


def with_styles(policies: NDArray[Any]) -> NDArray[Any]:
    """Some rows of policies, and then a changed copy of the first for each style."""
    styled = np.repeat(policies[:1], len(STYLES), axis=0)
    for row, style in enumerate(STYLES.values()):
        for weight, change in style.changes.items():
            styled[weight][row] += change
    return np.concatenate([policies, styled], dtype=policies.dtype)


def row_of(style: str | None) -> int:
    """In those policies, counted from their end."""
    return list(STYLES).index(style) - len(STYLES) if style else 0
