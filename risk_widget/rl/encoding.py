"""Views as arrays, and actions as numbers. docs/encodings.md lists both."""

from functools import lru_cache
from typing import Any, Literal, TypedDict, get_args

import numpy as np
from numpy.typing import NDArray

from ..bots.core.learning import action_numbers as numbers
from ..bots.core.learning import classic_features as classic
from ..bots.core.learning import graph_features as graph
from ..bots.core.learning import mode_features as added
from ..bots.core.learning.coding import Coding
from ..bots.core.learning.observing import encode, find_move, find_number
from ..engine.actions import Action
from ..engine.board import WORLD, Board, numbering_of
from ..engine.collection import as_board
from ..engine.errors import IllegalAction
from ..engine.game import View
from ..engine.observation import holds_set
from ..engine.refusals import explain
from ..engine.rules import CLASSIC_SEATS, MAX_SEATS, Rules, is_classic
from ..engine.setting import Setting
from ..engine.translate import action_of, move_of
from ..engine.view import observation_of
from ..inputs import flag, instance, named, whole

EncodingName = Literal["flat", "graph"]


class Arrays(TypedDict):
    observation: Any  # an array or, for a graph, a dict of arrays
    action_mask: NDArray[np.int8]


class Encoding:
    """The same for up to six seats and any classic options, so one policy can play them all.

    With `modes`, observations are longer: they have eight seats, fog, teams and every goal.
    The actions are the same.
    """

    def __init__(self, board: Board | str = WORLD, *, modes: bool = False) -> None:
        self.board, self.modes = as_board(board), flag(modes, "modes")
        size, slots = len(self.board.territories), _seat_slots(self)
        self.actions: int = numbers.GLOBAL_ACTIONS + numbers.AMOUNTS * size
        self.actions += 2 * numbering_of(self.board).borders + 2 * size**2
        self.features: int = (slots + classic.TERRITORY_FEATURES) * size
        self.features += classic.SEAT_FEATURES * slots + classic.TURN_FEATURES
        if self.modes:
            self.features += added.TERRITORY_FEATURES * size
            self.features += added.SEAT_FEATURES * slots + added.GAME_FEATURES

    def observe(self, view: View) -> Arrays:
        """A view's features, and a mask with 1 for each legal action."""
        row, mask = np.empty(self.features, np.float32), np.empty(self.actions, np.int8)
        encode(*self._position(view), view.me, row, mask)
        return {"observation": observations(self, row), "action_mask": mask}

    def action(self, number: int, view: View) -> Action:
        """What an action's number means in a position. The game judges whether it is legal."""
        number, position = checked_number(number, self), self._position(view)
        if number == numbers.TRADE and not holds_set(view.hand):
            raise IllegalAction("You hold no set to trade")
        return action_of(find_move(*position, view.me, number), numbering_of(self.board))

    def number(self, action: Action, view: View) -> int:
        """The number whose meaning is nearest to a legal action of the seat to move."""
        position, move = self._position(view), move_of(action, numbering_of(self.board))
        if view.me != view.to_move:
            raise IllegalAction(f"Seat {view.me} is not to move")
        reason, number = find_number(*position, move)
        if reason:
            raise IllegalAction(explain(reason, move, view))
        if number < 0:
            raise ValueError("A Defend has no number: agents always roll the most dice")
        return int(number)

    def _position(self, view: View) -> tuple[Any, Any, Coding]:
        seen = observation_of(instance(view, View, "Expected a View, such as game.view(0)"))
        if view.board != self.board:
            raise ValueError(
                f"This game is on another board than the one that was encoded: {view.board!r}, "
                f"not {self.board!r}. Give the Encoding or the PolicyBot this one as board="
            )
        check_seats(self, view.seats)
        return seen.known_state(), seen.setting.data, coding_of(self, view.rules)

    def __deepcopy__(self, _: object) -> "Encoding":
        return self  # it never changes, and a tournament copies a bot for every seat

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.features:,} features, {self.actions:,} actions>"


class GraphEncoding(Encoding):
    """Features for each territory, and actions that point at territories and borders.

    Only the numbers of those depend on the board, so one policy can play every map and mode.
    `edges` has a source and a target for each direction of each border.
    """

    node_features = MAX_SEATS + classic.TERRITORY_FEATURES
    node_features += added.TERRITORY_FEATURES + graph.TERRITORY_FEATURES
    global_features = (classic.SEAT_FEATURES + added.SEAT_FEATURES) * MAX_SEATS
    global_features += classic.TURN_FEATURES + added.GAME_FEATURES
    global_actions = numbers.GLOBAL_ACTIONS
    node_actions = numbers.TERRITORY_ACTIONS
    edge_actions = numbers.BORDER_ACTIONS

    def __init__(self, board: Board | str = WORLD) -> None:
        super().__init__(board, modes=True)
        nodes, self.edges = len(self.board.territories), _borders(self.board)
        self.features = self.node_features * nodes + self.global_features
        self.actions = self.global_actions + self.node_actions * nodes
        self.actions += self.edge_actions * len(self.edges)


def encoding_for(name: object, board: Board, rules: Rules, seats: int, modes: object) -> Encoding:
    """For such games. A flat one has the modes by default only if they need them."""
    if checked_name(name) == "graph":
        return GraphEncoding(board)
    with_modes = not is_classic(rules, seats) if modes is None else flag(modes, "modes")
    check_seats(encoding := Encoding(board, modes=with_modes), seats)
    return encoding


def checked_name(name: object) -> EncodingName:
    names: tuple[EncodingName, ...] = get_args(EncodingName)
    return named(name, names, "encoding")


def check_seats(encoding: Encoding, seats: int) -> None:
    if seats > _seat_slots(encoding):
        raise ValueError(f"A game of {seats} seats needs an encoding with modes=True")


def checked_number(number: Any, encoding: Encoding) -> int:
    if getattr(number, "shape", None) == ():  # as NumPy and PyTorch give a single number
        number = number.item()
    return whole(number, "An action's number", 0, encoding.actions - 1)


def observations(encoding: Encoding, rows: NDArray[np.float32]) -> Any:
    """One row of features, or a batch of them, in the form that a policy is given."""
    if not isinstance(encoding, GraphEncoding):
        return rows
    batch, edges, split = rows.shape[:-1], encoding.edges, -encoding.global_features
    size = len(encoding.board.territories)
    return {
        "nodes": rows[..., :split].reshape(*batch, size, encoding.node_features),
        "edges": np.broadcast_to(edges, (*batch, *edges.shape)) if batch else edges.copy(),
        "globals": rows[..., split:],
    }


def _seat_slots(encoding: Encoding) -> int:
    return MAX_SEATS if encoding.modes else CLASSIC_SEATS


def _borders(board: Board) -> NDArray[np.int64]:
    index = numbering_of(board).index
    pairs = [(index[name], index[near]) for name in index for near in board.neighbors[name]]
    return np.array(pairs, np.int64)


@lru_cache(maxsize=64)
def coding_of(encoding: Encoding, rules: Rules) -> Coding:
    setting, borders = Setting(encoding.board, rules, 2), _borders(encoding.board)
    first_border = np.searchsorted(borders[:, 0], np.arange(setting.size + 1))
    cards = rules.cards in ("capped", "slow"), rules.cards == "exponential"
    chance = setting.chances[0]
    return Coding(
        isinstance(encoding, GraphEncoding),
        encoding.modes,
        _seat_slots(encoding),
        setting.has_secrets,
        borders,
        first_border,
        np.array([*cards, chance(1, 1), chance(10, 10)]),
    )
