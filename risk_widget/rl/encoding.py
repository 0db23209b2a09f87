"""Views as arrays, and actions as numbers. docs/learning.md lists both."""

from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from ..engine import options
from ..engine.actions import (
    Action,
    Attack,
    AutoPlace,
    Blitz,
    EndPhase,
    Fortify,
    Occupy,
    PickCapital,
    Place,
)
from ..engine.board import WORLD, Board, numbering_of
from ..engine.collection import as_board
from ..engine.errors import IllegalAction
from ..engine.game import View
from ..engine.observation import holds_set
from ..engine.pieces import SYMBOLS
from ..engine.public_state import CLASSIC_PHASES
from ..engine.rules import CLASSIC_SEATS, MAX_SEATS, NEUTRAL
from ..engine.view import observation_of
from ..inputs import flag, whole
from . import mode_features as added
from .mode_features import squashed

_AMOUNTS = 3  # the least, halfway and the most
_TERRITORY_FEATURES = 5  # besides one for each seat
_SEAT_FEATURES = 5
_OTHER_FEATURES = len(CLASSIC_PHASES) + len(SYMBOLS) + 11


class Arrays(TypedDict):
    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]


def _amount(choice: int, least: int, most: int) -> int:
    return least + (choice * (most - least) + 1) // 2


