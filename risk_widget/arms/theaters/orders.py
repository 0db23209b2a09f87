"""One power's orders, applied to the pieces of a theater."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from ..units import SHIPS, SUPPORT, TRANSPORT_ROOM, IllegalOrder, Units, in_words, label
from .movement import Piece, boarding, check_sea_zone, firing, moved, routed
from .theater import Theater, is_hostile, routes_from

Order = Callable[["Orders", Units, Sequence[str]], None]  # move, fire or ship

_WORDINGS = {
    "move": "{} from {} to {}",
    "fire": "{} from {} to fire at {}",
    "ship": "{} from {} by sea to {}",
}


class Orders:
    """A working copy of the pieces, which is thrown away if any part of an order is refused."""

    def __init__(self, theater: Theater, power: str, pieces: Sequence[Piece]) -> None:
        self._theater, self._power, self.pieces = theater, power, list(pieces)
        self.log: list[str] = []

    def note(self, order: Order, units: Units, path: Sequence[str]) -> None:
        self.log.append(_WORDINGS[order.__name__].format(in_words(units), path[0], path[-1]))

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
            groups: defaultdict[Piece, list[int]] = defaultdict(list)
            for number in sorted(here, key=lambda n: -len(self.pieces[n].path)):
                groups[self.pieces[number]].append(number)
            for piece, alike in groups.items():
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
            ship = self._transport_for(kinds[self.pieces[number].unit].load, path)
            if ship is None:
                raise IllegalOrder(
                    "27", f"The transports in reach of {path[1]} have no room for {in_words(units)}"
                )
            self.pieces[number] = self.pieces[number]._replace(ship=ship)

    def _transport_for(self, load: int, path: Sequence[str]) -> int | None:
        """A transport on this voyage with room to spare, or else an idle one, which sets out."""
        theater, kinds, seas = self._theater, self._theater.rules.units, tuple(path[1:-1])
        for zone in seas:
            check_sea_zone(theater, zone, self._power)
        ships = self._ours("transport")
        for number in ships:
            ship = self.pieces[number]
            used = sum(kinds[piece.unit].load for piece in self.pieces if piece.ship == number)
            is_on_voyage = ship.target == path[-1] and ship.path[-len(seas) :] == seas
            if is_on_voyage and used + load <= TRANSPORT_ROOM:
                return number
        idle = [number for number in ships if not self.pieces[number].target]
        for number in sorted(idle, key=lambda n: self.pieces[n].place != seas[0]):
            try:
                sailed = moved(theater, routed(theater, self.pieces[number], seas[0]), seas)
            except IllegalOrder:
                continue
            self.pieces[number] = sailed._replace(target=path[-1])
            return number
        steps, most = len(seas) - 1, kinds["transport"].move
        if steps > most:
            raise IllegalOrder("B13", f"A transport can move {most} steps, not {steps}")
        return None

    def landing_zones(self, target: str) -> set[str]:
        """The sea zones from which transports land in `target`."""
        return {p.place for p in self.pieces if p.unit == "transport" and p.target == target}

    def can_send(self, unit: str, source: str, target: str, next_door: bool) -> bool:
        try:
            self._first_legal(unit, 1, source, target, next_door)
        except IllegalOrder:
            return False
        return True

    def send(self, units: Units, source: str, target: str, next_door: bool) -> None:
        """Each type by whatever order will do: a march or flight, fire, or a landing."""
        by_order: defaultdict[Order, Units] = defaultdict(dict)
        for unit, number in units.items():
            order, self.pieces = self._first_legal(unit, number, source, target, next_door)
            by_order[order][unit] = number
        for order, sent in by_order.items():
            self.note(order, sent, (source, target))

    def _first_legal(
        self, unit: str, number: int, source: str, target: str, next_door: bool
    ) -> tuple[Order, list[Piece]]:
        """The order, and the pieces as it would leave them."""
        faults = []
        for order, path in self._ways_to_send(unit, source, target, next_door):
            trial = Orders(self._theater, self._power, self.pieces)
            try:
                order(trial, {unit: number}, path)
                return order, trial.pieces
            except IllegalOrder as fault:
                faults.append(fault)
        # "Only on a transport" says less than why the transports would not do.
        raise faults[-1] if faults[0].rule == "B11" else faults[0]

    def _ways_to_send(
        self, unit: str, source: str, target: str, next_door: bool
    ) -> Iterator[tuple[Order, Sequence[str]]]:
        theater, kind, is_ship = self._theater, self._theater.rules.units[unit], unit in SHIPS
        is_land_unit = not kind.air and not is_ship
        if is_land_unit and target in theater.sea:
            raise IllegalOrder(
                "B11",
                f"Troops cannot stop in {target}. To land them, send them to the coast beyond "
                "it, and the transports load and sail by themselves",
            )
        stays_out = kind.gun and next_door and theater.units(target).keys() - SUPPORT
        if is_hostile(theater, target, self._power) and (unit == "battleship" or stays_out):
            reached = routes_from(theater, source, lambda p: (p in theater.sea) == is_ship)
            beside = [p for p in reached if target in theater.neighbors[p]]
            beside = [p for p in beside if (p in theater.sea) == is_ship]
            if unit == "battleship":  # with the transports, if there are any
                beside = [p for p in beside if p in self.landing_zones(target)] or beside
            yield from ((Orders.fire, (*reached[place], target)) for place in beside)
        yield Orders.move, (source, target)
        if is_land_unit:
            voyages = [
                (source, *route)
                for zone in theater.neighbors[source]
                if zone in theater.sea
                and (route := routes_from(theater, zone, theater.sea.__contains__).get(target))
            ]
            yield from ((Orders.ship, voyage) for voyage in sorted(voyages, key=len))
