"""Taking territory: captures, liberation, neutrals and capitals (G40 to G45)."""

from collections.abc import Iterable

from ...inputs import count
from ..units import IllegalOrder
from .board import CAPITALS, FIRST_OWNER, TEAM
from .state import COMPLEX, FIXTURES, Event, State

NEUTRAL_FEE = 3


def check_fees(state: State, places: Iterable[str]) -> None:
    """For these places, and for the neutrals in which landings have been ordered."""
    if entered := sorted(state.neutrals.intersection(places)):
        awaited = {piece.target for piece in state.own()} & state.neutrals
        owed, has = NEUTRAL_FEE * len({*entered, *awaited}), state.treasury[state.power]
        if state.phase != "combat_move":
            raise IllegalOrder("G40", f"Only a combat move can enter neutral {entered[0]}")
        if owed > has:
            fee = f"Entering {count(owed // NEUTRAL_FEE, 'neutral', 'neutrals')} costs {owed} IPC"
            raise IllegalOrder("G40", f"{fee}, and {state.power} has {has}")


def enter_neutrals(state: State, places: Iterable[str]) -> None:
    for place in dict.fromkeys(places):
        if place in state.neutrals:
            state.neutrals, state.owner[place] = state.neutrals - {place}, state.power
            text = f"{state.power} paid {NEUTRAL_FEE} IPC to enter {place}"
            state.pay(state.power, -NEUTRAL_FEE, "neutral", text, place)


def _hand_over(state: State, place: str, owner: str, fixtures: Iterable[str]) -> None:
    state.owner[place] = owner
    for unit in fixtures:
        if (piece := state.fixture(place, unit)) and piece.power != owner:
            state.put([piece._replace(power=owner, is_done=True)])
            for power, change in (piece.power, -1), (owner, 1):
                state.new_events.append(
                    Event(state.round, power, "fixture", "", place, 0, {unit: change})
                )


def take(state: State, place: str) -> None:
    """For the power whose turn it is, or for the ally whose territory it first was."""
    enter_neutrals(state, [place])
    loser, first, taker = state.owner[place], FIRST_OWNER[place], state.power
    if loser is None or state.is_ally(loser):
        return
    is_capital = first is not None and CAPITALS[first] == place
    is_freed = (
        first is not None and state.is_ally(first) and (is_capital or state.has_capital(first))
    )
    owner = first if first and is_freed else taker
    _hand_over(state, place, owner, FIXTURES)
    verb = f"liberated {place} for {owner}" if owner != taker else f"took {place} from {loser}"
    state.note(taker, "capture", f"{taker} {verb}", place)
    if is_capital and loser == first and (plunder := state.treasury[loser]):
        state.pay(loser, -plunder, "plunder", "", place)
        state.pay(taker, plunder, "plunder", f"{taker} seized {loser}'s {plunder} IPC", place)
    if is_capital and is_freed:
        _give_back(state, owner)


def _give_back(state: State, freed: str) -> None:
    """What its allies kept for it while its capital was lost (G44)."""
    for place, owner in state.owner.items():
        if FIRST_OWNER[place] == freed != owner and TEAM[owner] == TEAM[freed]:
            _hand_over(state, place, freed, [COMPLEX])
            state.note(freed, "capture", f"{place} went back to {freed}", place)
