"""A whole game of Axis & Allies, with or without the expansion."""

import copy
import secrets
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple, Protocol, Self

import msgspec

from ...files import write_whole
from ...inputs import AnyPath, file_path, flag, instance, whole
from ..battles.fight import checked_faces
from ..names import ByName, one_or_more
from ..powers import Opening
from ..units import MOST_TYPES, STANDARD, IllegalOrder, Rules
from . import record
from .actions import AnyAction, Engage, Finish, StandingOrders
from .board import TURN_ORDER, place_named, power_named
from .combat import waits_for
from .fighting import decider, usual_choice
from .opening import Forces, Start, checked_start, first_state, start_from
from .picking import unit_named
from .queries import Queries
from .state import Event, State
from .turns import apply, check_timing, steps_of


class Watcher(Protocol):
    """The table that shows a campaign. Its bots play on other threads."""

    @property
    def lock(self) -> AbstractContextManager[Any]: ...

    def follow(self) -> None:
        """The campaign has changed."""

    def let_go(self) -> None:
        """Another table is taking the campaign."""


_UNDONE_AFTER_A_LOAD = 300  # actions at most, since each needs a copy of the state


class _Earlier(NamedTuple):
    state: State
    actions: int
    events: int


class Campaign(Queries):
    """`to_move` is the power that has to act: the one whose turn it is, or a defender.

    Dice come from `seed`, or are the faces in `dice`. `units`, `owners`, `treasury`, `developments`
    and `power` set up a position of your own. docs/campaign-scripts.md is the guide.
    """

    def __init__(
        self,
        expansion: bool = True,
        seed: int | None = None,
        *,
        dice: Iterable[int] | None = None,
        rules: Rules = STANDARD,
        opening: Opening | None = None,
        units: Forces | None = None,
        owners: Mapping[str, str | None] | None = None,
        treasury: Mapping[str, int] | None = None,
        developments: Mapping[str, Iterable[str]] | None = None,
        power: str = TURN_ORDER[0],
    ) -> None:
        if seed is not None and dice is not None:
            raise ValueError("Give either a seed or the dice, not both")
        start = start_from(expansion, rules, opening, units, owners, treasury, developments, power)
        self._begin(start, first_state(start))
        if dice is None:
            self._state.seed = secrets.randbits(128) if seed is None else _checked_seed(seed)
        else:
            self._state.supplied = tuple(checked_faces(dice))

    def _begin(self, start: Start, state: State) -> None:
        self._start, self._state = start, state
        self._actions: list[AnyAction] = []
        self._dice: list[int] = state.new_dice
        self._log: list[Event] = state.new_events
        self._standing_orders: dict[str, StandingOrders] = {}
        self._finishing: frozenset[str] = frozenset()
        self._earlier: list[_Earlier] = []
        self._watcher: Watcher | None = None

    def __getstate__(self) -> dict[str, Any]:
        """Nobody watches a copy."""
        return {**vars(self), "_watcher": None}

    @property
    def expansion(self) -> bool:
        return self._start.expansion

    @property
    def actions(self) -> tuple[AnyAction, ...]:
        """All so far, with their pieces and routes spelt out."""
        return tuple(self._actions)

    @property
    def log(self) -> tuple[Event, ...]:
        return tuple(self._log)

    @property
    def standing_orders(self) -> Mapping[str, StandingOrders]:
        """Of the powers that have left any."""
        return ByName(self._standing_orders)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def play(self, action: AnyAction, dice: Iterable[int] = ()) -> None:
        """Act for `to_move`. A refusal changes nothing. The faces in `dice` are rolled next."""
        with self._locked():
            self._play(action, dice)
            self._tell_watcher()

    def _locked(self) -> AbstractContextManager[Any]:
        return self._watcher.lock if self._watcher else nullcontext()

    def _tell_watcher(self) -> None:
        if self._watcher:
            self._watcher.follow()

    def _play(self, action: AnyAction, dice: Iterable[int] = ()) -> None:
        state, finishing = self._state.copy(), self._finishing
        if faces := checked_faces(dice):
            unused = state.supplied[state.supplied_used :]
            state.supplied, state.supplied_used = (*faces, *unused), 0
        steps: list[AnyAction] = []
        if isinstance(action, Finish):
            finishing |= _to_finish(state, action)
        else:
            _take(state, action, steps)
        while (answer := self._automatic(state, finishing)) is not None:
            _take(state, answer, steps)
        self._finishing = finishing.intersection(state.battles + state.raids)
        self._commit(state, steps)

    def _commit(self, state: State, steps: list[AnyAction]) -> None:
        self._earlier.append(_Earlier(self._state, len(self._actions), len(self._log)))
        if undo_key(state) != undo_key(self._state):
            self._earlier.clear()
        self._state = state
        self._actions += steps
        self._dice += state.new_dice
        self._log += state.new_events

    def _automatic(self, state: State, finishing: frozenset[str]) -> AnyAction | None:
        """The next step of a battle that is fought at once, or of a defender's standing orders."""
        if not state.battle:
            ready = (p for p in state.raids + state.battles if not waits_for(state, p))
            return next((Engage(place) for place in ready if place in finishing), None)
        if decider(state) == state.power:
            return (
                usual_choice(state, StandingOrders()) if state.battle.place in finishing else None
            )
        orders = self._standing_orders.get(decider(state))
        return None if orders is None else usual_choice(state, orders)

    def undo(self) -> None:
        """Take back the last action, unless dice have been rolled or the turn has passed since."""
        with self._locked():
            if not self._earlier:
                raise ValueError("There is nothing to take back since the last dice, in this turn")
            self._state, actions, events = self._earlier.pop()
            del self._actions[actions:], self._log[events:]
            self._tell_watcher()

    def set_standing_orders(self, power: str, orders: StandingOrders | None) -> None:
        """At any time. With None the power is asked again. A choice that it owes is made now."""
        with self._locked():
            power, kept = power_named(power), dict(self._standing_orders)
            self._standing_orders.pop(power, None)
            try:
                if orders is not None:
                    self._standing_orders[power] = checked_orders(self._state, orders)
                if (answer := self._automatic(self._state, self._finishing)) is not None:
                    self._play(answer)
            except ValueError:
                self._standing_orders = kept
                raise
            self._tell_watcher()

    def copy(self, seed: int | None = None) -> Self:
        """It goes on by itself, with the same dice to come or with those of a new seed."""
        with self._locked():
            twin = copy.copy(self)
            for name in "_actions", "_dice", "_log", "_standing_orders", "_earlier":
                setattr(twin, name, getattr(self, name).copy())
        if seed is not None:
            twin._state, twin._earlier = state_of(twin).copy(), []  # noqa: SLF001
            reseed(state_of(twin), _checked_seed(seed))
        return twin

    def at(self, actions: int) -> Self:
        """The campaign as it was after so many of its `actions`."""
        played = self._actions[: whole(actions, "The number of actions", 0, len(self._actions))]
        now, earlier = self._state, object.__new__(type(self))
        dice = (*self._dice, *now.supplied[now.supplied_used :])
        earlier._replay(self._start, played, dice, now.seed)
        return earlier

    def _replay(
        self, start: Start, actions: list[AnyAction], dice: tuple[int, ...], seed: int | None
    ) -> None:
        """The dice that the actions leave over are rolled next, and then those of the seed."""
        state, early = first_state(start), max(len(actions) - _UNDONE_AFTER_A_LOAD, 0)
        state.supplied = dice
        for index, action in enumerate(actions[:early]):
            record.replay(state, action, index)
        self._begin(start, state)
        self._actions = actions[:early]
        for index, action in enumerate(actions[early:], early):
            record.replay(state := state.copy(), action, index)
            self._commit(state, [action])
        for each in [state, *(earlier.state for earlier in self._earlier)]:
            each.seed = seed

    def save(self, path: AnyPath) -> None:
        write_whole(file_path(path, "path"), encode(self.copy()))

    @classmethod
    def load(cls, path: AnyPath) -> "Campaign":
        file = file_path(path, "path")
        return restored(record.decode(record.read(file), file.name), file.name)


