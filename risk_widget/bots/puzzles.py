"""Puzzles: positions with one turn to play, which is judged by its decisions.

Battles end as they do in the median, so the same moves always get the same verdict. A gamble that
comes off that way gains nothing, since each battle's luck is taken out of the turn's worth.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from importlib.resources import files
from typing import NamedTuple

import msgspec

from ..engine.actions import Action, AnyAction
from ..engine.board import WORLD
from ..engine.game import Game, state_of
from ..engine.pieces import Card
from ..engine.rules import Rules, Schedule
from .analysis import REPLIES
from .lines import finish_turn, play_at_median, without_defenders
from .phrases import turn_in_words
from .reasons import Theme, reason_against
from .recognition import LikePolicy
from .review import Review, players_of
from .search import Search
from .turn_end import TurnEnd
from .turns import Step, chance_at_end, luck_of, turns

PUZZLES = files(__package__) / "puzzles.json"
TASKS: dict[Theme, str] = {
    "win": "Win the game this turn",
    "wipe out": "Wipe out a seat",
    "break": "Break a continent",
    "hold": "Hold a border",
    "take": "Take a continent",
    "survive": "Stay in the game",
    "restraint": "Know when to stop",
    "other": "Find the best turn",
}
_SHARE_OF_THE_GAP = 1 / 3  # that a solution may give away
_LEAST_TOLERANCE = 0.02  # of chance to win, which is about the judge's own noise
_LEAST_OWN_GAP, _MOST_OWN_PUZZLES = 0.04, 10


class Verdict(NamedTuple):
    is_solved: bool
    loss: float  # of chance to win, against the solution
    reason: str  # if it is not solved


def first_turn(game: Game) -> list[Step]:
    return next(turns(game))


def worth(turn: list[Step], replies: int = REPLIES, players: LikePolicy = ()) -> float:
    """The mover's chance to win after a turn, less the luck of that turn."""
    seat = turn[0].before.turn
    chance = chance_at_end(turn, seat, replies, players)
    if chance is None:
        raise ValueError("The turn has not ended")
    return chance - sum(float(luck_of(step, seat, players)[seat]) for step in turn)


class Puzzle:
    """`gap` is how much more chance to win the solution has than the obvious turn.

    One from a player's own game is judged against that game's `players`, as its review was.
    """

    def __init__(
        self,
        start: Game,
        solution: Sequence[Action],
        theme: Theme,
        gap: float,
        players: LikePolicy = (),
    ) -> None:
        self.players = players
        self.start, self.solution, self.theme, self.gap = start, tuple(solution), theme, gap

    @cached_property
    def solved(self) -> list[Step]:
        game = self.start.copy()
        for action in self.solution:
            play_at_median(game, action)
        return first_turn(game)

    @cached_property
    def best(self) -> float:
        return worth(self.solved, players=self.players)

    @property
    def tolerance(self) -> float:
        return max(_LEAST_TOLERANCE, _SHARE_OF_THE_GAP * self.gap)

    def solution_in_words(self, names: Sequence[str]) -> str:
        taken = [event.target for event in TurnEnd(self.solved).conquests]
        return turn_in_words(self.start.view(self.start.turn), self.solution, taken, names)

    def judge(self, played: list[Step], names: Sequence[str]) -> Verdict:
        loss = max(0.0, self.best - worth(played, players=self.players))
        if loss <= self.tolerance:
            return Verdict(True, loss, "")
        return Verdict(False, loss, reason_against(played, self.solved, names).text)


def puzzle_against(obvious: list[Step], level: str = "expert", players: LikePolicy = ()) -> Puzzle:
    """With a search's turn as its solution. Its gap may turn out to be small, or negative."""
    start = without_defenders(obvious[0].before)
    solved = finish_turn(start.copy(), start.turn, Search(level))
    puzzle = Puzzle(start, state_of(solved).actions(), "other", 0.0, players)
    puzzle.theme = reason_against(obvious, puzzle.solved, start.names).theme
    puzzle.gap = puzzle.best - worth(obvious, players=players)
    return puzzle


def own_puzzles(game: Game, review: Review) -> list[Puzzle]:
    """From the mistakes that a deeper search confirms, the plainest first."""
    steps = {mistake.step for mistake in review.mistakes[:_MOST_OWN_PUZZLES]}
    players = players_of(game, review.seat)
    found = [
        puzzle_against(turn, players=players) for turn in turns(game) if turn[0].number in steps
    ]
    return sorted((each for each in found if each.gap >= _LEAST_OWN_GAP), key=lambda p: -p.gap)


class StoredPuzzle(msgspec.Struct):
    """On the classic world, with seat 0 to begin its turn. Lists go by territory or by seat."""

    theme: Theme
    gap: float
    difficulty: float  # the share of the bots' attempts that failed
    cards: Schedule
    round: int
    first: int
    sets_traded: int
    owner: list[int]
    armies: list[int]
    hand: list[Card]
    hand_sizes: list[int]
    solution: list[AnyAction]

    def puzzle(self) -> Puzzle:
        start = Game.from_position(
            dict(zip(WORLD.territories, self.owner, strict=True)),
            dict(zip(WORLD.territories, self.armies, strict=True)),
            len(self.hand_sizes),
            hands={**dict(enumerate(self.hand_sizes)), 0: self.hand},
            sets_traded=self.sets_traded,
            rules=Rules(cards=self.cards),
            seed=0,
            round=self.round,
            first=self.first,
        )
        return Puzzle(start, self.solution, self.theme, self.gap)


@cache
def stored_puzzles() -> list[StoredPuzzle]:
    """Those that `python -m training puzzles` has found, the easiest first."""
    return msgspec.json.decode(PUZZLES.read_bytes(), type=list[StoredPuzzle])
