"""The course of a turn (G2), victory (G47, G48), and the one door through which actions come."""

from collections.abc import Iterator

from ...inputs import shown, whole
from ..units import IllegalOrder, in_words
from . import economy
from .actions import (
    Action,
    AnyAction,
    BattleChoice,
    Buy,
    EndPhase,
    Engage,
    Finish,
    Order,
    Place,
    Research,
)
from .airfields import airborne
from .board import CAPITALS, SEA, TEAM, TURN_ORDER, place_named
from .combat import begin_combat, engage
from .fighting import advance, choose, spelt_out
from .orders import carry_out
from .picking import counts_of
from .routing import landing_steps, order_steps
from .state import PLANES, Piece, State

AXIS_INCOME_TO_WIN = 84
PHASE_NAMES = {
    "research": "research phase",
    "purchase": "purchase phase",
    "combat_move": "combat move",
    "combat": "combat phase",
    "noncombat_move": "non-combat move",
    "placement": "placement phase",
}
_ALLOWED = {
    "research": Research | Buy | EndPhase,
    "purchase": Buy | EndPhase,
    "combat_move": Order | EndPhase,
    "combat": Engage | BattleChoice | Finish,
    "noncombat_move": Order | EndPhase,
    "placement": Place | EndPhase,
}


def check_timing(state: State, action: object) -> None:
    if not isinstance(action, Action):
        raise ValueError(
            f"An action is one such as rw.arms.Move or rw.arms.EndPhase, not {shown(action)}"
        )
    if state.phase == "over":
        raise IllegalOrder("G47", f"The game is over, and the {state.winner} have won")
    if isinstance(action, _ALLOWED[state.phase]):
        return
    if isinstance(action, Research | Buy) and not state.has_capital(state.power):
        raise IllegalOrder("G46", f"{state.power} cannot research or buy without its capital")
    if isinstance(action, Research) and not economy.can_research(state):
        raise IllegalOrder("G49", f"{state.power} has every development")
    if isinstance(action, EndPhase):
        raise IllegalOrder("G7", f"There is still fighting in {(*state.raids, *state.battles)[0]}")
    now = f"{state.power}'s {PHASE_NAMES[state.phase]}"
    raise IllegalOrder("G2", f"{type(action).__name__} is not an action of {now}")


def steps_of(state: State, action: AnyAction) -> Iterator[AnyAction]:
    """The same with nothing left open. Each has to be applied before the next is asked for."""
    check_timing(state, action)
    if isinstance(action, Order):
        yield from order_steps(state, action)
    elif isinstance(action, BattleChoice):
        yield spelt_out(state, action)
    elif isinstance(action, Place):
        yield from economy.placement_steps(state, action)
    elif isinstance(action, Buy):
        yield Buy(counts_of(state.types, action.units))
    elif isinstance(action, Research):
        yield Research(whole(action.dice, "The number of research dice"))
    elif isinstance(action, Engage):
        yield Engage(place_named(action.place))
    elif isinstance(action, EndPhase):
        if state.phase == "noncombat_move":
            yield from landing_steps(state)
        elif state.phase == "placement":
            yield from economy.remaining_placements(state)
        yield action


def apply(state: State, step: AnyAction) -> None:
    """After a refusal, the state is of no further use."""
    check_timing(state, step)
    if isinstance(step, Order):
        carry_out(state, step)
    elif isinstance(step, BattleChoice):
        choose(state, step)
    elif isinstance(step, Engage):
        engage(state, place_named(step.place))
        advance(state)
    elif isinstance(step, Place):
        economy.place_units(state, step)
    elif isinstance(step, Research):
        economy.research(state, step.dice)
        state.phase = "purchase"
    elif isinstance(step, Buy):
        economy.buy(state, counts_of(state.types, step.units))
        state.phase = "combat_move"
    elif isinstance(step, EndPhase):
        _end_phase(state)
    else:
        raise ValueError("Finish stands for other actions, and is never stored")


def _end_phase(state: State) -> None:
    match state.phase:
        case "research":
            state.phase = "purchase"
        case "purchase":
            state.phase = "combat_move"
        case "combat_move":
            state.phase = "combat"
            begin_combat(state)
        case "noncombat_move":
            if any(landing_steps(state)):  # only in a saved game that has been edited
                raise IllegalOrder("G26", "Planes that can land have to")
            state.destroy(airborne(state), "with nowhere to land")
            state.phase = "placement"
            if not state.purchases:
                _end_turn(state)
        case _:
            if any(economy.remaining_placements(state)):  # likewise
                raise IllegalOrder("G39", "Units that can be placed have to be")
            _end_turn(state)


def _end_turn(state: State) -> None:
    power = state.power
    if state.purchases:
        state.note(power, "unplaced", f"{power} could not place {in_words(state.purchases)}")
    if state.has_capital(power):
        income = state.income(power)
        state.pay(power, income, "income", f"{power} collected {income} IPC")
    state.put(_rested(p) for p in state.pieces.values() if len(p.path) > 1 or p.target or p.is_done)
    state.purchases, state.built, state.sea_battles = {}, {}, ()
    if not _declare_victory(state):
        index = (TURN_ORDER.index(power) + 1) % len(TURN_ORDER)
        state.power, state.round = TURN_ORDER[index], state.round + (index == 0)
        begin_turn(state)


def _rested(piece: Piece) -> Piece:
    ship = piece.ship if piece.place in SEA else None
    return Piece(piece.id, piece.unit, piece.power, (piece.place,), ship)


def axis_income(state: State) -> int:
    return sum(state.income(power) for power in TURN_ORDER if TEAM[power] == "Axis")


def _capitals_taken(state: State, team: str | None) -> list[str]:
    return [c for p, c in CAPITALS.items() if TEAM[p] != team == TEAM[state.owner[c]]]


def _declare_victory(state: State) -> bool:
    sides = TEAM[state.power], "Allies", "Axis"
    if team := next((side for side in sides if len(_capitals_taken(state, side)) >= 2), None):
        state.winner, reason = team, f"holding {' and '.join(_capitals_taken(state, team))}"
    elif state.power == TURN_ORDER[-1] and axis_income(state) >= AXIS_INCOME_TO_WIN:
        state.winner, reason = "Axis", f"with territories worth {axis_income(state)} IPC"
    else:
        return False
    state.phase = "over"
    state.note(state.power, "victory", f"The {state.winner} won, {reason}")
    return True


def begin_turn(state: State) -> None:
    state.began = dict(state.owner)
    state.held = frozenset(place for place, owner in state.owner.items() if state.is_ally(owner))
    state.neutrals = frozenset(place for place, owner in state.owner.items() if owner is None)
    at_sea = [piece for piece in state.own() if piece.unit in PLANES and piece.ship is not None]
    state.put(fighter._replace(ship=None) for fighter in at_sea)  # G27
    state.phase = "research" if economy.can_research(state) else "purchase"
    if not state.has_capital(state.power):
        state.phase = "combat_move"
    state.note(state.power, "turn", f"Round {state.round}: {state.power}")
