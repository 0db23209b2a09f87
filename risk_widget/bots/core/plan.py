"""A plan for one turn: a few intentions, and the routes that follow from them."""

from typing import Annotated, Any

import numpy as np

from ...engine.core.layout import MAX_SEATS, TERRITORIES, Ints, Set

PerTerritory = Annotated[Ints, np.int16, TERRITORIES]
Amounts = Annotated[Any, np.float64, TERRITORIES]


class Intent:
    """What the search chooses among. The rollout policy fills in the moves."""

    goal: Set  # the territories to take
    placement: int  # where the armies go that the goal and the guards do not need, or NONE
    trades: int  # whether to trade sets that could be held
    guards: int  # whether threatened continents are reinforced
    margin: float
    aggression: float  # added to the score of each battle beyond the goal
    first: Annotated[Ints, np.int64, 5]  # a move to begin with, unless its kind is NONE


class TurnPlan:
    intent: Intent

    # The position as the plan found it
    standing: int
    home: Set  # the territories of the continent that it is working toward
    victim_land: Set  # the territories of the seat that is most worth wiping out
    wanted: Set  # what is left to take for the game's goal, unless that is the world
    armies: Annotated[Any, np.float64, MAX_SEATS + 1]
    share: Annotated[Any, np.float64, MAX_SEATS + 1]  # of all the seats' strength

    # Routes: a tree from each territory that attacks
    steps: int
    order: PerTerritory
    parent: PerTerritory
    root: PerTerritory
    need: Amounts  # the price of a territory and all beyond it; for a root, of its routes
    roots: Set
    funded: Set  # the roots that have had their share of the reserve
    price: float
    lack: float  # the armies that the roots are short of, margins included

    placement_score: Amounts  # scratch
