"""What a search keeps in memory."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from ...engine.core.layout import MAX_SEATS, STATE_DTYPE, PerSeat, State, Stream, record_dtype
from .plan import PLAN_DTYPE, TurnPlan
from .value import EVALUATION_DTYPE, Evaluation

MOST_CANDIDATES = 48


class SearchState:
    # The level
    work: int  # moves tried for a turn's first plan
    replies: int  # rounds of replies. With 0, a plan is evaluated as its own turn ends.
    is_careless: int
    network: int  # which of the memory's
    smoothing: float  # in the network's scores. Only an analysis has any.

    # What lasts from one decision of a turn to the next
    plan: Annotated[TurnPlan, PLAN_DTYPE]
    spent: int
    before: int  # a hash of the last position
    untouched: int  # the same, without the territories that the last move could change
    touched: int
    expected: float  # the attackers that the battle under way should leave, or 0
    tolerance: float
    is_surprised: int

    # One decision's working
    stream: Stream
    viewer: int  # the seat whose hand is known
    observed: Annotated[State, STATE_DTYPE]
    sample: Annotated[State, STATE_DTYPE]  # with the hidden cards dealt
    chance_seed: int  # settles that sample's dice and draws
    trial: Annotated[State, STATE_DTYPE]
    trial_plan: Annotated[TurnPlan, PLAN_DTYPE]
    rivals: PerSeat  # the row of policies that each seat plays by in that sample
    evaluation: Annotated[Evaluation, EVALUATION_DTYPE]
    count: int  # of candidates
    trials: int  # of each that is still in the running
    totals: Annotated[Any, np.float64, MOST_CANDIDATES]
    ranking: Annotated[Any, np.int64, MOST_CANDIDATES]

    # One candidate, measured
    has_reached_goal: int  # in the last trial's first turn
    has_won: int  # likewise
    value: Annotated[Any, np.float64, MAX_SEATS]  # its blend of evaluations
    successes: int
    chances: Annotated[Any, np.float64, MAX_SEATS]
    squares: float  # the mean square of the mover's chance


SEARCH_STATE_DTYPE = record_dtype(SearchState)


class SearchMemory(NamedTuple):
    searches: Any  # an array of one
    candidates: Any  # intents
    policies: Any
    networks: Any
