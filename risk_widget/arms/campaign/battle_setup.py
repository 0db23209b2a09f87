"""The battles and raids that the pieces on the board make, and their odds."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from ...odds.standard import FACES
from ..battles.fight import fight_state
from ..battles.sea_battle import loaded_transports_last
from ..combat.setup import LargeSetup, Setup
from ..combat.stages import after_losses, first_position, usual_losses
from ..combat.terms import Terms
from ..developments import HEAVY_BOMBERS, JET, JETS, battle_rules
from ..odds.landing import Case, LandingOdds, SeaOdds
from ..odds.report import Odds
from ..odds.rounds import TooLarge
from ..units import HEAVY_DICE, LOADED, PASSENGER
from .board import NEIGHBORS, SEA, SEA_NEAR, TURN_ORDER
from .state import FIXTURES, PLANES, SHIPS, Piece, State, tally

_MOST_CASES = 60  # of transports that get through, over all of a landing's zones


class RaidOdds(NamedTuple):
    expected_damage: float  # in IPC
    expected_bombers_lost: float


def attackers(state: State, place: str) -> list[Piece]:
    """Those in the place itself: not raiders, not cargo, but an ally's fighters on carriers."""
    if place not in SEA:
        return [p for p in state.own(place) if p.unit not in FIXTURES and not p.target]
    afloat = (p for p in state.stacks[place] if p.unit in SHIPS or p.unit in PLANES)
    return [piece for piece in afloat if state.is_ally(piece.power)]


def raiders(state: State, place: str) -> list[Piece]:
    return [piece for piece in state.own(place) if piece.unit == "bomber" and piece.target]


def landing_force(state: State, ship: Piece) -> list[Piece]:
    return [piece for piece in state.aboard(ship) if piece.target]


def landing_ships(state: State, place: str) -> list[Piece]:
    near = (piece for zone in SEA_NEAR[place] for piece in state.stacks[zone])
    return [
        p for p in near if p.unit == "transport" and p.target == place and landing_force(state, p)
    ]


def planned_battles(state: State) -> list[str]:
    """Where the combat moves so far meet defenders, and where they land from a hostile zone."""
    moved = [piece for piece in state.own() if len(piece.path) > 1 or piece.target]
    entered = {p.place for p in moved if state.defenders(p.place) and attackers(state, p.place)}
    cargo = [piece for piece in moved if piece.ship is not None and piece.target]
    invaded = {p.target for p in cargo if p.place in entered or state.defenders(str(p.target))}
    return sorted(
        (p for p in NEIGHBORS if p in entered or p in invaded), key=lambda p: p not in SEA
    )


def planned_raids(state: State) -> list[str]:
    return list(dict.fromkeys(p.place for p in state.own() if p.unit == "bomber" and p.target))


def planned_captures(state: State) -> list[str]:
    """The enemy territories without defenders that land units have entered or passed."""
    troops = (p for p in state.own() if p.unit not in (*PLANES, *SHIPS) and p.ship is None)
    entered = dict.fromkeys(place for piece in troops for place in piece.path[1:])
    return [
        place for place in entered if not state.is_friendly(place) and not state.defenders(place)
    ]


def guns_passed(state: State, plane: Piece) -> list[str]:
    """On its way. The gun where it ends fires in the battle or the raid there (G30)."""
    passed = dict.fromkeys(plane.path[1:])
    return [place for place in passed if place != plane.place and state.has_enemy_gun(place)]


def type_in_battle(state: State, piece: Piece) -> str:
    if piece.unit == "transport" and state.aboard(piece):
        return LOADED
    if piece.unit != "fighter" or piece.power == state.power:
        return piece.unit
    if state.is_ally(piece.power):
        return PASSENGER
    return JET if JETS in state.developments[piece.power] else piece.unit


def _force(state: State, pieces: Sequence[Piece]) -> Mapping[str, int]:
    return Counter(type_in_battle(state, piece) for piece in pieces)


def cargo_cost(state: State, ship: Piece) -> int:
    return sum(state.types[piece.unit].cost for piece in state.aboard(ship))


def chooser(state: State, place: str) -> str:
    """The defending power with the most units there, or of those the first in turn (G42)."""
    sizes = Counter(piece.power for piece in state.defenders(place))
    return max(TURN_ORDER, key=sizes.__getitem__)


