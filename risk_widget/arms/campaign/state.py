"""A campaign's position. Rules change a copy of it, so that a refusal changes nothing."""

import copy
import random
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ...inputs import count
from ...odds.standard import FACES
from ..battles.fight import Fight
from ..developments import CARRIER, EXTRA_RANGE, LONG_RANGE, SUBMARINE
from ..units import Rules, Unit, capitalized_label, in_words
from .board import CAPITALS, SEA, TEAM, TURN_ORDER, VALUES

Phase = Literal[
    "research", "purchase", "combat_move", "combat", "noncombat_move", "placement", "over"
]
GUN, COMPLEX = "aa_gun", "industrial_complex"
FIXTURES = (GUN, COMPLEX)  # they never fight, and change hands with their territory
PLANES = ("fighter", "bomber")
SHIPS = ("transport", "submarine", "carrier", "battleship")
NEW_UNITS = ("cavalry", "trooper", "artillery")


class Piece(NamedTuple):
    """One unit on the board."""

    id: int
    unit: str
    power: str
    path: tuple[str, ...]  # where it began the turn, and each place since
    ship: int | None = None  # the transport or carrier that it is on, or has left in this turn
    target: str | None = None  # that it is to fire at, raid or land in
    is_done: bool = False  # whether it can move no more in this turn

    @property
    def place(self) -> str:
        return self.path[-1]


class Event(NamedTuple):
    """A line of the log. `ipc` is what `power` gains, and `units` what it gains on the board."""

    round: int
    power: str
    kind: str
    text: str
    place: str | None = None
    ipc: int = 0
    units: Mapping[str, int] = {}


class Engagement(NamedTuple):
    """The battle that is being fought, or the last one."""

    place: str
    fight: Fight
    attacker: str
    defender: str  # the power that chooses for all the defenders (G42)
    origins: tuple[str, ...]  # from which attackers came, and so to which they may go back
    transports: tuple[int, ...]  # that are landing, in the order of the fight's
    rolled: int = 0  # the last round for which the attacker has called for the dice


def unit_types(rules: Rules, expansion: bool) -> dict[str, Unit]:
    kept = {name: unit for name, unit in rules.units.items() if expansion or name not in NEW_UNITS}
    battleship = kept.pop("battleship")
    ships = {"submarine": SUBMARINE, "carrier": CARRIER, "battleship": battleship}
    return {**kept, **ships, COMPLEX: Unit(0, 0, move=0, cost=15)}


def name_of(piece: Piece) -> str:
    """As the subject of a sentence about its kind."""
    return capitalized_label(piece.unit, 2)


def tally(pieces: Iterable[Piece]) -> dict[str, int]:
    return dict(Counter(piece.unit for piece in pieces))


