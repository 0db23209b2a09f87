"""What the battle board shows of a turn in a theater. js/battle_board/types.js mirrors it."""

from collections import Counter
from functools import partial
from itertools import pairwise

from ...arms import Odds, Scenario, Theater, Turn
from ...arms.theaters.movement import Piece, nearby
from ...arms.theaters.orders import Orders
from ...table.messages import Json
from .battle import LOG_LINES_SHOWN, odds_view


def _is_free(theater: Theater, piece: Piece) -> bool:
    steps_left = theater.rules.units[piece.unit].move - len(piece.trail) + 1
    can_fire = theater.rules.units[piece.unit].gun or piece.unit == "battleship"
    is_spent = (
        piece.target or piece.ship is not None or theater._has_enemies(piece.place, piece.power)
    )
    return not is_spent and (steps_left > 0 or can_fire)


def _sources(turn: Turn) -> dict[str, Counter[str]]:
    sources: dict[str, Counter[str]] = {}
    for piece in turn._pieces if turn.phase == "orders" else ():
        if piece.power == turn.power and _is_free(turn._start, piece):
            sources.setdefault(piece.place, Counter())[piece.unit] += 1
    return sources


def reach_view(turn: Turn, source: str) -> Json:
    """Where each type in a place can be sent, with the guns entering and with them outside."""
    orders = Orders(turn._start, turn.power, turn._pieces)
    return {
        unit: {
            key: [
                target
                for target in nearby(turn._start, unit, source)
                if orders.can_send(unit, source, target, next_door)
            ]
            for key, next_door in (("entering", False), ("outside", True))
        }
        for unit in _sources(turn).get(source, ())
    }


def _arrows(turn: Turn) -> list[tuple[str, str, bool]]:
    """Each move, and each order to fire, that bears on a battle still to come."""
    arrows, coming = [], turn._start.neighbors if turn.phase == "orders" else turn._contested()
    for piece in turn._living().values():
        if piece.unit == "transport" or (piece.target or piece.place) not in coming:
            continue
        flies = turn._start.rules.units[piece.unit].air
        stops = (piece.trail[0], piece.place) if flies else piece.trail
        arrows += [(here, there, False) for here, there in pairwise(stops) if here != there]
        if piece.target:
            arrows.append((piece.place, piece.target, True))
    return list(dict.fromkeys(arrows))


def _odds_in(turn: Turn, place: str) -> Odds:
    return turn._battle(place).odds()


def _briefing(turn: Turn, scenario: Scenario, for_defender: bool) -> str:
    """The task, and how it came out once the turn is done."""
    start, end, goal = turn._start, turn.theater, scenario.objective
    if turn.phase != "done":
        return f"Hold {goal} against {turn.power}." if for_defender and goal else scenario.briefing
    taken = [place for place in start.owner if end.owner[place] != start.owner[place]]
    verdict = f"{turn.power} takes {', '.join(taken) or 'nothing'}"
    if goal and goal not in taken:
        verdict = f"{end.owner[goal]} holds {goal}" + f", and {verdict}" * bool(taken)
    lost = Counter[bool]()
    for piece in map(turn._pieces.__getitem__, turn._dead):
        lost[piece.power == turn.power] += start.rules.units[piece.unit].cost
    return f"{verdict}. The attacker lost {lost[True]} IPC, and the defender {lost[False]}."


def map_view(turn: Turn, scenario: Scenario, for_defender: bool) -> Json:
    theater, sources = turn.theater, _sources(turn)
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
        "arrows": _arrows(turn),
        "battles": [
            (place, odds_view(partial(_odds_in, turn, place))) for place in turn._contested()
        ],
        "can_undo": turn.phase == "orders" and bool(turn._earlier),
        "log": turn.log[-LOG_LINES_SHOWN:],
    }
