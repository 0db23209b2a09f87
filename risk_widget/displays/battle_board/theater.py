"""What the battle board shows of a turn in a theater. js/battle_board/types.js mirrors it."""

from collections import Counter
from itertools import pairwise

from ...arms import Scenario, Theater, Turn
from ...arms.theaters.movement import Piece, nearby
from ...arms.theaters.theater import has_enemies
from ...arms.theaters.turn import turn_state
from ...arms.theaters.turn_state import TurnState
from ...table.battle_display import LOG_LINES_SHOWN, odds_display
from ...table.messages import Json


def _is_free(theater: Theater, piece: Piece) -> bool:
    steps_left = theater.rules.units[piece.unit].move - len(piece.path) + 1
    can_fire = theater.rules.units[piece.unit].gun or piece.unit == "battleship"
    is_spent = piece.target or piece.ship is not None
    is_stopped = has_enemies(theater, piece.place, piece.power)
    return not is_spent and not is_stopped and (steps_left > 0 or can_fire)


def _sources(state: TurnState) -> dict[str, Counter[str]]:
    sources: dict[str, Counter[str]] = {}
    for piece in state.pieces if state.pending is None else ():
        if piece.power == state.power and _is_free(state.start, piece):
            sources.setdefault(piece.place, Counter())[piece.unit] += 1
    return sources


def reach_display(state: TurnState, source: str) -> Json:
    """Where each type in a place can be sent, with the guns entering and with them outside."""
    orders = state.new_orders()
    return {
        unit: {
            key: [
                target
                for target in nearby(state.start, unit, source)
                if orders.can_send(unit, source, target, next_door)
            ]
            for key, next_door in (("entering", False), ("outside", True))
        }
        for unit in _sources(state).get(source, ())
    }


def _arrows(state: TurnState) -> list[tuple[str, str, bool]]:
    """Each move, and each order to fire, that bears on a battle still to come."""
    arrows, coming = [], state.start.neighbors if state.pending is None else state.pending
    for piece in state.living().values():
        if piece.unit == "transport" or (piece.target or piece.place) not in coming:
            continue
        flies = state.start.rules.units[piece.unit].air
        stops = (piece.path[0], piece.place) if flies else piece.path
        arrows += [(here, there, False) for here, there in pairwise(stops) if here != there]
        if piece.target:
            arrows.append((piece.place, piece.target, True))
    return list(dict.fromkeys(arrows))


def _odds_in(state: TurnState, place: str) -> Json:
    return odds_display(lambda: state.battle(place).odds())


def _briefing(turn: Turn, scenario: Scenario, for_defender: bool) -> str:
    """The task, and how it came out once the turn is done."""
    state, goal = turn_state(turn), scenario.objective
    if turn.phase != "done":
        return f"Hold {goal} against {turn.power}." if for_defender and goal else scenario.briefing
    taken = [place for place, owner in state.start.owner.items() if state.owner[place] != owner]
    verdict = f"{turn.power} takes {', '.join(taken) or 'nothing'}"
    if goal and goal not in taken:
        verdict = f"{turn.theater.owner[goal]} holds {goal}" + f", and {verdict}" * bool(taken)
    lost = Counter[bool]()
    for piece in map(state.pieces.__getitem__, state.dead):
        lost[piece.power == turn.power] += state.start.rules.units[piece.unit].cost
    return f"{verdict}. The attacker lost {lost[True]} IPC, and the defender {lost[False]}."


def map_display(turn: Turn, scenario: Scenario, for_defender: bool) -> Json:
    theater, state = turn.theater, turn_state(turn)
    sources = _sources(state)
    return {
        "phase": turn.phase,
        "power": turn.power,
        "briefing": _briefing(turn, scenario, for_defender),
        "places": {
            place: {
                "owner": theater.owner.get(place),
                "is_sea": place in theater.sea,
                "forces": [
                    (p, units) for p in theater.powers if (units := theater.units(place, p))
                ],
            }
            for place in theater.neighbors
        },
        "sources": sources,
        "can_land": any("transport" in units for units in sources.values()),
        "arrows": _arrows(state),
        "battles": [(place, _odds_in(state, place)) for place in state.contested()],
        "can_undo": turn.phase == "orders" and bool(state.earlier),
        "log": turn.log[-LOG_LINES_SHOWN:],
    }
