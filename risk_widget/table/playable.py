"""All that the referee knows of a game. table/risk/ has Risk's side of it."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any, Self

from .messages import Query


class Presenter(ABC):
    """Makes all that one seat is sent. It is given that seat's observations, and nothing else."""

    @abstractmethod
    def follow(self, observation: Any, names: Sequence[str]) -> None:
        """Take in the position after a change."""

    @abstractmethod
    def drawn(self, is_whole: bool) -> Any:
        """A frame's part that is drawn: the last change or, for a new page, everything."""

    @abstractmethod
    def prompt(self, is_playing: bool, can_undo: bool) -> Any:
        """What the seat may do now."""

    def board(self) -> Any:
        """What stays the same throughout the game."""
        return {}

    def answer(self, query: Query) -> Any:
        raise ValueError("This game has no answer to that")


class Playable(ABC):
    """The true state of a game. The members that are not abstract are for games that need them."""

    action_type: Any  # into which msgspec converts a page's action
    names: Sequence[str]
    steps: int  # the actions so far
    round: int = 0  # by which bots that never finish are stopped
    has_hidden_moves = False  # whether a seat may not even know that a move was made

    @property
    @abstractmethod
    def to_move(self) -> int | None:
        """The seat that may act, or None once the game is over."""

    @abstractmethod
    def apply(self, action: Any) -> None:
        """Play for the seat to move, or raise ValueError and change nothing."""

    @abstractmethod
    def observe(self, seat: int | None) -> Any:
        """What a seat may know, or for None a spectator."""

    @abstractmethod
    def presenter(self) -> Presenter: ...

    @abstractmethod
    def encode(self, handovers: Sequence[Any]) -> bytes:
        """The whole game, secrets included, as a file."""

    def seen_by(self, seat: int | None) -> Hashable:
        """With hidden moves: something that changes only when the seat's observation does."""
        return self.steps

    @property
    def has_secrets(self) -> bool:
        """Whether people at one screen have to look away from each other's moves now."""
        return False

    def is_standing(self, seat: int) -> bool:
        return True

    def only_action(self) -> Any:
        """The action of the seat to move, if it has no other."""
        return None

    def default_action(self) -> Any:
        """The usual answer, if the present choice has one."""
        return None

    def is_reversible(self, action: Any) -> bool:
        return False

    def undo_key(self) -> object:
        """No action can be taken back past a change of this, such as a roll of the dice."""
        return self.to_move

    def copy(self) -> Self:
        return copy.deepcopy(self)