def _checked_seed(seed: object) -> int:
    return whole(seed, "seed", 0, 2**128 - 1)


def _take(state: State, action: AnyAction, steps: list[AnyAction]) -> None:
    for step in steps_of(state, action):
        apply(state, step)
        steps.append(step)


def _to_finish(state: State, finish: Finish) -> frozenset[str]:
    """A landing brings the sea battles that come before it."""
    check_timing(state, finish)
    if decider(state) != state.power:
        raise IllegalOrder("B2", f"The battle waits for {decider(state)} to choose")
    if finish.place is None:
        return frozenset(state.battles + state.raids)
    place = place_named(finish.place)
    places = frozenset([place, *waits_for(state, place)])
    if state.battle and state.battle.place not in places:
        raise IllegalOrder("C11", f"The battle for {state.battle.place} must end first")
    if place not in state.battles + state.raids:
        raise IllegalOrder("G7", f"There is no battle to fight in {place}")
    return places


def undo_key(state: State) -> object:
    """No action can be taken back past a change of this."""
    return state.dice_rolled, state.round, state.power, decider(state), state.winner


def reseed(state: State, seed: int | None) -> None:
    state.seed, state.supplied, state.supplied_used = seed, (), 0


def checked_orders(state: State, given: object) -> StandingOrders:
    orders = instance(given, StandingOrders, "Standing orders are an rw.arms.StandingOrders")
    losses = [unit_named(state.types, u) for u in one_or_more(orders.losses, "losses", MOST_TYPES)]
    return StandingOrders(
        tuple(dict.fromkeys(losses)),
        flag(orders.withdraw_cavalry, "withdraw_cavalry"),
        flag(orders.withdraw_submarines, "withdraw_submarines"),
    )


