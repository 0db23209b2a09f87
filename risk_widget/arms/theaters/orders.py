"""One power's orders, applied to the pieces of a theater."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from ..units import SHIPS, TRANSPORT_ROOM, IllegalOrder, Units, in_words, label
from .movement import Piece, boarding, firing, moved, routed
from .theater import Theater


class Orders:
    """A working copy of the pieces, which is thrown away if any part of an order is refused."""

    def __init__(self, theater: Theater, power: str, pieces: Sequence[Piece]) -> None:
        self._theater, self._power, self.pieces = theater, power, list(pieces)

    def _ours(self, unit: str) -> list[int]:
        return [n for n, p in enumerate(self.pieces) if (p.unit, p.power) == (unit, self._power)]

    def _apply(self, units: Units, source: str, order: Callable[[Piece], Piece]) -> list[int]:
        """To pieces that can obey it, and first to those that have moved and so can do least."""
        chosen: list[int] = []
        for unit, wanted in units.items():
            here = [n for n in self._ours(unit) if self.pieces[n].place == source]
            if len(here) < wanted:
                has = f"{len(here)} {label(unit, len(here))}"
                raise IllegalOrder("B13", f"{self._power} has {has} in {source}, not {wanted}")
            able, faults = [], []
            for piece, alike in _groups(self.pieces, here):
                try:
                    after = order(piece)
                    able += [(number, after) for number in alike]
                except IllegalOrder as fault:
                    faults.append(fault)
            if len(able) < wanted:
                raise faults[-1]
            for number, after in able[:wanted]:
                self.pieces[number] = after
                chosen.append(number)
        places = Counter(piece.place for piece in self.pieces if piece.unit == "aa_gun")
        if crowded := [place for place, guns in places.items() if guns > 1]:
            raise IllegalOrder("B4", f"{crowded[0]} can hold only one AA gun")
        return chosen

    def move(self, units: Units, path: Sequence[str]) -> None:
        theater, source, target = self._theater, path[0], path[-1]
        if len(path) > 2:
            self._apply(units, source, lambda piece: moved(theater, piece, path))
        else:
            self._apply(units, source, lambda piece: routed(theater, piece, target))

    def fire(self, units: Units, path: Sequence[str]) -> None:
        theater, (*way, target) = self._theater, path

        def order(piece: Piece) -> Piece:
            return firing(theater, moved(theater, piece, way) if len(way) > 1 else piece, target)

        self._apply(units, path[0], order)

    def ship(self, units: Units, path: Sequence[str]) -> None:
        theater, kinds = self._theater, self._theater.rules.units
        cargo = self._apply(units, path[0], lambda piece: boarding(theater, piece, path))
        for number in sorted(cargo, key=lambda n: -kinds[self.pieces[n].unit].load):
            ship = self._berth(kinds[self.pieces[number].unit].load, path)
            if ship is None:
                raise IllegalOrder(
                    "27", f"The transports in reach of {path[1]} have no room for {in_words(units)}"
                )
            self.pieces[number] = self.pieces[number]._replace(ship=ship)

    def _berth(self, load: int, path: Sequence[str]) -> int | None:
        """A transport on this voyage with room to spare, or else an idle one, which sets out."""
        theater, kinds, seas = self._theater, self._theater.rules.units, tuple(path[1:-1])
        for zone in seas:
            if theater._has_enemies(zone, self._power):
                raise IllegalOrder("B12", f"{zone} has enemy ships, and sea battles are not played")
        ships = self._ours("transport")
        for number in ships:
            ship = self.pieces[number]
            used = sum(kinds[piece.unit].load for piece in self.pieces if piece.ship == number)
            if (
                ship.target == path[-1]
                and ship.trail[-len(seas) :] == seas
                and used + load <= TRANSPORT_ROOM
            ):
                return number
        idle = [number for number in ships if not self.pieces[number].target]
        for number in sorted(idle, key=lambda n: self.pieces[n].place != seas[0]):
            try:
                sailed = moved(theater, routed(theater, self.pieces[number], seas[0]), seas)
            except IllegalOrder:
                continue
            self.pieces[number] = sailed._replace(target=path[-1])
            return number
        if (steps := len(seas) - 1) > kinds["transport"].move:
            raise IllegalOrder(
                "B13", f"A transport can move {kinds['transport'].move} steps, not {steps}"
            )
        return None

    def can_send(self, unit: str, source: str, target: str, next_door: bool) -> bool:
        try:
            Orders(self._theater, self._power, self.pieces).send(unit, 1, source, target, next_door)
        except IllegalOrder:
            return False
        return True

    def send(self, unit: str, number: int, source: str, target: str, next_door: bool) -> str:
        """By whatever means will do, and returns which: a march or flight, fire, or a landing."""
        theater, units = self._theater, {unit: number}
        kind, attempts = theater.rules.units[unit], []
        if target in theater.sea and not kind.air and unit not in SHIPS:
            raise IllegalOrder(
                "B11",
                f"Troops cannot stop in {target}. To land them, send them to the coast beyond "
                "it, and the transports load and sail by themselves",
            )
        if theater._is_hostile(target, self._power) and (
            unit == "battleship" or (kind.gun and next_door and theater._is_defended(target))
        ):
            routes = theater._routes(source, lambda p: (p in theater.sea) == (unit in SHIPS))
            posts = [route for post, route in routes.items() if target in theater.neighbors[post]]
            posts = [route for route in posts if (route[-1] in theater.sea) == (unit in SHIPS)]
            if unit == "battleship":  # with the transports, if there are any
                landing = {
                    ship.place
                    for ship in self.pieces
                    if ship.unit == "transport" and ship.target == target
                }
                posts = [route for route in posts if route[-1] in landing] or posts
            attempts += [(Orders.fire, (*route, target)) for route in posts]
        attempts.append((Orders.move, (source, target)))
        if not kind.air and unit not in SHIPS:
            voyages = [
                (source, *route)
                for zone in theater.neighbors[source]
                if zone in theater.sea
                and (route := theater._routes(zone, theater.sea.__contains__).get(target))
            ]
            attempts += [(Orders.ship, voyage) for voyage in sorted(voyages, key=len)]
        faults = []
        for order, path in attempts:
            trial = Orders(theater, self._power, self.pieces)
            try:
                order(trial, units, path)
            except IllegalOrder as fault:
                faults.append(fault)
                continue
            self.pieces = trial.pieces
            return order.__name__
        # "Only on a transport" says less than why the transports would not do.
        raise faults[-1] if faults[0].rule == "B11" else faults[0]


def _groups(pieces: Sequence[Piece], numbers: Sequence[int]) -> Iterator[tuple[Piece, list[int]]]:
    alike: dict[Piece, list[int]] = {}
    for number in sorted(numbers, key=lambda n: -len(pieces[n].trail)):
        alike.setdefault(pieces[number], []).append(number)
    yield from alike.items()
