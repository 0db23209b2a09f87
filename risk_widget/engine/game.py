"""`Game` and `View`: the engine as users know it."""

import os
import threading
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Literal, Self, cast

from ..files import write_whole
from ..inputs import instance, whole
from . import record
from .actions import Action, Assault
from .board import WORLD, Board
from .collection import as_board
from .core.moves import Move
from .events import Event
from .mission import Mission
from .outcomes import DeclaredAttack, Outcome, chances, declared_attack, rolls_to
from .pieces import Card
from .position import Hand, PerSeat, Position
from .public_state import PublicState, setting_of, summary
from .rules import Rules
from .secrets import Sighting, read_missions
from .state import GameState
from .timeline import Timeline
from .translate import move_of
from .view import BaseView

if TYPE_CHECKING:
    from ..bots.base import BotLike

_CLASSIC = Rules()


class _PlayedOn:
    """What a game and a view can ask of the bots."""

    __slots__ = ()

    def rollouts(
        self,
        count: int = 1000,
        seed: int | None = None,
        *,
        bots: "BotLike | Sequence[BotLike] | None" = None,
        rounds: int = 200,
        action: Action | None = None,
        unfinished: Literal["nobody", "armies", "territories"] = "nobody",
    ) -> tuple[float, ...]:
        """Each seat's share of the wins, when the position is played on `count` times.

        Each rollout has new dice and, from a view, a new guess at all that is hidden.
        bots: one for every seat, or a list with one for each. Greedy by default.
        rounds: the horizon from now. With 1, play stops when this seat's next turn begins.
        action: the first one of every rollout.
        unfinished: at the horizon nobody wins, or the seats share the win by one of these.
        """
        from ..bots.rollouts import rollouts  # the bots are built on this module

        return rollouts(cast("Game | View", self), count, seed, bots, rounds, action, unfinished)


class View(BaseView, _PlayedOn):
    """An immutable snapshot of what one seat may know. Get one from `game.view(seat)`."""

    __slots__ = ()

    def sample(self, seed: int | None = None) -> "Game":
        """A game that agrees with this view, with all that is hidden and the dice drawn afresh.

        It starts here, so its history is empty.
        """
        return game_of(GameState.sampled(self._observation, seed))


