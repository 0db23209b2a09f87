"""A power's turn in a theater: orders, then the battles, then their results."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ...inputs import flag, instance, named
from ...odds.dice import generator
from ..battles.battle import Battle
from ..battles.fight import Fight, checked_faces, fight_state
from ..names import ByName
from ..units import IllegalOrder, Units, UnitsLike, counted
from .movement import Piece
from .orders import Order, Orders
from .theater import Theater, contents_of, place_name, power_name, replaced
from .turn_state import TurnState


class Turn:
    """`phase` is "orders" until `launch`, then "battles", and "done" when all have been fought.

    A path names where the units stand, any places on the way, and where they go or fire.
    """

    def __init__(self, theater: Theater, power: str, seed: int | None = None) -> None:
        instance(theater, Theater, "A turn is played in an rw.arms.Theater")
        self.power, self._rng = power_name(theater, power), generator(seed)
        pieces = [
            Piece(unit, owner, (place,))
            for (place, owner), units in contents_of(theater).units.items()
            for unit, number in units.items()
            for _ in range(number)
        ]
        self._state = TurnState(theater, self.power, pieces)
        self.log = self._state.log

    @property
    def phase(self) -> str:
        pending = self._state.pending
        return "orders" if pending is None else "battles" if pending else "done"

    @property
    def theater(self) -> Theater:
        """As it stands now. Once the turn is done, the next turn can begin from it."""
        state = self._state
        units: defaultdict[tuple[str, str], Units] = defaultdict(Counter)
        for piece in state.living().values():
            units[piece.place, piece.power][piece.unit] += 1
        return replaced(state.start, state.owner, contents_of(state.start)._replace(units=units))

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
        orders.send(force, source, target, flag(next_door, "next_door"))
        self._state.accept(orders)

    def undo(self) -> None:
        """Take back the last order."""
        state = self._state
        state.check_giving_orders()
        if not state.earlier:
            raise ValueError("There is no order to take back")
        state.pieces, lines = state.earlier.pop()
        del state.log[lines:]
        state.notify()

    def battles(self) -> dict[str, Battle]:
        """Those still to be fought, by territory. Before `launch`, those that the orders make."""
        return ByName({place: self._state.battle(place) for place in self._state.contested()})

    def launch(self) -> None:
        """End the orders. AA guns fire at planes that pass over, and empty territories fall."""
        self._state.check_giving_orders()
        self._state.check_support()
        self.battles()  # one that is too large is refused while the orders can still be changed
        self._state.launch(self._rng)

    def start(self, territory: str, *, dice: Iterable[int] | None = None) -> Fight:
        """Begin one battle. Its result is applied to the theater when it ends."""
        state = self._state
        if not state.contested():
            raise ValueError("There is no battle to fight: no units face defenders")
        place = named(territory, state.contested(), "battle")
        dice = None if dice is None else checked_faces(dice)
        if self.phase == "orders":
            self.launch()
        if place not in state.contested():
            raise ValueError(
                f"The attack is launched, but AA fire left nobody to fight for {place}"
            )
        if state.fighting and state.fighting[0] != place:
            raise IllegalOrder("C11", f"The battle for {state.fighting[0]} must end first")
        if not state.fighting:
            seed = None if dice is not None else int(self._rng.integers(2**63))
            fight = state.battle(place).start(seed, dice=dice)
            state.fighting = place, fight
            fight_state(fight).watchers.append(state.follow_fight)
            state.follow_fight()  # units that roll no dice have finished already
            return fight
        if dice is not None:
            raise ValueError(f"The battle for {place} has begun. Give its dice to roll()")
        return state.fighting[1]

    def finish(self) -> Theater:
        """Fight every battle to the end, by its usual loss orders."""
        state = self._state
        if self.phase == "orders":
            self.launch()
        while state.pending:
            self.start(state.fighting[0] if state.fighting else state.pending[0]).finish()
        return self.theater

    def _begin_order(
        self, units: UnitsLike, path: Sequence[str]
    ) -> tuple[Orders, Units, list[str]]:
        self._state.check_giving_orders()
        force = counted(self._state.start.rules, units, "units")
        places = [place_name(self._state.start, typed) for typed in path]
        if not force:
            raise ValueError("An order needs at least one unit")
        if len(set(places)) < 2:
            raise ValueError("An order names where the units are, and then where they go")
        return self._state.new_orders(), force, places

    def _order(self, order: Order, units: UnitsLike, path: Sequence[str]) -> None:
        orders, force, places = self._begin_order(units, path)
        order(orders, force, places)
        orders.note(order, force, places)
        self._state.accept(orders)

    def __repr__(self) -> str:
        return "\n  ".join([f"{self.power}'s turn: {self.phase}", *self.log])


def turn_state(turn: Turn) -> TurnState:
    return turn._state  # noqa: SLF001
