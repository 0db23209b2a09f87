"""The network's weights, and the tables in which one evaluation is worked out."""

from typing import Annotated, Any

import numpy as np

from ....engine.core.layout import MAX_SEATS, SET, TERRITORIES
from ....engine.core.rows import BLOCK

TERRITORY_FEATURES, CONTINENT_FEATURES, RIVALRY_FEATURES, SEAT_FEATURES = 18, 14, 16, 44
WIDTH = 2 * BLOCK  # of a seat's layers. All the others are one block wide.
MOST_RIVALRIES = MAX_SEATS * (MAX_SEATS - 1)
HIGHEST_SCORE = 30.0

# Where the pooled blocks start, in a row of each table
FRIENDS, ENEMIES = BLOCK, 2 * BLOCK
BY_LAND, BY_ARMIES, BY_BONUS = range(SEAT_FEATURES, SEAT_FEATURES + 3 * BLOCK, BLOCK)
ATTACKER, DEFENDER = RIVALRY_FEATURES, RIVALRY_FEATURES + BLOCK
AS_ATTACKER, AS_DEFENDER = WIDTH, WIDTH + BLOCK

SCORE, LIKE_GREEDY, LIKE_POLICY = range(3)  # a seat's outputs, in log odds

# Who plays a seat. The network is told of none only when it has to recognize them.
UNKNOWN_PLAYER, SEARCH_PLAYER, POLICY_PLAYER, GREEDY_PLAYER = range(4)

PerOwner = Annotated[Any, np.float64, MAX_SEATS + 1]  # the last is the neutral army's
PerTerritory = Annotated[Any, np.float64, TERRITORIES]
SetPerSeat = Annotated[Any, SET, MAX_SEATS]
Numbers = Annotated[Any, np.int64, MAX_SEATS]


class Network:
    """Dense layers, each with its bias as its last row."""

    territory: Annotated[Any, np.float32, TERRITORY_FEATURES + 1, BLOCK]
    neighborhood: Annotated[Any, np.float32, ENEMIES + BLOCK + 1, BLOCK]
    continent: Annotated[Any, np.float32, CONTINENT_FEATURES + 1, BLOCK]
    seat: Annotated[Any, np.float32, BY_BONUS + BLOCK + 1, WIDTH]
    rivalry: Annotated[Any, np.float32, DEFENDER + BLOCK + 1, BLOCK]
    standing: Annotated[Any, np.float32, AS_DEFENDER + BLOCK + 1, WIDTH]
    outputs: Annotated[Any, np.float32, WIDTH + 1, 3]  # of a seat, without a ReLU


class Tally:
    """What the features have in common. Amounts are in armies."""

    mean_armies: float  # of the seats that are standing
    mean_income: float
    armies: PerOwner
    income: PerOwner
    set_chance: PerOwner  # that it holds a set, as far as the viewer knows
    card_armies: PerOwner  # what its cards may bring on its next turn
    reserve: PerOwner  # that and its income
    price: PerOwner  # of wiping it out
    wait: PerOwner  # the share of a round until its turn
    front: SetPerSeat
    targets: SetPerSeat  # all that it can attack
    guarded: SetPerSeat  # its whole continents
    main: Numbers  # its largest stack at the front
    force: PerOwner  # what that stack can attack with, once the reserve is on it
    reach: SetPerSeat  # the territories that this force can get to
    toll: Annotated[Any, np.float64, MAX_SEATS, TERRITORIES]  # the price of the way to each
    far_threat: PerTerritory  # the most armies with which a rival's main stack could get there
    far_danger: PerTerritory  # that threat's share of the battle
    near_danger: PerTerritory  # the same for any neighbor, with its owner's reserve on it


class Evaluation:
    """Each layer has its table of inputs, with a row for each thing that it is applied to."""

    players: Numbers
    like_policy: PerOwner  # the chance that a seat which is down as a search only follows a policy
    # How far an analysis evens out the chances, in an open game and in one that is nearly decided.
    open_caution: float  # below 0 it sharpens them
    decided_caution: float
    tally: Tally
    territories: Annotated[Any, np.float32, TERRITORIES, TERRITORY_FEATURES]
    neighborhoods: Annotated[Any, np.float32, TERRITORIES, ENEMIES + BLOCK]
    # A row for each continent and each seat that has land in it
    continents: Annotated[Any, np.float32, TERRITORIES, CONTINENT_FEATURES]
    continent_count: int
    continent_seat: Annotated[Any, np.int64, TERRITORIES]
    continent_weight: Annotated[Any, np.float64, TERRITORIES]
    seats: Annotated[Any, np.float32, MAX_SEATS, BY_BONUS + BLOCK]
    # A row for each seat and each of its rivals
    rivalries: Annotated[Any, np.float32, MOST_RIVALRIES, DEFENDER + BLOCK]
    rivalry_count: int
    rivalry_seats: Annotated[Any, np.int64, MOST_RIVALRIES, 2]
    standings: Annotated[Any, np.float32, MAX_SEATS, AS_DEFENDER + BLOCK]
    results: Annotated[Any, np.float32, TERRITORIES, WIDTH]  # of the layer that was applied last
    head_start: PerOwner  # of a seat's score, from the game's goal and round limit
    chances: PerOwner