class Game(PublicState, _PlayedOn):
    """A whole game, secrets included. Give players and bots a `view`, never the game.

    The same `seed` gives the same deal and, for the same actions, the same dice and cards.
    Seats in `choose_defense` are asked for their dice; the others roll the most allowed.
    `board` is a `Board`, or the name of a built-in map.
    Threads may share a game: each action is played whole or not at all.
    """

    __slots__ = ("_lock", "_state")

    def __init__(
        self,
        seats: int = 4,
        rules: Rules = _CLASSIC,
        seed: int | None = None,
        board: Board | str = WORLD,
        choose_defense: Collection[int] = (),
    ) -> None:
        self.__setstate__(GameState.dealt(seats, rules, seed, as_board(board), choose_defense))

    @classmethod
    def from_position(
        cls,
        owner: Mapping[str, int | None],
        armies: Mapping[str, int | None],
        seats: int = 3,
        to_move: int = 0,
        phase: str = "reinforce",
        reserve: int | None = None,
        hands: Mapping[int, Hand] | None = None,
        sets_traded: int = 0,
        conquered: bool = False,
        battle: Assault | None = None,
        rules: Rules = _CLASSIC,
        seed: int | None = None,
        board: Board | str = WORLD,
        choose_defense: Collection[int] = (),
        *,
        round: int = 1,
        first: int = 0,
        discards: Collection[Card] = (),
        bonus_taken: bool = False,
        just_eliminated: bool = False,
        blitz_keep: int | None = None,
        unplaced: PerSeat | None = None,
        neutral_unplaced: PerSeat | None = None,
        neutral_reserve: int | None = None,
        frozen: Collection[str] | None = None,
        capitals: Mapping[str, int] | None = None,
        missions: Mapping[int, Mission] | Sequence[Mission | None] | None = None,
        fortifications: int = 0,
        misses: PerSeat | None = None,
        deferred: PerSeat | None = None,
        last_seen: Sequence[Mapping[str, Sighting]] | None = None,
    ) -> Self:
        """A game that starts from a position, or ValueError with what makes it impossible.

        The arguments mean what the same names mean on a view. `reserve=None` is the seat's
        income. `hands` gives a seat either its cards or a number of cards to deal at random.
        Missions that are not given are drawn, and capitals go to each seat's largest stack.
        `last_seen` has a view's mapping for each side.
        """
        given, board = dict(locals()), as_board(board)
        position = Position(**{name: given[name] for name in Position.__struct_fields__})
        return cls.__new__(cls).__setstate__(
            GameState.arranged(position, seats, rules, seed, board, choose_defense)
        )

    @property
    def names(self) -> tuple[str, ...]:
        """Who played each seat, at a table or between bots. Otherwise "Seat 0" and so on."""
        return self._state.names or super()._seat_names()

    def _seat_names(self) -> tuple[str, ...]:
        return self.names

    @property
    def missions(self) -> tuple[Mission | None, ...]:
        """Each seat's, which is None under any other goal."""
        return read_missions(self._state.memory, self._setting)

    @property
    def history(self) -> tuple[Event, ...]:
        """The events so far, with every seat's secrets."""
        return tuple(self._state.history)

    @property
    def actions(self) -> tuple[Action, ...]:
        """Every action so far, in order."""
        return tuple(self._state.actions())

    def decisions(self) -> Iterator[tuple[View, Action]]:
        """Each action so far, after the view of the seat that chose it."""
        state = self.__getstate__()
        for action, (moment, _) in zip(state.actions(), Timeline(state).walk(), strict=False):
            yield View(moment.observe(moment.to_move)), action

    def legal_actions(self) -> list[Action]:
        """What the seat to move can do, with the least and the most of each amount."""
        with self._lock:
            return self.view(self.to_move).legal_actions()

    def view(self, seat: int) -> View:
        """What `seat` may know now."""
        if type(seat) is not int or not 0 <= seat < len(self._state.hands) - 1:
            seat = whole(seat, "seat", 0, self.seats - 1)
        with self._lock:
            return View(self._state.observe(seat))

    def play(self, action: Action, outcome: Outcome | None = None) -> list[Event]:
        """Play for the seat to move and return what happened, or raise IllegalAction.

        `outcome`, one of the keys of `outcomes(action)`, settles an attack in place of the dice.
        """
        state = self._state
        move = move_of(action, state.numbering)
        with self._lock:
            moves, outcomes = len(state.moves), len(state.outcomes)
            try:
                return state.make(move) if outcome is None else self._settle(move, outcome)
            except ValueError:
                raise  # a refusal has changed nothing
            except BaseException:  # such as Ctrl+C, which can come between two rolls
                state.go_back(moves, outcomes)
                raise

    def _settle(self, move: Move, outcome: Outcome) -> list[Event]:
        state, rolls = self._state, iter(rolls_to(self._declared(move), outcome))
        events = state.make(move, rolls)
        while self.phase == "defend":
            events += state.make(move_of(self.legal_actions()[-1], state.numbering), rolls)
        return events

    def outcomes(self, action: Action) -> dict[Outcome, float]:
        """The chance of each (attackers left, defenders left) after an `Attack` or a `Blitz`.

        Attackers leave out the army that stays at home. The defender rolls the most dice.
        """
        return chances(self._declared(move_of(action, self._state.numbering)))

    def _declared(self, move: Move) -> DeclaredAttack:
        self._state.check(move)
        return declared_attack(move, self._state.core[0], self._setting)

    def position_key(self) -> int:
        """A 64-bit hash of the position and every hand, whatever the past moves and future dice."""
        return self._state.position_key()

    def copy(self, seed: int | None = None) -> Self:
        """An independent game with the same future dice or, given a seed, new ones."""
        state, game = self.__getstate__(), type(self).__new__(type(self))
        return game.__setstate__(state if seed is None else state.reseed(seed))

    def __getstate__(self) -> GameState:
        with self._lock:
            return self._state.copy()

    def __setstate__(self, state: GameState) -> Self:
        self._state, self._lock = state, threading.RLock()
        self._setting = setting_of(state)
        self._words = memoryview(state.memory).cast("q")
        return self

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole game as JSON. An existing file is replaced only by a complete one."""
        write_whole(path, record.encode(self.__getstate__()))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Game":
        """Read a saved game, or raise BadRecord with the cause."""
        return game_of(record.read(path).game)

    def __repr__(self) -> str:
        return f"<Game of {self.seats} seats: {summary(self)}>"


def game_of(state: GameState) -> Game:
    """A game that plays on `state` itself."""
    return Game.__new__(Game).__setstate__(state)


def state_of(game: Game) -> GameState:
    """For the rest of the package. It is no attribute, since a game's are public for good."""
    return game._state  # noqa: SLF001


def continued(game: Game, rules: Rules | None, board: Board | str | None, seed: int | None) -> Game:
    """A copy of a game to play on, if the other arguments do not contradict it."""
    instance(game, Game, "game must be a Game, such as Game.load(path)")
    if rules not in (None, game.rules) or (board is not None and as_board(board) != game.board):
        raise ValueError("A game keeps its own rules and board: pass either game= or those")
    return game.copy(seed)
