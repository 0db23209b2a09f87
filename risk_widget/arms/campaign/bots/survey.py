"""What a bot reads from a position: what places are worth, and what the enemy can bring there."""

from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cached_property

from ....odds.standard import FACES
from ...developments import HEAVY_BOMBERS, JET, battle_rules
from ...units import HEAVY_DICE, TRANSPORT_ROOM, IllegalOrder
from ..actions import AnyAction
from ..battle_setup import cargo_cost, type_in_battle
from ..board import CAPITALS, LAND_NEAR, SEA, SEA_NEAR, TEAM, TURN_ORDER, VALUES, distances
from ..campaign import Campaign, state_of
from ..movement import is_open
from ..state import COMPLEX, FIXTURES, GUN, PLANES, SHIPS, Piece, State
from ..turns import AXIS_INCOME_TO_WIN, axis_income
from .estimates import NOBODY, Force, Kind, chance, estimate

_TURNS_OF_INCOME = 2.0  # that a territory is worth: we gain its income, and the enemy loses it
_COMPLEX_WORTH = 8  # IPC, as are all worths
_CAPITAL_WORTH = 120
_CLOSE_TO_VICTORY = 10  # IPC of Axis income, within which land counts double
_LAST_CHANCE = 6  # times as much, for the Allies, once the Axis has enough to win
_LATER_WAVES = 0.8  # how much the other enemies add to the strongest one's attack
_LEAST_THRIFT = 0.45
STRONGHOLD = 10  # defenders, from which allies attack in waves
_PATIENCE = 7  # rounds, after which it takes ever greater risks, for as many rounds again
_DARING_THRIFT = 0.4  # the part of its thrift that it gives up by then
_DEADLOCK = 30  # defenders
_ON_THE_WAY = 3  # steps from a capital
_LAND, _CAPITALS = frozenset(VALUES), frozenset(CAPITALS.values())


def tried(view: Campaign, action: AnyAction) -> bool:
    with suppress(IllegalOrder):
        view.play(action)
        return True
    return False


def by_sea(*zones: str) -> dict[str, int]:
    """The steps to every zone from the nearest of these, if nothing is in the way."""
    return distances(frozenset(zones), _LAND)


def is_capital(place: str) -> bool:
    return place in _CAPITALS


def is_troop(piece: Piece) -> bool:
    return piece.unit not in PLANES and piece.unit not in SHIPS and piece.unit not in FIXTURES


def is_idle(piece: Piece) -> bool:
    return not piece.is_done and not piece.target and len(piece.path) == 1


