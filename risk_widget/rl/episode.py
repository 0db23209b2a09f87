"""One game of an environment, as Python sees it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from ..bots.base import Bot, name_of
from ..bots.fast_game import Decider, FastGame
from ..bots.move_log import Histories
from ..bots.records import Records
from ..engine.game import Game, game_of, state_of
from ..engine.handovers import distinct_names
from ..engine.opening import empty_memory
from ..engine.public_state import setting_of, summary
from ..engine.state import GameState
from .settings import Player, Settings, Start


class Seated(NamedTuple):
    """All that an episode can be taken up from."""

    state: GameState
    players: Sequence[Player]
    started: dict[int, Bot]  # users' bots by seat, which are copies for this game


def dealt(settings: Settings, seed: int, start: Start | None) -> Seated:
    """The game of `Game(seed=seed)` or, from a position, of `game.copy(seed)`."""
    players = settings.players(seed, start.seat if start else 0)
    defenders = [seat for seat, player in enumerate(players) if player.defends]
    if start:
        return Seated(state_of(start.game.copy(seed)).asking(defenders), players, {})
    state = GameState.dealt(len(players), settings.rules, seed, settings.encoding.board, defenders)
    return Seated(state, players, {})


class Episode:
    def __init__(
        self, seated: Seated, max_rounds: int, records: Records, is_recorded: bool
    ) -> None:
        self._opening, self.players, self._started = seated
        self._records, self._deciders = records, dict[int, Decider]()
        entrants = [player.entrant for player in self.players]
        self.game = FastGame(self._opening, entrants, max_rounds, records)
        self.agents, self.policies = list[int](), list[int]()
        for seat, player in enumerate(self.players):
            if player.takes_arrays:
                (self.agents if player.bot is None else self.policies).append(seat)
            elif not player.entrant.is_built_in:
                self._seat(seat)
        self.game.stop_without(self.agents)
        self.game.keeps_moves = is_recorded or bool(self._deciders)

    def _seat(self, seat: int) -> None:
        history = self._histories.of(seat)
        if seat in self._started:
            self._deciders[seat] = self.game.act_of(self._started[seat]), history
        else:
            bot = self._started[seat] = self.players[seat].entrant.copied()
            self._deciders[seat] = self.game.started(bot, history)

    def deal_again(self, seed: int) -> None:
        """For the same players, and in place, which is several times as fast as a new episode."""
        state, empty = self._in_place
        state.memory[:] = empty
        self._opening = state.deal(seed)
        self.game.seat_bots(state)

    @cached_property
    def _in_place(self) -> tuple[GameState, bytearray]:
        setting = setting_of(self._opening)
        memory: Any = self._records.states[: len(self._opening.memory)]
        return GameState(setting, memory), empty_memory(setting, ())

    @cached_property
    def _histories(self) -> Histories:
        return Histories(self._opening, self.game.moves)

    def play_users_bots(self) -> None:
        try:
            self.game.play_on(self._deciders)
        except Exception as error:
            error.add_note(self.who_is_playing())
            raise

    def who_is_playing(self) -> str:
        return f"{self._names()[self.game.to_move]} was playing: {summary(self.game)}"

    def finish(self) -> None:
        """Fill the history of any view that a bot has kept."""
        if self._deciders:
            self._deciders.clear()
            self._histories.catch_up()

    def _names(self) -> tuple[str, ...]:
        bots = enumerate(player.bot for player in self.players)
        return distinct_names([f"player_{n}" if bot is None else name_of(bot) for n, bot in bots])

    def position(self) -> Game:
        """A copy of the game, without its history."""
        state = self._opening.restarted(bytes(self._records.states[: len(self._opening.memory)]))
        state.names = self._names()
        return game_of(state)

    def recorded(self) -> Game:
        """A copy with its history, if the moves have been kept."""
        if not self.game.keeps_moves:
            return self.position()
        state = self._histories.present().copy()
        state.names, state.handovers = self._names(), ()
        return game_of(state)

    def seated(self) -> Seated:
        return Seated(state_of(self.recorded()), self.players, self._started)