def sea_setup(state: State, zone: str) -> Setup:
    rules = battle_rules(state.rules, True, state.developments[state.power])
    return LargeSetup(
        _force(state, attackers(state, zone)),
        _force(state, state.defenders(zone)),
        attacker_order=loaded_transports_last(rules, ()),
        defender_order=("transport", "submarine", LOADED),
        rules=rules,
    )


def land_setup(state: State, place: str, ships: Sequence[Piece]) -> Setup | None:
    """With these transports landing. None if nobody is left to attack."""
    entering = attackers(state, place)
    if not entering and not ships:
        return None
    near = [p for there in NEIGHBORS[place] for p in state.own(there) if p.target == place]
    zones = {ship.place for ship in ships}
    return LargeSetup(
        tally(entering),
        _force(state, state.defenders(place)),
        remote_artillery=sum(p.unit == "artillery" and p.ship is None for p in near),
        transports=[tally(landing_force(state, ship)) for ship in ships],
        battleships=sum(p.unit == "battleship" and p.place in zones for p in near),
        aa_gun=state.has_enemy_gun(place),
        keep_land_unit=True,
        rules=battle_rules(state.rules, False, state.developments[state.power]),
    )


def _sea_odds(state: State, zone: str) -> SeaOdds:
    if state.battle and state.battle.place == zone:
        terms, at, hits, _ = fight_state(state.battle.fight)
        return SeaOdds(
            terms, after_losses(terms, at, usual_losses(terms, at, hits)) if any(hits) else at
        )
    return SeaOdds(terms := Terms(sea_setup(state, zone)), first_position(terms))


def _is_contested(state: State, zone: str) -> bool:
    """A battle can go on after the last defending ship has been hit."""
    return zone in state.battles or not state.is_friendly(zone)


def _survivors(state: State, zone: str, ships: list[Piece]) -> Iterator[tuple[list[Piece], float]]:
    """Of these transports, if those with the cheapest cargo are the first to sink."""
    if not _is_contested(state, zone):
        yield ships, 1.0
        return
    loaded = [p for p in attackers(state, zone) if type_in_battle(state, p) == LOADED]
    loaded.sort(key=lambda ship: (cargo_cost(state, ship), ship.id), reverse=True)
    for number, chance in _sea_odds(state, zone).transports_through().items():
        yield [ship for ship in ships if ship in loaded[:number]], chance


def battle_odds(state: State, place: str) -> Odds | LandingOdds:
    """As the pieces stand, so without any AA fire on the way that is still to come."""
    if place in SEA:
        return _sea_odds(state, place)
    if state.battle and state.battle.place == place:
        return state.battle.fight.odds()
    ships = landing_ships(state, place)
    zones = dict.fromkeys(ship.place for ship in ships)
    is_clear = not any(_is_contested(state, zone) for zone in zones)
    if is_clear and (setup := land_setup(state, place, ships)):
        return Odds(terms := Terms(setup), first_position(terms))
    ends = [list(_survivors(state, z, [s for s in ships if s.place == z])) for z in zones]
    if math.prod(map(len, ends)) > _MOST_CASES:
        raise TooLarge(f"The sea battles off {place} can end in too many ways for exact odds")
    cases: list[Case] = []
    for end in product(*ends):
        through = [ship for left, _ in end for ship in left]
        cases.append(
            (land_setup(state, place, through), len(through), math.prod(p for _, p in end))
        )
    return LandingOdds(cases)


def raid_dice(state: State) -> int:
    return HEAVY_DICE if HEAVY_BOMBERS in state.developments[state.power] else 1


def raid_odds(state: State, place: str) -> RaidOdds:
    """With the AA fire on the way, and the most that the victim can pay."""
    spared, die = 1 - state.types["aa_gun"].defense / FACES, np.r_[0, np.ones(FACES)] / FACES
    damage, lost = np.ones(1), 0.0
    for bomber in raiders(state, place):
        on_the_way = len(guns_passed(state, bomber)) if state.phase == "combat_move" else 0
        arrives = spared ** (on_the_way + state.has_enemy_gun(place))
        its_own = arrives * np.polynomial.polynomial.polypow(die, raid_dice(state))
        its_own[0] += 1 - arrives
        damage, lost = np.convolve(damage, its_own), lost + 1 - arrives
    paid = np.minimum(np.arange(len(damage)), state.treasury[str(state.owner[place])])
    return RaidOdds(float(paid @ damage), lost)
