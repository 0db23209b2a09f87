"""Filling in at random what `conceal` has taken away, apart from the cards."""

import math

from .bitsets import members, size
from .cards import rising_value
from .compiler import compiled, entry_point
from .land import armies_in, is_standing, same_side, set_owner, side_land, surroundings
from .layout import (
    ATTACK,
    CAPITAL,
    CAPITALS,
    CLAIM,
    COUNT,
    EACH,
    FORTRESS,
    HIDDEN,
    MISSION_COLUMNS,
    MISSIONS,
    NEUTRAL,
    NONE,
    OCCUPY,
    SETUP,
    TARGET,
    UNSEEN,
    BoardData,
    Boxed,
    Ints,
    State,
)
from .missions import named_land
from .setup import ARMIES_A_STEP
from .sight import confides
from .streams import below, fraction, random_member

_KEPT_A_ROUND = 0.88  # the chance that a territory stays with its owner
_STAYS_A_ROUND = 0.7  # and that its armies stay where they were
_LIKE_A_NEIGHBOR = 0.95
_USUAL_ARMIES = 3  # on a territory, for a viewer who has none to judge by
_SPARE, _SPARE_AS_OWN, _SPARE_FROM_CARDS = 0.5, 0.1, 1.2
_SPARE_IN_SIGHT = 0.3  # the share of a rival's spare armies in sight that is missing elsewhere
_STACKS = 2  # into which a rival's unseen armies are divided
_EVIDENCE = 6.0  # how much likelier, as a logarithm, a mission is when it is all but met


@compiled
def _could_own(state: State, viewer: int, owner: int) -> bool:
    """Land in the fog."""
    if owner < 0:
        return owner == NEUTRAL
    return is_standing(state, owner) and not confides(state, owner, viewer)


@compiled
def _recall_owners(state: State, board: BoardData, viewer: int, stream: Ints) -> None:
    """Land that was once in sight is likely to have the same owner still."""
    side = max(viewer, 0) % state.sides
    for territory in members(state.held[HIDDEN]):
        owner = int(state.last_owner[side, territory])
        if state.last_armies[side, territory] and _could_own(state, viewer, owner):
            rounds = state.round_number - state.last_round[side, territory] - (state.phase == SETUP)
            if fraction(stream) < _KEPT_A_ROUND ** float(rounds):
                set_owner(state, board, territory, owner)


@compiled
def _spread_owners(state: State, board: BoardData, viewer: int, stream: Ints) -> None:
    """From the edge of the fog inward. The longer a game, the more a seat's land hangs together."""
    while state.held[HIDDEN]:
        rivals = board.playable & ~state.held[HIDDEN]
        edge = surroundings(board.near, rivals) & state.held[HIDDEN]
        territory = random_member(stream, edge or state.held[HIDDEN])
        known, owner = board.behind[territory] & rivals, HIDDEN
        if known and fraction(stream) < _LIKE_A_NEIGHBOR * (1 - 1 / state.round_number):
            owner = state.owner[random_member(stream, known)]
        while not _could_own(state, viewer, owner):
            owner = below(stream, state.seats + state.has_neutral) - state.has_neutral
        set_owner(state, board, territory, owner)


@compiled
def _place_unseen_owners(state: State, board: BoardData, viewer: int, stream: Ints) -> None:
    """The source of a conquest, and a territory for everyone who has to have one."""
    if state.phase == OCCUPY and state.source == NONE:
        state.source = random_member(stream, board.behind[state.target] & state.held[HIDDEN])
        set_owner(state, board, state.source, state.turn)
    side = max(viewer, 0) % state.sides
    for owner in range(NEUTRAL if state.has_neutral and state.phase == SETUP else 0, state.seats):
        if state.held[owner] or not _could_own(state, viewer, owner):
            continue
        likely = state.held[HIDDEN] & 0
        for territory in members(state.held[HIDDEN]):
            if state.last_armies[side, territory] and state.last_owner[side, territory] == owner:
                likely |= board.bit[territory]
        if state.held[HIDDEN]:
            set_owner(state, board, random_member(stream, likely or state.held[HIDDEN]), owner)


@compiled
def _spare(state: State, territories: int) -> int:
    """The armies beyond one on each."""
    return armies_in(state, territories) - size(territories)


@compiled
def _usual_spare(state: State, board: BoardData, viewer: int) -> float:
    """On an unseen territory. They grow with the cards' value, and with the viewer's own."""
    own = float(_USUAL_ARMIES)
    if confides(state, viewer, viewer):
        seats = state.seats / state.sides
        own = armies_in(state, side_land(state, viewer)) / seats * size(state.standing)
        own /= size(board.playable)
    if state.round_number == 1:
        return own - 1
    cards = rising_value(state, board, 0) if state.has_cards and not state.fixed_cards else 0
    return _SPARE + _SPARE_AS_OWN * own + _SPARE_FROM_CARDS * cards / size(board.playable)


