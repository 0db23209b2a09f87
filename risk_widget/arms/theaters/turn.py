"""A power's turn in a theater: orders, then the battles, then their results."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from ...inputs import flag, named, shown
from ...odds.dice import STANDARD, generator
from ..battles.battle import Battle
from ..battles.fight import Fight, checked_faces
from ..names import ByName
from ..units import SHIPS, SUPPORT, IllegalOrder, Units, UnitsLike, in_words
from .movement import Piece, airfield, has_flak
from .orders import Orders
from .theater import Theater

_VERBS = {
    "move": "{} from {} to {}",
    "fire": "{} from {} to fire at {}",
    "ship": "{} from {} by sea to {}",
}


class Turn:
    """`phase` is "orders" until `launch`, then "battles", and "done" when all have been fought.

    A path names where the units stand, any places on the way, and where they go or fire.
    """

    def __init__(self, theater: Theater, power: str, seed: int | None = None) -> None:
        if not isinstance(theater, Theater):
            raise ValueError(f"A turn is played in an rw.arms.Theater, not {shown(theater)}")
        self._start, self.power, self._chance = theater, theater._power(power), generator(seed)
        self._owner = dict(theater.owner)
        self._pieces = [
            Piece(unit, owner, (place,))
            for (place, owner), units in theater._units.items()
            for unit, number in units.items()
            for _ in range(number)
        ]
        self._dead: set[int] = set()
        self._earlier: list[tuple[list[Piece], int]] = []
        self._pending: list[str] | None = None  # territories, once the attack is launched
        self._fighting: tuple[str, Fight] | None = None
        self._watchers: list[Callable[[], None]] = []
        self.log: list[str] = []

    @property
    def phase(self) -> str:
        return "orders" if self._pending is None else "battles" if self._pending else "done"

    @property
    def theater(self) -> Theater:
        """As it stands now. Once the turn is done, the next turn can begin from it."""
        units: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for piece in self._living().values():
            units[piece.place, piece.power][piece.unit] += 1
        return self._start._with(self._owner, {key: dict(force) for key, force in units.items()})

    def move(self, units: UnitsLike, *path: str) -> None:
        """March, fly or sail. Given only its two ends, a path is found."""
        self._order(Orders.move, units, path)

    def fire(self, units: UnitsLike, *path: str) -> None:
        """Guns or battleships move along the path, and fire at its last place from outside."""
        self._order(Orders.fire, units, path)

    def ship(self, units: UnitsLike, *path: str) -> None:
        """Load as many transports as it takes, and land the units at the end of the path."""
        self._order(Orders.ship, units, path)

    def send(self, units: UnitsLike, source: str, target: str, *, next_door: bool = True) -> None:
        """Whichever of the other orders suits each type. With `next_door`, guns stay outside."""
        orders, force, (source, target) = self._begin_order(units, (source, target))
        by_means: defaultdict[str, Units] = defaultdict(dict)
        for unit, number in force.items():
            by_means[orders.send(unit, number, source, target, flag(next_door, "next_door"))][
                unit
            ] = number
        self._accept(
            orders.pieces,
            [_VERBS[m].format(in_words(u), source, target) for m, u in by_means.items()],
        )

    def undo(self) -> None:
        """Take back the last order."""
        self._check_giving_orders()
        if not self._earlier:
            raise ValueError("There is no order to take back")
        self._pieces, lines = self._earlier.pop()
        del self.log[lines:]
        self._tell()

    def battles(self) -> dict[str, Battle]:
        """Those still to be fought, by territory. Before `launch`, those that the orders make."""
        return ByName({place: self._battle(place) for place in self._contested()})

    def launch(self) -> None:
        """End the orders. AA guns fire at planes that pass over, and empty territories fall."""
        self._check_giving_orders()
        self._check_support()
        self.battles()  # one that is too large is refused while the orders can still be changed
        self._fly_over()
        self._pending = self._contested()
        for piece in self._living().values():
            if piece.power == self.power and self._is_land(piece):
                for place in piece.trail:
                    if place not in self._pending and self._is_theirs(place):
                        self._capture(place)
        self._fly_home(lambda place: place not in (self._pending or ()))
        self._tell()

    def start(self, territory: str, *, dice: Iterable[int] | None = None) -> Fight:
        """Begin one battle. Its result is applied to the theater when it ends."""
        if not self._contested():
            raise ValueError("There is no battle to fight: no units face defenders")
        place = named(territory, self._contested(), "battle")
        dice = None if dice is None else checked_faces(dice)
        if self._pending is None:
            self.launch()
        if place not in self._contested():
            raise ValueError(
                f"The attack is launched, but AA fire left nobody to fight for {place}"
            )
        if self._fighting and self._fighting[0] != place:
            raise IllegalOrder("C11", f"The battle for {self._fighting[0]} must end first")
        if not self._fighting:
            seed = None if dice is not None else int(self._chance.integers(2**63))
            fight = self._battle(place).start(seed, dice=dice)
            self._fighting = place, fight
            fight._watchers.append(self._follow_fight)
            self._follow_fight()  # units that roll no dice have finished already
            return fight
        if dice is not None:
            raise ValueError(f"The battle for {place} has begun. Give its dice to roll()")
        return self._fighting[1]

    def finish(self) -> Theater:
        """Fight every battle to the end, by its usual loss orders."""
        if self._pending is None:
            self.launch()
        while self._pending:
            self.start(self._fighting[0] if self._fighting else self._pending[0]).finish()
        return self.theater

    def _tell(self) -> None:
        for watcher in self._watchers:
            watcher()

    def _check_giving_orders(self) -> None:
        if self._pending is not None:
            raise IllegalOrder("B13", "All orders are given before the first die is rolled")

    def _begin_order(
        self, units: UnitsLike, path: Sequence[str]
    ) -> tuple[Orders, Units, list[str]]:
        self._check_giving_orders()
        force, places = (
            self._start.rules._counted(units, "units"),
            list(map(self._start._place, path)),
        )
        if not force:
            raise ValueError("An order needs at least one unit")
        if len(set(places)) < 2:
            raise ValueError("An order names where the units are, and then where they go")
        return Orders(self._start, self.power, self._pieces), force, places

    def _order(
        self,
        order: Callable[[Orders, Units, Sequence[str]], None],
        units: UnitsLike,
        path: Sequence[str],
    ) -> None:
        orders, force, places = self._begin_order(units, path)
        order(orders, force, places)
        self._accept(
            orders.pieces, [_VERBS[order.__name__].format(in_words(force), places[0], places[-1])]
        )

    def _accept(self, pieces: list[Piece], lines: list[str]) -> None:
        self._earlier.append((self._pieces, len(self.log)))
        self._pieces = pieces
        self.log += lines
        self._tell()

    def _living(self) -> dict[int, Piece]:
        return {n: piece for n, piece in enumerate(self._pieces) if n not in self._dead}

    def _is_land(self, piece: Piece) -> bool:
        return piece.unit not in SHIPS and not self._start.rules.units[piece.unit].air

    def _is_theirs(self, place: str) -> bool:
        owner = self._owner.get(place)
        return owner is not None and not self._start._are_allies(owner, self.power)

    def _in(self, place: str, attacking: bool) -> dict[int, Piece]:
        """The units of one side that fight there, the owner's first."""
        found = [
            (number, piece)
            for number, piece in self._living().items()
            if piece.place == place
            and piece.unit not in SUPPORT
            and (piece.power == self.power) == attacking
        ]
        return dict(sorted(found, key=lambda entry: entry[1].power != self._owner[place]))

    def _contested(self) -> list[str]:
        if self._pending is not None:
            return self._pending

        def is_contested(place: str) -> bool:
            has_planes = not all(map(self._is_land, self._in(place, True).values()))
            return bool(self._in(place, False)) or (
                has_planes and has_flak(self._start, place, self.power)
            )

        entered = {piece.place for piece in self._living().values() if piece.power == self.power}
        return [p for p in self._owner if p in entered and self._is_theirs(p) and is_contested(p)]

    def _supporting(self, place: str) -> dict[int, Piece]:
        return {n: piece for n, piece in self._living().items() if piece.target == place}

    def _check_support(self) -> None:
        contested = self._contested()
        for piece in self._pieces:
            if not piece.target or piece.unit == "transport":
                continue
            if piece.unit != "battleship" and piece.target not in contested:
                raise IllegalOrder(
                    "C2", f"Guns can fire at {piece.target} only if other units fight there"
                )
            ships = {
                s.place for s in self._supporting(piece.target).values() if s.unit == "transport"
            }
            if piece.unit == "battleship" and piece.place not in ships:
                raise IllegalOrder(
                    "B5",
                    f"Battleships in {piece.place} can fire at {piece.target} only if "
                    "transports land there from the same sea zone",
                )

    def _battle(self, place: str) -> Battle:
        start, ours, support = self._start, self._in(place, True).values(), self._supporting(place)
        ships = [number for number, piece in support.items() if piece.unit == "transport"]
        outside = Counter(piece.unit for piece in support.values())
        guns = {unit: number for unit, number in outside.items() if unit not in SHIPS}
        # A unit that withdrew into a battle still to come would fight twice (C11).
        havens = [
            p
            for p in start.neighbors[place]
            if p not in self._contested() and self._holds_for(p, place)
        ]
        exits = [piece.trail[-2] for piece in ours if self._is_land(piece)]
        return Battle(
            Counter(piece.unit for piece in ours if piece.ship is None),
            Counter(piece.unit for piece in self._in(place, False).values()),
            remote_artillery=guns if guns.keys() - {"artillery"} else guns.get("artillery", 0),
            transports=[[piece.unit for piece in ours if piece.ship == ship] for ship in ships],
            battleships=outside["battleship"] * bool(ships),
            aa_gun="aa_gun" in start.units(place),
            keep_land_unit=True,
            withdraw_to=havens,
            retreat_to=() if ships else list(dict.fromkeys(exits)) or None,
            rules=start.rules,
        )

    def _holds_for(self, place: str, defended: str) -> bool:
        """Whether a place is friendly to the defenders, and will not fall without a fight."""
        is_overrun = any(
            place in piece.trail
            for piece in self._living().values()
            if piece.power == self.power and self._is_land(piece)
        )
        is_safe = self._pending is not None or not is_overrun
        return is_safe and self._start._are_allies(
            self._owner.get(place), str(self._owner[defended])
        )

    def _fly_over(self) -> None:
        needs = self._start.rules.units["aa_gun"].defense
        for number, piece in self._living().items():
            for place in piece.trail[1:-1] if self._start.rules.units[piece.unit].air else ():
                is_fired_at = number not in self._dead and has_flak(self._start, place, self.power)
                if is_fired_at and STANDARD.attack_die._throw(self._chance, (1,))[0] <= needs:
                    self._dead.add(number)
                    self.log.append(f"AA fire over {place} downs {self._priced({piece.unit: 1})}")

    def _capture(self, place: str) -> None:
        self._owner[place] = self.power
        for number, piece in self._living().items():
            if piece.place == place and piece.unit == "aa_gun":
                self._pieces[number] = piece._replace(power=self.power)
        self.log.append(f"{self.power} captures {place}")

    def _put(self, number: int, place: str) -> None:
        self._pieces[number] = self._pieces[number]._replace(trail=(place,))

    def _fly_home(self, is_free: Callable[[str], bool]) -> None:
        for number, piece in self._living().items():
            is_ours = piece.power == self.power and self._start.rules.units[piece.unit].air
            if (
                is_ours
                and is_free(piece.place)
                and self._start._is_hostile(piece.place, self.power)
            ):
                self._put(number, airfield(self._start, piece) or piece.trail[0])

    def _remove(self, pieces: dict[int, Piece], units: Units) -> None:
        for unit, number in units.items():
            alike = [n for n, piece in pieces.items() if piece.unit == unit and n not in self._dead]
            self._dead.update(alike[:number])

    def _follow_fight(self) -> None:
        if self._fighting and self._pending and self._fighting[1].step == "over":
            (place, fight), self._fighting = self._fighting, None
            self._apply(place, fight)
            self._pending.remove(place)
        self._tell()

    def _priced(self, units: Units) -> str:
        return in_words(units) + f" ({self._start.rules.cost(units)} IPC)" * bool(units)

    def _account(self, place: str, fight: Fight) -> Iterator[str]:
        """What became of every unit in a battle."""
        for side, lost in fight._destroyed.items():
            yield f"In {place} the {side} loses {self._priced(lost)}"
        for (unit, haven), number in Counter(fight.withdrawals).items():
            yield f"The defender withdraws {in_words({unit: number})} to {haven}"
        if fight.retreated:
            yield "The attacker retreats" + f" to {fight.retreated_to}" * bool(fight.retreated_to)
        for side, left in ("attacker", fight.attacker), ("defender", fight.defender):
            if left:
                yield f"The {side} has {in_words(left)} left"

    def _apply(self, place: str, fight: Fight) -> None:
        ships = [n for n, piece in self._supporting(place).items() if piece.unit == "transport"]
        self._dead.update(ships[index] for index in fight.sunk)
        for unit, haven in fight.withdrawals:
            self._put(
                next(n for n, p in self._in(place, False).items() if p.unit == unit), haven or place
            )
        for side, lost in fight.lost.items():
            self._remove(self._in(place, side == "attacker"), lost)
        self.log += self._account(place, fight)
        self._fly_home(lambda where: where == place)
        if fight.captured:
            self._capture(place)
            return
        for number, piece in self._in(place, True).items():
            # Without a retreat, only units that could not harm the defenders are left here.
            self._put(number, fight.retreated_to or piece.trail[0])
        self.log.append(f"{self._owner[place]} holds {place}")

    def __repr__(self) -> str:
        return "\n".join(
            [f"{self.power}'s turn: {self.phase}", *(f"  {line}" for line in self.log)]
        )