@dataclass
class State:
    rules: Rules
    types: Mapping[str, Unit]
    owner: dict[str, str | None]
    treasury: dict[str, int]
    developments: dict[str, frozenset[str]]
    stacks: dict[str, tuple[Piece, ...]]  # by place
    pieces: dict[int, Piece] = field(default_factory=dict)  # the same, by id
    next_id: int = 0
    complexes_bought: int = 0
    round: int = 1
    power: str = TURN_ORDER[0]  # whose turn it is
    phase: Phase = "research"
    winner: str | None = None

    # Of this turn:
    began: Mapping[str, str | None] = field(default_factory=dict)  # each territory's owner
    held: frozenset[str] = frozenset()  # the territories that were friendly then
    neutrals: frozenset[str] = frozenset()  # that nobody controls yet
    purchases: dict[str, int] = field(default_factory=dict)  # still to be placed
    built: dict[str, int] = field(default_factory=dict)  # by complex
    battles: tuple[str, ...] = ()  # still to be fought
    raids: tuple[str, ...] = ()
    sea_battles: tuple[str, ...] = ()  # fought or not
    battle: Engagement | None = None
    last_battle: Engagement | None = None

    seed: int | None = None
    supplied: tuple[int, ...] = ()  # faces that are used before the seed's
    supplied_used: int = 0
    dice_rolled: int = 0
    new_dice: list[int] = field(default_factory=list)  # since the copy was made
    new_events: list[Event] = field(default_factory=list)

    def copy(self) -> "State":
        twin = copy.copy(self)
        for name in "owner", "treasury", "developments", "stacks", "pieces", "purchases", "built":
            setattr(twin, name, getattr(self, name).copy())
        twin.new_dice, twin.new_events = [], []
        if self.battle:
            twin.battle = self.battle._replace(fight=copy.copy(self.battle.fight))
        return twin

    def roll(self, dice: int) -> list[int]:
        faces = list(self.supplied[self.supplied_used : self.supplied_used + dice])
        self.supplied_used += len(faces)
        if len(faces) < dice:
            if self.seed is None:
                wanted = count(dice, "die", "dice")
                raise ValueError(f"The next roll has {wanted}, and {len(faces)} given are left")
            # Python promises the same numbers from `random()` in every version.
            draw = random.Random(f"{self.seed}:{self.dice_rolled}").random
            faces += [1 + int(FACES * draw()) for _ in range(dice - len(faces))]
        self.dice_rolled += dice
        self.new_dice += faces
        return faces

    def note(self, power: str, kind: str, text: str, place: str | None = None) -> None:
        self.new_events.append(Event(self.round, power, kind, text, place))

    def pay(self, power: str, ipc: int, kind: str, text: str, place: str | None = None) -> None:
        """To the power, or from it if `ipc` is negative."""
        self.treasury[power] += ipc
        self.new_events.append(Event(self.round, power, kind, text, place, ipc))

    def add(self, unit: str, power: str, place: str, is_done: bool = False) -> Piece:
        piece = self.pieces[self.next_id] = Piece(
            self.next_id, unit, power, (place,), None, None, is_done
        )
        self.stacks[place] += (piece,)
        self.next_id += 1
        return piece

    def put(self, changed: Iterable[Piece]) -> None:
        """Replace the pieces that have these ids."""
        by_id = {piece.id: piece for piece in changed}
        self._lift(by_id)
        self.pieces.update(by_id)
        for place in dict.fromkeys(piece.place for piece in by_id.values()):
            come = [piece for piece in by_id.values() if piece.place == place]
            self.stacks[place] = tuple(sorted([*self.stacks[place], *come]))

    def _lift(self, ids: Mapping[int, Piece]) -> None:
        for place in {self.pieces[each].place for each in ids}:
            self.stacks[place] = tuple(p for p in self.stacks[place] if p.id not in ids)

    def destroy(self, lost: Iterable[Piece], cause: str) -> None:
        """With the cargo of any transports among them (G13)."""
        gone = {piece.id: self.pieces[piece.id] for piece in lost}
        for ship in [piece for piece in gone.values() if piece.unit == "transport"]:
            gone |= {piece.id: piece for piece in self.aboard(ship)}
        self._lift(gone)
        for power, place in dict.fromkeys((piece.power, piece.place) for piece in gone.values()):
            units = tally(p for p in gone.values() if (p.power, p.place) == (power, place))
            text, change = (
                f"{power} lost {in_words(units)} {cause}",
                {u: -n for u, n in units.items()},
            )
            self.new_events.append(Event(self.round, power, "loss", text, place, 0, change))
        for each in gone:
            del self.pieces[each]

    def is_ally(self, power: str | None) -> bool:
        """Of the power whose turn it is, which is its own ally."""
        return TEAM[power] == TEAM[self.power]

    def is_friendly(self, place: str) -> bool:
        """A sea zone is friendly unless it has an enemy ship (G6)."""
        if place not in SEA:
            return self.is_ally(self.owner[place])
        return all(self.is_ally(p.power) for p in self.stacks[place] if p.unit in SHIPS)

    def defenders(self, place: str) -> list[Piece]:
        """The enemy's units that would fight there. Cargo does not (G13)."""
        team, is_sea = TEAM[self.power], place in SEA
        return [
            piece
            for piece in self.stacks[place]
            if TEAM[piece.power] != team
            and (
                piece.unit in SHIPS or piece.unit in PLANES
                if is_sea
                else piece.unit not in FIXTURES
            )
        ]

    def own(self, place: str | None = None) -> list[Piece]:
        pieces = self.pieces.values() if place is None else self.stacks[place]
        return [piece for piece in pieces if piece.power == self.power]

    def aboard(self, ship: Piece) -> list[Piece]:
        return [piece for piece in self.stacks[ship.place] if piece.ship == ship.id]

    def fixture(self, place: str, unit: str) -> Piece | None:
        """A territory's AA gun or its complex."""
        return next((piece for piece in self.stacks[place] if piece.unit == unit), None)

    def has_enemy_gun(self, place: str) -> bool:
        gun = place not in SEA and self.fixture(place, GUN)
        return bool(gun and not self.is_ally(gun.power))

    def has_capital(self, power: str) -> bool:
        return self.owner[CAPITALS[power]] == power

    def income(self, power: str) -> int:
        return sum(VALUES[place] for place, owner in self.owner.items() if owner == power)

    def reach(self, piece: Piece) -> int:
        """The steps that it can take in a whole turn."""
        is_long = piece.unit in PLANES and LONG_RANGE in self.developments[piece.power]
        return self.types[piece.unit].move + EXTRA_RANGE * is_long

    def steps_left(self, piece: Piece) -> int:
        return self.reach(piece) - len(piece.path) + 1
