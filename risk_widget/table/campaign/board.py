"""What stays the same throughout a campaign: its drawing and its unit types."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from ...arms import POWERS
from ...arms.campaign.board import CAPITALS, NEIGHBORS, VALUES
from ...arms.campaign.control import NEUTRAL_FEE
from ...arms.campaign.state import COMPLEX, FIXTURES, NEW_UNITS, State
from ...arms.campaign.turns import AXIS_INCOME_TO_WIN
from ...arms.combat.fire import loss_rank
from ...arms.developments import battle_rules
from ..battle_display import units_display
from .messages import CampaignBoard, PlaceDisplay


@cache
def drawing() -> Any:
    return json.loads((files("risk_widget.arms.campaign") / "drawing.json").read_bytes())


def _place_display(name: str) -> PlaceDisplay:
    shape, near = drawing()["places"][name], list(NEIGHBORS[name])
    return {"path": shape["path"], "at": shape["at"], "value": VALUES.get(name), "neighbors": near}


def board_display(state: State) -> CampaignBoard:
    art, in_battles = drawing(), battle_rules(state.rules, True, ()).units
    return {
        "size": art["size"],
        "scenery": art["scenery"],
        "canals": art["canals"],
        "places": {name: _place_display(name) for name in NEIGHBORS},
        "capitals": list(CAPITALS.values()),
        "colors": {name: power.color for name, power in POWERS.items()},
        "units": units_display({**in_battles, **state.types}),
        "types": list(state.types),
        "usual_losses": sorted(
            (name for name in state.types if name not in FIXTURES),
            key=lambda name: loss_rank(state.types[name], "defender"),
        ),
        "unlimited": [COMPLEX],
        "axis_goal": AXIS_INCOME_TO_WIN,
        "neutral_fee": NEUTRAL_FEE,
        "expansion": NEW_UNITS[0] in state.types,
    }
