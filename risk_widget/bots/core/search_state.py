"""What a search keeps in memory."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from ...engine.core.layout import MAX_SEATS, PerSeat, Set, State, Stream
from .network.tables import Evaluation
from .plan import TurnPlan

MOST_CONTINENT_GOALS = 12  # of more continents, only the most promising are tried
# Each goal is tried with and without a trade. The standing plan and the battles make up the rest.
MOST_CANDIDATES = 2 * (3 + 3 * MAX_SEATS + 2 * MOST_CONTINENT_GOALS) + 10

PerCandidate = Annotated[Any, np.float64, MOST_CANDIDATES]


class SearchState:
    # The level
    work: int  # moves tried for a turn's first plan
    replies: int  # rounds of replies. With 0, a plan is evaluated as its own turn ends.
    carelessness: int  # the percentage of its plans that it spoils
    style: int  # the row of policies that it plays by

    # An analysis judges the players from the history, where a bot has only the position.
    is_told: int
    told_like_policy: Annotated[Any, np.float64, MAX_SEATS]

    # What lasts from one decision of a turn to the next
    plan: TurnPlan
    spent: int
    before: int  # a hash of the last position
    untouched: int  # the same, without the territories that the last move could change
    touched: Set
    expected: float  # the attackers that the battle under way should leave, or 0
    tolerance: float
    is_surprised: int
    is_careless: int  # whether it has spoiled the plan, which it then does not think over

    # One decision's working
    stream: Stream
    viewer: int  # the seat whose hand is known
    observed: State  # with a guess at any hidden land, capitals and missions
    concealed: State  # without that guess, if there was any to make
    sample: State  # with a guess of its own, and the hidden cards dealt
    chance_seed: int  # settles that sample's dice and draws
    trial: State
    trial_plan: TurnPlan
    players: PerSeat  # the kind of player that each seat has in that sample
    variants: PerSeat  # its row of `policies`, or of `distilled` if it is a search
    like_greedy: Annotated[Any, np.float64, MAX_SEATS]  # the chance that it plays as Greedy does
    policy_log_odds: Annotated[Any, np.float64, MAX_SEATS]  # that it does not search
    reply_weight: float  # in a trial's value, against the position before the replies
    evaluation: Evaluation
    count: int  # of candidates
    trials: int  # of each that is still in the running
    totals: PerCandidate
    without_replies: PerCandidate  # its mean value as its own turn ends
    squared_gaps: PerCandidate  # from the leader's value, summed over the trials
    ranking: Annotated[Any, np.int64, MOST_CANDIDATES]

    # One candidate, measured
    has_reached_goal: int  # in the last trial's first turn
    has_won: int  # likewise
    value: Annotated[Any, np.float64, MAX_SEATS]  # its blend of evaluations
    successes: int
    chances: Annotated[Any, np.float64, MAX_SEATS]
    squares: float  # the mean square of the mover's chance


class SearchMemory(NamedTuple):
    searches: Any  # an array of one
    candidates: Any  # intents
    policies: Any
    distilled: Any
    networks: Any  # an array of one
