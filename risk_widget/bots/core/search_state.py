"""What a search keeps in memory."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from ...engine.core.layout import MAX_SEATS, STATE_DTYPE, PerSeat, State, Stream, record_dtype
from .plan import PLAN_DTYPE, Plan
from .value import APPRAISAL_DTYPE, Appraisal

MOST_CANDIDATES = 48


class Mind:
    # The level
    work: int  # moves tried for a turn's first plan
    replies: int  # rounds of replies. With 0, a plan is appraised as its own turn ends.
    is_careless: int
    network: int  # which of the brain's
    doubt: float  # in the network's scores. Only an analysis has any.

    # What lasts from one decision of a turn to the next
    plan: Annotated[Plan, PLAN_DTYPE]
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
    seen: Annotated[State, STATE_DTYPE]
    world: Annotated[State, STATE_DTYPE]  # with the hidden cards dealt
    luck: int  # settles that world's dice and draws
    trial: Annotated[State, STATE_DTYPE]
    trial_plan: Annotated[Plan, PLAN_DTYPE]
    rivals: PerSeat  # the row of styles that each seat plays by in that world
    appraisal: Annotated[Appraisal, APPRAISAL_DTYPE]
    count: int  # of candidates
    trials: int  # of each that is still in the race
    totals: Annotated[Any, np.float64, MOST_CANDIDATES]
    ranking: Annotated[Any, np.int64, MOST_CANDIDATES]

    # One candidate, measured
    has_reached_goal: int  # in the last trial's first turn
    has_won: int  # likewise
    outlook: Annotated[Any, np.float64, MAX_SEATS]  # its blend of appraisals
    successes: int
    chances: Annotated[Any, np.float64, MAX_SEATS]
    squares: float  # the mean square of the mover's chance


MIND_DTYPE = record_dtype(Mind)


class Brain(NamedTuple):
    minds: Any  # an array of one
    candidates: Any  # intents
    styles: Any
    networks: Any
