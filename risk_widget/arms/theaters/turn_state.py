"""The pieces during a turn: the battles that they make, and what the results do to them."""

from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np

from ...odds.dice import STANDARD, throw_die
from ..battles.battle import Battle
from ..battles.fight import Fight, destroyed
from ..units import SHIPS, SUPPORT, IllegalOrder, Units, in_words
from .movement import Piece, airfield
from .orders import Orders
from .theater import Theater, are_allies, has_enemy_aa_gun, is_hostile


class TurnState:
    def __init__(self, start: Theater, power: str, pieces: list[Piece]) -> None:
        self.start, self.power, self.pieces = start, power, pieces
        self.owner = dict(start.owner)
        self.dead: set[int] = set()  # by their indices among the pieces
        self.earlier: list[tuple[list[Piece], int]] = []  # with the log's length, for undo
        self.pending: list[str] | None = None  # territories, once the attack is launched
        self.fighting: tuple[str, Fight] | None = None
        self.watchers: list[Callable[[], None]] = []
        self.log: list[str] = []

    def notify(self) -> None:
        for watcher in self.watchers:
            watcher()

    def check_giving_orders(self) -> None:
        if self.pending is not None:
            raise IllegalOrder("B13", "All orders are given before the first die is rolled")

    def new_orders(self) -> Orders:
        return Orders(self.start, self.power, self.pieces)

    def accept(self, orders: Orders) -> None:
        self.earlier.append((self.pieces, len(self.log)))
        self.pieces = orders.pieces
        self.log += orders.log
        self.notify()

    def launch(self, rng: np.random.Generator) -> None:
        self._fly_over(rng)
        self.pending = pending = self.contested()
        for place in self._entered_by_land():
            if place not in pending and self._is_theirs(place):
                self._capture(place)
        self._fly_home(lambda place: place not in pending)
        self.notify()

    def _entered_by_land(self) -> list[str]:
        """Every place on the paths of the attacker's land units."""
        ours = [piece for piece in self.living().values() if piece.power == self.power]
        return [place for piece in ours if self.is_land(piece) for place in piece.path]

    def living(self) -> dict[int, Piece]:
        return {n: piece for n, piece in enumerate(self.pieces) if n not in self.dead}

    def is_land(self, piece: Piece) -> bool:
        return piece.unit not in SHIPS and not self.start.rules.units[piece.unit].air

    def _is_theirs(self, place: str) -> bool:
        owner = self.owner.get(place)
        return owner is not None and not are_allies(self.start, owner, self.power)

    def combatants(self, place: str, attacking: bool) -> dict[int, Piece]:
        """The units of one side that fight there, the owner's first."""
        found = [
            (number, piece)
            for number, piece in self.living().items()
            if piece.place == place
            and piece.unit not in SUPPORT
            and (piece.power == self.power) == attacking
        ]
        return dict(sorted(found, key=lambda entry: entry[1].power != self.owner[place]))

    def contested(self) -> list[str]:
        if self.pending is not None:
            return self.pending

        def is_contested(place: str) -> bool:
            has_planes = not all(map(self.is_land, self.combatants(place, True).values()))
            is_fired_at = has_planes and has_enemy_aa_gun(self.start, place, self.power)
            return is_fired_at or bool(self.combatants(place, False))

        entered = {piece.place for piece in self.living().values() if piece.power == self.power}
        return [p for p in self.owner if p in entered and self._is_theirs(p) and is_contested(p)]

    def _transports(self, place: str) -> list[int]:
        return [n for n, p in self.living().items() if p.unit == "transport" and p.target == place]

    def check_support(self) -> None:
        contested, orders = self.contested(), self.new_orders()
        for piece in self.pieces:
            if not piece.target or piece.unit == "transport":
                continue
            if piece.unit != "battleship" and piece.target not in contested:
                raise IllegalOrder(
                    "C2", f"Guns can fire at {piece.target} only if other units fight there"
                )
            zones = orders.landing_zones(piece.target)
            if piece.unit == "battleship" and piece.place not in zones:
                raise IllegalOrder(
                    "B5",
                    f"Battleships in {piece.place} can fire at {piece.target} only if "
                    "transports land there from the same sea zone",
                )

    def battle(self, place: str) -> Battle:
        start, ours = self.start, self.combatants(place, True).values()
        ships = self._transports(place)
        outside = Counter(piece.unit for piece in self.living().values() if piece.target == place)
        guns = {unit: number for unit, number in outside.items() if unit not in SHIPS}
        # A unit that withdrew into a battle still to come would fight twice (C11).
        quiet = [p for p in start.neighbors[place] if p not in self.contested()]
        exits = [piece.path[-2] for piece in ours if self.is_land(piece)]
        return Battle(
            Counter(piece.unit for piece in ours if piece.ship is None),
            Counter(piece.unit for piece in self.combatants(place, False).values()),
            remote_artillery=guns if guns.keys() - {"artillery"} else guns.get("artillery", 0),
            transports=[[piece.unit for piece in ours if piece.ship == ship] for ship in ships],
            battleships=outside["battleship"] * bool(ships),
            aa_gun="aa_gun" in start.units(place),
            keep_land_unit=True,
            withdraw_to=[p for p in quiet if self._holds_for(p, place)],
            retreat_to=() if ships else list(dict.fromkeys(exits)) or None,
            rules=start.rules,
        )

    def _holds_for(self, place: str, defended: str) -> bool:
        """Whether a place is friendly to the defenders, and will not fall without a fight."""
        is_safe = self.pending is not None or place not in self._entered_by_land()
        return is_safe and are_allies(self.start, self.owner.get(place), str(self.owner[defended]))

    def _fly_over(self, rng: np.random.Generator) -> None:
        needs = self.start.rules.units["aa_gun"].defense
        for number, piece in self.living().items():
            for place in piece.path[1:-1] if self.start.rules.units[piece.unit].air else ():
                if number in self.dead or not has_enemy_aa_gun(self.start, place, self.power):
                    continue
                if throw_die(STANDARD.attack_die, rng, (1,))[0] <= needs:
                    self.dead.add(number)
                    self.log.append(f"AA fire over {place} downs {self._priced({piece.unit: 1})}")

    def _capture(self, place: str) -> None:
        self.owner[place] = self.power
        for number, piece in self.living().items():
            if piece.place == place and piece.unit == "aa_gun":
                self.pieces[number] = piece._replace(power=self.power)
        self.log.append(f"{self.power} captures {place}")

    def _put(self, number: int, place: str) -> None:
        self.pieces[number] = self.pieces[number]._replace(path=(place,))

    def _fly_home(self, is_free: Callable[[str], bool]) -> None:
        for number, piece in self.living().items():
            is_ours = piece.power == self.power and self.start.rules.units[piece.unit].air
            if is_ours and is_free(piece.place) and is_hostile(self.start, piece.place, self.power):
                self._put(number, airfield(self.start, piece) or piece.path[0])

    def _remove(self, pieces: dict[int, Piece], units: Units) -> None:
        for unit, number in units.items():
            alike = [n for n, piece in pieces.items() if piece.unit == unit and n not in self.dead]
            self.dead.update(alike[:number])

    def follow_fight(self) -> None:
        if self.fighting and self.pending and self.fighting[1].step == "over":
            (place, fight), self.fighting = self.fighting, None
            self._apply(place, fight)
            self.pending.remove(place)
        self.notify()

    def _priced(self, units: Units) -> str:
        return in_words(units) + f" ({self.start.rules.cost(units)} IPC)" * bool(units)

    def _account(self, place: str, fight: Fight) -> Iterator[str]:
        """What became of every unit in a battle."""
        for side, lost in destroyed(fight).items():
            yield f"In {place} the {side} loses {self._priced(lost)}"
        for (unit, there), number in Counter(fight.withdrawals).items():
            yield f"The defender withdraws {in_words({unit: number})} to {there}"
        if fight.retreated:
            yield "The attacker retreats" + f" to {fight.retreated_to}" * bool(fight.retreated_to)
        for side, left in ("attacker", fight.attacker), ("defender", fight.defender):
            if left:
                yield f"The {side} has {in_words(left)} left"

    def _apply(self, place: str, fight: Fight) -> None:
        ships = self._transports(place)
        self.dead.update(ships[index] for index in fight.sunk)
        for unit, there in fight.withdrawals:
            leaving = next(n for n, p in self.combatants(place, False).items() if p.unit == unit)
            self._put(leaving, there or place)
        for side, lost in fight.lost.items():
            self._remove(self.combatants(place, side == "attacker"), lost)
        self.log += self._account(place, fight)
        self._fly_home(lambda where: where == place)
        if fight.captured:
            self._capture(place)
            return
        for number, piece in self.combatants(place, True).items():
            # Without a retreat, only units that could not harm the defenders are left here.
            self._put(number, fight.retreated_to or piece.path[0])
        self.log.append(f"{self.owner[place]} holds {place}")