@compiled
def _guess_armies(state: State, board: BoardData, viewer: int, hidden: int, stream: Ints) -> None:
    """A rival's spare armies stand where they were last seen, and the rest in a few stacks."""
    side, usual = max(viewer, 0) % state.sides, _usual_spare(state, board, viewer)
    for territory in members(hidden):
        state.armies[territory] = 1
        if state.last_owner[side, territory] == state.owner[territory]:
            rounds = float(state.round_number - state.last_round[side, territory])
            has_stayed = fraction(stream) < _STAYS_A_ROUND**rounds
            state.armies[territory] = max(1, state.last_armies[side, territory] * has_stayed)
    if state.phase == OCCUPY and hidden & board.bit[state.source]:
        state.armies[state.source] += state.attack_dice
    for owner in range(NEUTRAL, state.seats):
        unseen = state.held[owner] & hidden
        lacking = usual * size(unseen) * (0.2 + 1.6 * fraction(stream))
        lacking -= _spare(state, unseen)
        stacks = size(unseen)
        if state.round_number > 1 and owner != NEUTRAL:
            lacking -= _SPARE_IN_SIGHT * _spare(state, state.held[owner] & ~hidden)
            stacks = _STACKS
        for _ in range(stacks if unseen and lacking > 0 else 0):
            state.armies[random_member(stream, unseen)] += int(lacking / stacks + fraction(stream))


@compiled
def _lift_fog(state: State, board: BoardData, viewer: int, stream: Ints) -> None:
    hidden = state.held[HIDDEN]
    _place_unseen_owners(state, board, viewer, stream)
    _recall_owners(state, board, viewer, stream)
    _spread_owners(state, board, viewer, stream)
    _guess_armies(state, board, viewer, hidden, stream)
    for seat in range(state.seats):
        state.deferred[seat] = max(state.deferred[seat], 0)
        state.neutral_unplaced[seat] = max(state.neutral_unplaced[seat], 0)
        if state.unplaced[seat] == NONE:
            state.unplaced[seat] = max(state.unplaced[max(viewer, 0)], 1)
    if state.reserve == NONE:
        state.reserve, state.neutral_reserve = min(ARMIES_A_STEP, state.unplaced[state.turn]), 0
    if state.phase == UNSEEN:
        state.phase = ATTACK


@compiled
def _guess_capitals(state: State, board: BoardData, viewer: int, hidden: int, stream: Ints) -> None:
    if state.phase == CAPITAL:
        for place in range((state.turn - state.first) % state.seats):
            seat = (state.first + place) % state.seats
            if seat != viewer:
                state.capital[seat] = random_member(stream, state.held[seat])
        return
    possible = hidden
    for territory in members(hidden):
        has_card = state.discards[territory] != 0
        for seat in range(state.seats):
            has_card |= state.hands[seat, territory] != 0
            possible &= ~board.bit[territory] if state.capital[seat] == territory else possible
        was_seen = state.last_round[max(viewer, 0) % state.sides, territory]
        if was_seen or (has_card and state.goal == CAPITALS):
            possible &= ~board.bit[territory]
    for seat in range(state.seats):
        if state.capital[seat] == NONE and possible:
            capital = random_member(stream, possible & state.held[seat] or possible)
            state.capital[seat], possible = capital, possible ^ board.bit[capital]
            state.fortresses |= board.bit[capital] if state.goal == FORTRESS else 0


@compiled
def _likelihood(state: State, board: BoardData, seat: int, card: int) -> float:
    """A seat has probably been working toward its mission, and has not finished it."""
    own, target = state.held[seat], board.missions[card, TARGET]
    named, usual = named_land(board, board.missions, card), 1 / size(state.standing)
    if target != NONE and target != seat and is_standing(state, target):
        progress = 1 - size(state.held[target]) / (usual * size(board.playable))
        progress = usual + 0.5 * max(progress, -0.5)
    elif named:
        armies = armies_in(state, named & own) / max(1, armies_in(state, named))
        progress = (size(named & own) / size(named) + armies) / 2
    else:
        progress = 0.7 * size(own) / max(1, board.missions[card, COUNT])
    return math.exp(_EVIDENCE * min(progress, 1.0))


@compiled
def _guess_missions(state: State, board: BoardData, viewer: int, stream: Ints) -> None:
    cards = (1 << board.mission_count) - 1
    for card in range(board.mission_count if viewer != NONE else 0):
        is_own = True
        for column in range(MISSION_COLUMNS):
            is_own &= board.missions[card, column] == state.missions[viewer, column]
        if is_own and size(cards) == board.mission_count:
            cards ^= 1 << card
    for seat in range(state.seats):
        if state.missions[seat, EACH]:
            continue
        drawn, total = NONE, 0.0
        for card in members(cards):
            weight = _likelihood(state, board, seat, card)
            total += weight
            drawn = card if fraction(stream) * total < weight else drawn
        cards ^= 1 << drawn
        for column in range(MISSION_COLUMNS):
            state.missions[seat, column] = board.missions[drawn, column]
        target = state.missions[seat, TARGET]
        if target != NONE and (same_side(state, seat, target) or not is_standing(state, target)):
            state.missions[seat, TARGET] = NONE


@compiled
def guess(state: State, board: BoardData, viewer: int, stream: Ints) -> None:
    """Make a view's land, capitals and missions those of a game that could have given it."""
    hidden = state.held[HIDDEN]
    if state.fog and state.phase != CLAIM:
        _lift_fog(state, board, viewer, stream)
    if state.goal == MISSIONS:
        _guess_missions(state, board, viewer, stream)
    elif (state.goal == CAPITALS or state.goal == FORTRESS) and state.phase != SETUP:
        _guess_capitals(state, board, viewer, hidden, stream)


@entry_point
def guess_for(states: Boxed[State], boards: Boxed[BoardData], viewer: int) -> None:
    guess(states[0], boards[0], viewer, states[0].dice_stream)