def state_of(campaign: Campaign) -> State:
    """To be read, and never changed."""
    return campaign._state  # noqa: SLF001


def watch(campaign: Campaign, watcher: Watcher | None) -> None:
    """It has one at a time, since two tables' bots would play against each other."""
    if watcher and (earlier := campaign._watcher):  # noqa: SLF001
        earlier.let_go()
    campaign._watcher = watcher  # noqa: SLF001


def without_history(campaign: Campaign) -> Campaign:
    """A copy that is cheap to pickle. It can be played on, but not saved or replayed."""
    twin, state = copy.copy(campaign), state_of(campaign).copy()
    state.last_battle = None
    orders = dict(campaign.standing_orders)
    vars(twin).update(_state=state, _standing_orders=orders)
    vars(twin).update(_actions=[], _dice=[], _log=[], _earlier=[])
    return twin


def record_of(campaign: Campaign, table: Any = None) -> record.Record:
    state, kept = state_of(campaign), vars(campaign)
    return record.Record(
        record.FORMAT,
        record.VERSION,
        kept["_start"],
        kept["_actions"],
        "".join(map(str, kept["_dice"])),
        record.fingerprint(state),
        None if state.seed is None else f"{state.seed:x}",
        "".join(map(str, state.supplied[state.supplied_used :])),
        kept["_standing_orders"],
        sorted(kept["_finishing"]),
        table,
    )


def encode(campaign: Campaign, table: Any = None) -> bytes:
    content = msgspec.json.encode(record_of(campaign, table)) + b"\n"
    if len(content) > record.MOST_BYTES:
        raise ValueError(
            f"This campaign is too long to save: the limit is {record.MOST_BYTES >> 20} MB"
        )
    return content


def restored(saved: record.Record, name: str) -> Campaign:
    try:
        campaign, faces = object.__new__(Campaign), tuple(map(int, saved.dice + saved.supplied))
        seed = None if saved.seed is None else int(saved.seed, 16)
        campaign._replay(checked_start(saved.start), saved.actions, faces, seed)
        state = state_of(campaign)
        if (record.fingerprint(state), state.dice_rolled) != (saved.end, len(saved.dice)):
            raise ValueError("Its actions and dice do not lead to the position that it names")
        orders = {
            power_named(p): checked_orders(state, o) for p, o in saved.standing_orders.items()
        }
    except ValueError as error:
        raise ValueError(f"{name} is damaged. {error}") from None
    finishing = frozenset(saved.finishing).intersection(state.battles + state.raids)
    vars(campaign).update(_standing_orders=orders, _finishing=finishing)
    return campaign