class Survey:
    """From the side of the power whose turn it is, as the position stood when it was made."""

    def __init__(self, view: Campaign) -> None:
        self.state: State = state_of(view)
        self.power, self.team = self.state.power, TEAM[self.state.power]
        self.own = [piece for piece in self.state.own() if piece.unit not in FIXTURES]
        self.capital = CAPITALS[self.power]
        fixtures = [p for p in self.state.pieces.values() if p.unit in FIXTURES]
        self.complexes = [piece.place for piece in fixtures if piece.unit == COMPLEX]
        self._guns = {piece.place for piece in fixtures if piece.unit == GUN} - SEA
        self._attack = {power: self._kinds(power) for power in TURN_ORDER}
        self._defense = {
            name: Kind(unit.cost, unit.defense, unit.air) for name, unit in self.state.types.items()
        }
        self._threats: dict[tuple[str, str | None], Force] = {}
        self._garrisons: dict[str, Force] = {}

    def _kinds(self, power: str) -> dict[str, Kind]:
        held = self.state.developments[power]
        afloat = battle_rules(self.state.rules, True, held).units
        dice = {"bomber": HEAVY_DICE if HEAVY_BOMBERS in held else 1}
        return {
            name: Kind(unit.cost, afloat.get(name, unit).attack * dice.get(name, 1), unit.air)
            for name, unit in self.state.types.items()
        }

    def attacking(self, unit: str) -> Kind:
        return self._attack[self.power][unit]

    def defending(self, unit: str) -> Kind:
        return self._defense[unit]

    def defense_of(self, piece: Piece) -> Kind:
        kind = self._defense[piece.unit]
        if piece.unit == "transport":
            return kind._replace(cost=kind.cost + cargo_cost(self.state, piece))
        if piece.unit == "fighter" and type_in_battle(self.state, piece) == JET:
            return kind._replace(pips=battle_rules(self.state.rules, False, ()).units[JET].defense)
        return kind

    def defense(self, pieces: Iterable[Piece]) -> Force:
        return Force(Counter(map(self.defense_of, pieces)))

    def attack(self, pieces: Iterable[Piece]) -> Force:
        return Force(Counter(self._attack[piece.power][piece.unit] for piece in pieces))

    def garrison(self, place: str) -> Force:
        """The enemy's."""
        if place not in self._garrisons:
            pieces = self.state.defenders(place)
            self._garrisons[place] = self.defense(pieces) if pieces else NOBODY
        return self._garrisons[place]

    def friends(self, place: str) -> list[Piece]:
        """Our side's units that would fight there."""
        ours = [p for p in self.state.stacks[place] if TEAM[p.power] == self.team]
        if place in SEA:
            return [piece for piece in ours if piece.unit in SHIPS or piece.unit in PLANES]
        return [piece for piece in ours if piece.unit not in FIXTURES]

    def flak(self, place: str) -> float:
        return self.state.types[GUN].defense / FACES if place in self._guns else 0.0

    @cached_property
    def enemy_land(self) -> list[str]:
        return [p for p, owner in self.state.owner.items() if owner and TEAM[owner] != self.team]

    @cached_property
    def lead(self) -> float:
        """Our side's income over the enemy's."""
        theirs = sum(VALUES[place] for place in self.enemy_land)
        ours = sum(VALUES[p] for p, owner in self.state.owner.items() if TEAM[owner] == self.team)
        return max(ours, 1) / max(theirs, 1)

    @property
    def daring(self) -> float:
        """From 0 to 1, as the war drags on."""
        return min(max(self.state.round / _PATIENCE - 1, 0), 1)

    @cached_property
    def thrift(self) -> float:
        """The weight of our own losses. The richer side gains by an even trade."""
        return max(min(self.lead**-0.5, 1.0), _LEAST_THRIFT) * (1 - _DARING_THRIFT * self.daring)

    @cached_property
    def objective(self) -> str | None:
        """The enemy's capital that is nearest to one of ours. Allies thus agree on it."""
        ways = distances(frozenset(c for p, c in CAPITALS.items() if TEAM[p] == self.team))
        theirs = [place for place in CAPITALS.values() if place in self.enemy_land]
        return min(theirs, key=ways.__getitem__, default=None)

    @property
    def is_siege(self) -> bool:
        """Whether that capital is an island."""
        return self.objective is not None and not LAND_NEAR[self.objective]

    @cached_property
    def is_deadlock(self) -> bool:
        """Whether that capital has so many defenders that a few more troops change nothing."""
        return self.objective is not None and self.garrison(self.objective).size >= _DEADLOCK

    @cached_property
    def _turns_of_income(self) -> float:
        short = AXIS_INCOME_TO_WIN - axis_income(self.state)
        if short <= 0 and self.team != "Axis":
            return _TURNS_OF_INCOME * _LAST_CHANCE
        return _TURNS_OF_INCOME * (1 + (short <= _CLOSE_TO_VICTORY))

    def worth(self, place: str) -> float:
        if place in SEA:
            return 0.0
        extra = _COMPLEX_WORTH * (place in self.complexes)
        return self._turns_of_income * VALUES[place] + extra + _CAPITAL_WORTH * is_capital(place)

    @cached_property
    def _enemies(self) -> dict[str, list[tuple[Piece, int]]]:
        """A piece of each group, and their number. Troops go by place, others by "sea" or "air"."""
        groups: dict[tuple[str, str, str], list[Piece]] = {}
        for piece in self.state.pieces.values():
            if TEAM[piece.power] != self.team and piece.unit not in FIXTURES:
                groups.setdefault((piece.power, piece.path[-1], piece.unit), []).append(piece)
        found: dict[str, list[tuple[Piece, int]]] = {"sea": [], "air": []}
        for (_, place, unit), pieces in groups.items():
            key = "air" if unit in PLANES else "sea" if unit in SHIPS else place
            found.setdefault(key, []).append((pieces[0], len(pieces)))
        return found

    @cached_property
    def _enemy_fields(self) -> dict[str, int]:
        return distances(frozenset(self.enemy_land), self.state.neutrals)

    @cached_property
    def _enemy_waters(self) -> list[tuple[Piece, int, dict[str, str]]]:
        """Each group of ships, with the zones that it can reach and the zone before each."""
        found = []
        for ship, number in self._enemies["sea"]:
            zones = {ship.place: ship.place}
            for _ in range(self.state.reach(ship)):
                for here in list(zones):
                    for there in SEA_NEAR[here]:
                        if there not in zones and is_open(self.state, here, there, ship.power):
                            zones[there] = here
            found.append((ship, number, zones))
        return found

    def _marchers(self, place: str, without: Collection[str | None]) -> list[tuple[Piece, int]]:
        near = [there for there in LAND_NEAR[place] if there not in without]
        found = [group for there in near for group in self._enemies.get(there, ())]
        gaps = [p for p in near if self.state.owner[p] and not self._is_barred(p, place)]
        for there in dict.fromkeys(beyond for gap in gaps for beyond in LAND_NEAR[gap]):
            if there not in near and there not in without:
                found += [g for g in self._enemies.get(there, ()) if self.state.reach(g[0]) > 1]
        return found

    def _is_barred(self, gap: str, place: str) -> bool:
        """A capital does not count on troops of ours that may yet leave for an attack."""
        may_leave = is_capital(place) and self.state.phase not in ("noncombat_move", "placement")
        troops = filter(is_troop, self.friends(gap))
        return any(piece.power != self.power or not may_leave for piece in troops)

    def menace(self, capital: str) -> float:
        """The chance that the enemy's armies on the way there would beat ours that are at hand."""
        return chance(self.on_the_way(capital), self.defense(self.at_hand(capital)))

    def at_hand(self, capital: str) -> list[Piece]:
        return [p for place in (capital, *LAND_NEAR[capital]) for p in self.friends(place)]

    def on_the_way(self, capital: str) -> Force:
        ways = distances(frozenset([capital]), self.state.neutrals | SEA)
        near = [place for place, steps in ways.items() if steps <= _ON_THE_WAY]
        groups = [group for place in near for group in self._enemies.get(place, ())]
        coming = {piece.power for piece, _ in groups}
        groups += [group for group in self._enemies["air"] if group[0].power in coming]
        return self._in_waves(groups)

    def _landers(self, place: str, without: Collection[str | None]) -> list[tuple[Piece, int]]:
        found, types = list[tuple[Piece, int]](), self.state.types
        taken = Counter[int]()
        for ship, number, zones in self._enemy_waters:
            ends = [zone for zone in SEA_NEAR[place] if zone in zones]
            if ship.unit != "transport" or not ends or ship.place in without:
                continue
            passed = [
                ship.place,
                *ends,
                *(z for e in ends for z in SEA_NEAR[e] if zones.get(z) == ship.place),
            ]
            ports = [p for zone in passed for p in LAND_NEAR[zone] if p not in LAND_NEAR[place]]
            room = number * TRANSPORT_ROOM
            cargo = [
                group
                for port in dict.fromkeys([ship.place, *ports])
                for group in self._enemies.get(port, ())
                if port not in without and group[0].power == ship.power
            ]
            for piece, waiting in sorted(cargo, key=lambda group: types[group[0].unit].load):
                if some := min(waiting - taken[piece.id], room // types[piece.unit].load):
                    found.append((piece, some))
                    taken[piece.id] += some
                    room -= some * types[piece.unit].load
        return found

    def _fliers(self, place: str, without: Collection[str | None]) -> list[tuple[Piece, int]]:
        ways, found = distances(frozenset([place]), self.state.neutrals), []
        home = max(self._enemy_fields.get(place, len(SEA)), 1)
        has_deck = any(
            ship.unit == "carrier" and place in zones for ship, _, zones in self._enemy_waters
        )
        for plane, number in self._enemies["air"]:
            back = 0 if has_deck and plane.unit == "fighter" else home
            is_near = ways.get(plane.place, len(SEA)) + back <= self.state.reach(plane)
            if is_near and plane.place not in without:
                found.append((plane, number))
        return found

    def threat(self, place: str, beaten: str | None = None) -> Force:
        """All that the enemy can attack it with in the next round, less any units in `beaten`."""
        if (place, beaten) not in self._threats:
            without = place, beaten
            if place in SEA:
                near = (each for each in self._enemy_waters if place in each[2])
                groups = [(ship, n) for ship, n, _ in near if ship.place not in without]
            else:
                groups = self._marchers(place, without) + self._landers(place, without)
            can_take = {piece.power for piece, _ in groups}
            groups += [
                g for g in self._fliers(place, without) if place in SEA or g[0].power in can_take
            ]
            self._threats[place, beaten] = self._in_waves(groups)
        return self._threats[place, beaten]

    def later_waves(self, target: str) -> float:
        """The strength with which allies can attack a territory before its owner's next turn."""
        state, ways = self.state, distances(frozenset([target]), self.state.neutrals)
        first, strength = TURN_ORDER.index(self.power), 0.0
        for power in TURN_ORDER[first + 1 :] + TURN_ORDER[:first]:
            if power == state.owner[target]:
                break
            near = [p for place in LAND_NEAR[target] for p in state.stacks[place]]
            troops = [piece for piece in near if piece.power == power and is_troop(piece)]
            if TEAM[power] == self.team and troops:
                planes = [p for p in state.pieces.values() if p.power == power and p.unit in PLANES]
                planes = [p for p in planes if ways.get(p.place, len(SEA)) < state.reach(p)]
                strength += self.attack(troops + planes).strength
        return strength

    def _in_waves(self, groups: list[tuple[Piece, int]]) -> Force:
        counts: dict[str, dict[Kind, float]] = {}
        for piece, number in groups:
            kinds, kind = counts.setdefault(piece.power, {}), self._attack[piece.power][piece.unit]
            kinds[kind] = kinds.get(kind, 0) + number
        forces = [force for force in map(Force, counts.values()) if force.pips]
        if len(forces) <= 1:
            return forces[0] if forces else NOBODY
        *others, first = sorted(forces, key=lambda force: force.strength)
        later = _LATER_WAVES * sum(force.strength for force in others)
        return Force(first.counts, 1 + later / first.strength)

    def fall(self, place: str, defenders: Force, beaten: str | None = None) -> float:
        """The chance that the place is lost, if the enemy sends all that it can."""
        threat, flak = self.threat(place, beaten), self.flak(place)
        return chance(threat.after_flak(flak) if flak else threat, defenders)

    def risk(self, place: str, defenders: Force, stake: float = 0.0) -> float:
        """What the enemy gains by attacking these, in IPC, with `stake` for the place itself."""
        if not (threat := self.threat(place)).size:
            return 0.0
        attack = estimate(threat, defenders, self.flak(place))
        return max(attack.trade + attack.chance * stake, 0.0)
