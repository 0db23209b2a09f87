"""The baseline that waits."""

from ...engine.actions import Action, Fortify, Occupy, Place
from ...engine.board import Board
from ...engine.game import View
from ...inputs import named, shown
from ..base import Bot
from ..search import Search, checked_level

_STRIKE, _LEVEL = 0.36, "hard"


def _safest_continent(board: Board) -> str | None:
    """The one with the fewest ways in, which on the classic world is Australia."""

    def entrances(name: str) -> int:
        land = board.continents[name].territories
        return sum(any(near not in land for near in board.neighbors[each]) for each in land)

    return min(board.continents, key=entrances, default=None)


class Turtle(Bot):
    """Keeps one stack at home, takes a cheap card a turn, and holds its cards to the last.

    home: a continent's name. By default it is the one with the fewest ways in.
    strike: once it has this share of all the armies, or one rival, it plays as `Search(level)`.
    """

    def __init__(
        self, home: str | None = None, strike: float = _STRIKE, level: str = _LEVEL
    ) -> None:
        if not isinstance(strike, int | float) or not 0 <= strike <= 1:
            raise ValueError(f"strike is a share of the armies, from 0 to 1, not {shown(strike)}")
        self._home, self._strike, self._level = home, strike, checked_level(level)
        self._search: Search | None = None

    def start(self, view: View, seed: int) -> None:
        board, home = view.board, self._home
        home = (
            _safest_continent(board) if home is None else named(home, board.continents, "continent")
        )
        self._land = set(board.continents[home].territories if home else ())
        self._doorstep = {
            near for name in self._land for near in board.neighbors[name]
        } - self._land
        self._round, self._is_striking = 0, False
        self._search = Search(self._level)
        self._search.start(view, seed)

    def act(self, view: View) -> Action:
        if not self._search:
            self.start(view, 0)
        if view.round != self._round and view.phase in ("setup", "reinforce", "attack"):
            self._round, self._is_striking = view.round, self._is_strong(view)
        return self._search.act(view) if self._search and self._is_striking else super().act(view)

    def __repr__(self) -> str:
        given = {"home": self._home, "strike": self._strike, "level": self._level}
        usual = None, _STRIKE, _LEVEL
        unusual = (f"{name}={value!r}" for name, value in given.items() if value not in usual)
        return f"Turtle({', '.join(unusual)})"

    def _is_strong(self, view: View) -> bool:
        seen = [sum(view.armies[name] or 0 for name in view.territories(s)) for s in view.standing]
        own = sum(view.armies[name] or 0 for name in view.territories())
        coming = (view.reserve or 0) + (view.next_set_value() if view.sets() else 0)
        return (own + coming) / (sum(seen) + coming) > self._strike or len(seen) == 2

    def _stack(self, view: View) -> str:
        def appeal(name: str) -> int:
            return (
                (view.armies[name] or 0) + 4 * (name in self._land) + 2 * (name in self._doorstep)
            )

        return max(view.borders() or view.territories(), key=appeal)

    def trade(self, view: View) -> None:
        return None

    def reinforce(self, view: View) -> Action:
        return Place(self._stack(view), view.reserve)

    def attack(self, view: View) -> Action | None:
        attacks = view.attacks()
        chosen = [each for each in attacks if each.target in self._land and each.chance > 0.85]
        if not chosen and not view.conquered:
            most = max(2, view.next_set_value() // 6)
            cheap = [each for each in attacks if each.chance > 0.75 and each.defenders <= most]
            chosen = sorted(cheap, key=lambda each: (each.defenders, -each.attackers))
        return chosen[0].blitz() if chosen else None

    def occupy(self, view: View) -> Action:
        assert view.battle
        source, target = view.battle.source, view.battle.target
        is_new_front = target in self._land and view.enemy_neighbors(target)
        advances = is_new_front or not view.enemy_neighbors(source)
        return Occupy(view.armies[source] - 1 if advances else view.battle.dice)

    def fortify(self, view: View) -> Action | None:
        stack = self._stack(view)
        sources = [n for n in view.territories() if n != stack and stack in view.fortify_targets(n)]
        source = max(sources, key=view.armies.__getitem__, default=None)
        return Fortify(source, stack, view.armies[source] - 1) if source else None
