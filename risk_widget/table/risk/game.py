"""Risk, as the referee and the broker's store know a game."""

import copy
from collections.abc import Hashable, Iterator, Sequence
from typing import Any, Self

import msgspec

from ...engine import record
from ...engine.actions import Action, AnyAction, Defend, MissTurn, Place, RecordedAction
from ...engine.errors import IllegalAction
from ...engine.events import TurnBegan
from ...engine.game import Game, View, game_of, state_of
from ...engine.handovers import Handover
from ...engine.observation import SPECTATOR
from ...engine.options import most_defense_dice
from ...engine.public_state import BEFORE_PLAY
from ...engine.state import GameState
from ...engine.translate import recorded_move
from ..playable import Playable
from .log import Log
from .luck import LuckMeter
from .presenter import RiskPresenter
from .story import Story
from .views import Observed

Steps = tuple[int, bytes, bytes]  # how many earlier actions stand, then new actions and chance


class RiskGame(Playable):
    """With `reseeds`, past rolls and a stored state predict nothing of the dice to come.

    With `can_miss`, no step is taken for a person who has not begun the turn, even a forced one.
    """

    action_type = AnyAction

    def __init__(
        self, game: Game, names: Sequence[str], reseeds: bool = False, can_miss: bool = False
    ) -> None:
        self._game, self.state, self._reseeds = game, state_of(game), reseeds
        self.has_hidden_moves, self._can_miss = game.rules.fog, can_miss
        self.names = self.state.names = tuple(names)
        self._stored = len(self.state.moves), len(self.state.outcomes)
        opening = self.state.restarted()
        log = Log(self.names, opening.round, opening.turn, game.rules)
        self._beginning = Story(log, LuckMeter.unused(len(names)))
        self._take_stock()

    def _take_stock(self) -> None:
        state = self.state
        self.round, self.steps, self._phase = state.round, len(state.moves), state.phase
        self._is_stalemate = state.is_stalemate()
        self._to_move = None if self._phase == "over" or self._is_stalemate else state.to_move

    @property
    def to_move(self) -> int | None:
        return self._to_move

    def apply(self, action: Action) -> None:
        if self._is_stalemate:
            raise IllegalAction("The game has ended in a stalemate")
        if self._reseeds:
            self.state.forget_chance()
        if self._can_miss and type(action) is MissTurn:
            self.state.make(recorded_move(action, self.state.numbering))
        else:
            self._play(action)
        self._take_stock()

    def _play(self, action: Action) -> None:
        self._game.play(action)

    def observe(self, seat: int | None) -> Observed:
        view = View(self.state.observe(SPECTATOR if seat is None else seat))
        return Observed(view, self._is_stalemate)

    def seen_by(self, seat: int | None) -> Hashable:
        seen = self.state.observe(SPECTATOR if seat is None else seat)
        return seen.public, seen.private, seen.length, self._is_stalemate

    @property
    def has_secrets(self) -> bool:
        rules = self.state.rules
        return self._phase not in ("claim", "setup") or rules.fog or rules.goal == "missions"

    @property
    def turn_key(self) -> str:
        """Differs from one turn to the next. Each seat's step before the first is one too."""
        state, stage = self.state, self._phase if self._phase in BEFORE_PLAY else "play"
        return f"{stage} {self.round} {state.turn}"

    def presenter(self) -> RiskPresenter:
        return RiskPresenter(self._beginning)

    def recorded(self, handovers: Sequence[Handover]) -> GameState:
        """A copy that says which moves bots made in people's places."""
        state = self.state.copy()
        state.handovers = tuple(handovers)
        return state

    def encode(self, handovers: Sequence[Handover]) -> bytes:
        return record.encode(self.recorded(handovers))

    def is_standing(self, seat: int) -> bool:
        return self.state.is_standing(seat)

    def only_action(self) -> Action | None:
        state, seen = self.state, self.state.observe(self.state.to_move)
        if self._can_miss and self._has_just_begun():
            return None
        if self._phase in ("attack", "fortify") and seen.destinations():
            return None  # these two spare listing every action
        if self._phase == "reinforce" and state.reserve > 1 and not state.must_trade:
            return None
        actions = View(seen).legal_actions()
        return actions[0] if len(actions) == 1 else None

    def _has_just_begun(self) -> bool:
        last = self.state.history[-1:]
        return self._phase in ("reinforce", "attack") and all(type(e) is TurnBegan for e in last)

    def default_action(self) -> Action | None:
        if self._phase != "defend" or not (battle := self.state.battle):
            return None
        return Defend(most_defense_dice(self.state, battle.target))

    def is_reversible(self, action: Any) -> bool:
        return isinstance(action, Place)

    def undo_key(self) -> object:
        return self.round, self.state.turn, len(self.state.outcomes), self._phase == "over"

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.play_on(self.state.copy())
        return twin

    def play_on(self, state: GameState) -> None:
        self._game, self.state = game_of(state), state

    def encode_opening(self) -> bytes:
        return record.encode(self.state.restarted())

    def new_steps(self) -> Steps:
        """Since the last call. A copy made for taking back remembers its own last call."""
        state, (kept, outcomes) = self.state, self._stored
        self._stored = len(state.moves), len(state.outcomes)
        actions, chance = state.actions(kept), record.stored_chance(state, outcomes)
        return kept, msgspec.json.encode(actions), msgspec.json.encode(chance)


def replay(state: GameState, all_steps: Sequence[Steps]) -> Iterator[None]:
    """Play an opening on through what `new_steps` has given. It yields after each small part."""
    actions, chance = list[RecordedAction](), list[str | None]()
    for kept, added, outcomes in all_steps:
        actions[kept:] = msgspec.json.decode(added, type=list[RecordedAction])
        chance += msgspec.json.decode(outcomes)
        yield
    yield from record.replay(state, actions, chance)