class Encoding:
    """The same for up to six seats and any classic options, so one policy can play them all.

    With `modes`, observations are longer: they have eight seats, fog, teams and every goal.
    The actions are the same.
    """

    def __init__(self, board: Board | str = WORLD, *, modes: bool = False) -> None:
        self.modes = flag(modes, "modes")
        self._seats = MAX_SEATS if modes else CLASSIC_SEATS
        board = as_board(board)
        self.board, names = board, board.territories
        self._borders = [(source, target) for source in names for target in board.neighbors[source]]
        self._border_number = {border: number for number, border in enumerate(self._borders)}
        sizes = {
            "end": 1,
            "auto_place": 1,
            "trade": 1,
            "occupy": _AMOUNTS,
            "place": _AMOUNTS * len(names),
            "blitz": len(self._borders),
            "roll": len(self._borders),
            "fortify": 2 * len(names) ** 2,
        }
        ends = np.cumsum(list(sizes.values())).tolist()
        self._ranges = {
            kind: range(end - sizes[kind], end) for kind, end in zip(sizes, ends, strict=True)
        }
        self.actions: int = ends[-1]
        self.features = (self._seats + _TERRITORY_FEATURES) * len(names)
        self.features += _SEAT_FEATURES * self._seats + _OTHER_FEATURES
        if modes:
            self.features += added.TERRITORY_FEATURES * len(names)
            self.features += added.SEAT_FEATURES * MAX_SEATS + added.OTHER_FEATURES

    def observe(self, view: View) -> Arrays:
        if view.board != self.board:
            raise ValueError("This game is on another board than the one that was encoded")
        if view.seats > self._seats:
            raise ValueError(f"A game of {view.seats} seats needs an encoding with modes=True")
        return {"observation": self._features(view), "action_mask": self._mask(view)}

    def _features(self, view: View) -> NDArray[np.float32]:
        index, size = numbering_of(self.board).index, len(self.board.territories)
        owner = np.array([*view.owner.values()], float)  # None becomes NaN
        armies = np.nan_to_num(np.array([*view.armies.values()], float))
        side = np.where(owner == NEUTRAL, self._seats, (owner - view.me) % view.seats)
        land = np.zeros((size, self._seats + _TERRITORY_FEATURES))
        land[:, : self._seats + 1] = side[:, None] == np.arange(self._seats + 1)
        land[:, -4] = squashed(armies, 10)
        land[[index[card.territory] for card in view.hand if card.territory], -3] = 1
        if battle := view.battle:
            land[[index[battle.source]] if battle.source else [], -2] = 1
            land[index[battle.target], -1] = 1
        seats = np.zeros((self._seats, _SEAT_FEATURES))
        income = observation_of(view).standings().income
        for after_me in range(view.seats):
            seat, held = (view.me + after_me) % view.seats, side == after_me
            if seat in view.standing:
                strength = squashed(armies[held].sum(), 50), squashed(income[seat] or 0, 10)
                seats[after_me] = 1, held.mean(), *strength, squashed(view.hand_sizes[seat], 3)
        symbols, rules = [card.symbol for card in view.hand], view.rules
        others = [
            *(phase == view.phase for phase in CLASSIC_PHASES),
            *(squashed(symbols.count(symbol), 2) for symbol in SYMBOLS),
            view.to_move == view.me,
            squashed(view.reserve or 0, 10),
            bool(view.neutral_reserve),
            view.conquered,
            squashed(view.next_set_value(), 15),
            squashed(view.round, 20),
            rules.cards == "fixed",
            rules.fortify == "adjacent",
            rules.trade_on_elimination,
            squashed(rules.min_reinforcements, 3),
            squashed(rules.territory_bonus, 2),
        ]
        others += added.mode_features(view) if self.modes else []
        return np.concatenate([land.ravel(), seats.ravel(), others], dtype=np.float32)

    def _mask(self, view: View) -> NDArray[np.int8]:
        mask, index = np.zeros(self.actions, np.int8), numbering_of(self.board).index
        part = {kind: mask[numbers.start : numbers.stop] for kind, numbers in self._ranges.items()}
        phase = view.phase if view.me == view.to_move else "over"
        if phase in options.PLACING:
            part["place"].reshape(-1, _AMOUNTS)[[index[t] for t in options.placements(view)]] = 1
            part["auto_place"][0] = phase in ("setup", "claim")
            part["trade"][0] = phase == "reinforce" and holds_set(view.hand)
            part["end"][0] = phase == "reinforce" and not view.reserve and not view.must_trade
        elif phase == "capital":
            part["place"].reshape(-1, _AMOUNTS)[[index[t] for t in view.territories()]] = 1
        elif phase == "occupy":
            part["occupy"][:] = 1
        elif phase in ("attack", "fortify"):
            part["end"][0] = 1
            routes = part["fortify"].reshape(len(index), len(index), 2)
            for source, targets in observation_of(view).destinations().items():
                if phase == "fortify":
                    routes[index[source], [index[target] for target in targets]] = 1
                else:
                    borders = [self._border_number[source, target] for target in targets]
                    part["blitz"][borders] = part["roll"][borders] = 1
        return mask

    def action(self, number: int, view: View) -> Action:
        """What an action's number means in a position. The game judges whether it is legal."""
        if getattr(number, "shape", None) == ():  # as NumPy and PyTorch give a single number
            number = number.item()  # type: ignore[attr-defined]
        number = whole(number, "An action's number", 0, self.actions - 1)
        names = self.board.territories
        kind = next(kind for kind, numbers in self._ranges.items() if number in numbers)
        which = number - self._ranges[kind].start
        match kind:
            case "place" if view.phase == "capital":
                return PickCapital(names[which // _AMOUNTS])
            case "place":
                name = names[which // _AMOUNTS]
                most = options.placements(view).get(name, 1)
                return Place(name, _amount(which % _AMOUNTS, 1, most))
            case "blitz" | "roll":
                return (Blitz if kind == "blitz" else Attack)(*self._borders[which])
            case "occupy":
                if not (battle := view.battle) or view.turn != view.me:
                    return Occupy(1)
                most = options.spare_armies(view, battle.source)
                return Occupy(_amount(which, battle.dice, most))
            case "fortify":
                source, target = (names[n] for n in divmod(which // 2, len(names)))
                most = max(1, options.spare_armies(view, source)) if view.armies[source] else 1
                return Fortify(source, target, _amount(1 + which % 2, 1, most))
            case "trade":
                if not (sets := view.sets()):
                    raise IllegalAction("You hold no set to trade")
                return sets[0].trade()
        return EndPhase() if kind == "end" else AutoPlace()

    def __deepcopy__(self, _: object) -> "Encoding":
        return self  # it never changes, and a tournament copies a bot for every seat
