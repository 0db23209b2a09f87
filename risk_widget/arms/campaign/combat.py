"""The combat phase: fire on the way, rockets, raids, and the order of the battles."""

from collections.abc import Sequence

from ..battles.fight import Fight
from ..units import IllegalOrder
from .airfields import rescue_defenders
from .battle_setup import (
    attackers,
    chooser,
    guns_passed,
    land_setup,
    landing_force,
    landing_ships,
    planned_battles,
    planned_captures,
    planned_raids,
    raid_dice,
    raiders,
    sea_setup,
)
from .board import SEA
from .control import take
from .state import GUN, PLANES, Engagement, Piece, State


def begin_combat(state: State) -> None:
    """All orders are final now (G30)."""
    state.battles, state.raids = tuple(planned_battles(state)), tuple(planned_raids(state))
    state.sea_battles = tuple(place for place in state.battles if place in SEA)
    own = state.own()
    spent = [p for p in own if (len(p.path) > 1 or p.target) and p.unit not in PLANES]
    lent = [p for p in state.pieces.values() if p.target and p.power != state.power]  # G12
    state.put(piece._replace(is_done=True) for piece in spent + lent)
    for gun in [piece for piece in own if piece.unit == GUN and piece.target]:
        _damage(state, str(gun.target), state.roll(1), "rocket")
    planes = [piece for piece in own if piece.unit in PLANES]
    for place in dict.fromkeys(place for plane in planes for place in guns_passed(state, plane)):
        passing = [p for p in planes if p.id in state.pieces and place in guns_passed(state, p)]
        _fire_at(state, passing, f"to the AA gun in {place}")
    for place in planned_captures(state):
        _take_unopposed(state, place)
    settle(state)


def _fire_at(state: State, planes: Sequence[Piece], cause: str) -> None:
    faces, needs = state.roll(len(planes)), state.types[GUN].defense
    state.destroy(
        [plane for plane, face in zip(planes, faces, strict=True) if face <= needs], cause
    )


def _damage(state: State, place: str, faces: Sequence[int], kind: str) -> None:
    victim = str(state.owner[place])
    paid = min(sum(faces), state.treasury[victim])
    state.pay(
        victim, -paid, kind, f"{state.power}'s {kind} on {place} cost {victim} {paid} IPC", place
    )


def _raid(state: State, place: str) -> None:
    state.raids = tuple(each for each in state.raids if each != place)
    if state.has_enemy_gun(place):
        _fire_at(state, raiders(state, place), f"in a raid on {place}")
    if bombers := raiders(state, place):
        _damage(state, place, state.roll(len(bombers) * raid_dice(state)), "raid")


def _take_unopposed(state: State, place: str) -> None:
    if place in state.raids:  # which comes first (G7)
        _raid(state, place)
    take(state, place)


def go_ashore(state: State, ships: Sequence[Piece]) -> None:
    cargo = [piece for ship in ships for piece in landing_force(state, ship)]
    state.put(p._replace(path=(*p.path, str(p.target)), target=None) for p in cargo)


def waits_for(state: State, place: str) -> list[str]:
    """The sea battles that come before a landing there (G7)."""
    zones = dict.fromkeys(ship.place for ship in landing_ships(state, place))
    return [zone for zone in zones if zone in state.battles] if place not in SEA else []


def settle(state: State) -> None:
    """Make the landings that nobody opposes, and drop what nobody is left to fight."""
    targets = [p.target for p in state.own() if p.ship is not None and p.target]
    for place in dict.fromkeys([*state.battles, *targets]):
        if waits_for(state, place):
            continue
        ships = [] if place in SEA else landing_ships(state, place)
        if ships and not state.defenders(place):
            go_ashore(state, ships)
            _take_unopposed(state, place)
        if not state.defenders(place) or not (ships or attackers(state, place)):
            state.battles = tuple(each for each in state.battles if each != place)
    state.raids = tuple(place for place in state.raids if raiders(state, place))
    if not state.battles and not state.raids:
        rescue_defenders(state)
        state.put(p._replace(target=None) for p in state.own() if p.unit in PLANES and p.target)
        state.phase = "noncombat_move"


def engage(state: State, place: str) -> None:
    if state.battle:
        raise IllegalOrder("C11", f"The battle for {state.battle.place} must end first")
    if place in state.raids:
        _raid(state, place)
        return settle(state)
    if place not in state.battles:
        raise IllegalOrder("G7", f"There is no battle to fight in {place}")
    if zones := waits_for(state, place):
        raise IllegalOrder(
            "G7", f"The sea battle in {zones[0]} comes before the landing in {place}"
        )
    ships = [] if place in SEA else landing_ships(state, place)
    setup = sea_setup(state, place) if place in SEA else land_setup(state, place, ships)
    assert setup
    came = (p for p in attackers(state, place) if p.unit not in PLANES and len(p.path) > 1)
    origins = tuple(dict.fromkeys(piece.path[-2] for piece in came))
    fight, transports = Fight(setup, None, ()), tuple(ship.id for ship in ships)
    state.battle = Engagement(place, fight, state.power, chooser(state, place), origins, transports)
    state.note(state.power, "battle", f"{state.power} attacked {place}", place)
    return None
