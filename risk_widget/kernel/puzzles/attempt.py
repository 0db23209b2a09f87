"""One try at a puzzle: a referee for a single turn, whose battles end at their medians."""

from ...bots.lines import play_at_median
from ...bots.puzzles import Puzzle, Verdict, first_turn
from ...engine.actions import Action
from ...engine.game import Game, game_of
from ...engine.handovers import YOU
from ...table.referee import Referee, Viewer
from ...table.risk.game import RiskGame

_COLORS = ("Blue", "Red", "Yellow", "Green", "Purple", "White", "Orange", "Pink")


class _OneTurn(RiskGame):
    def __init__(self, game: Game, names: list[str]) -> None:
        self._seat = game.turn
        super().__init__(game, names)

    @property
    def to_move(self) -> int | None:
        return super().to_move if self.state.turn == self._seat else None

    def _play(self, action: Action) -> None:
        play_at_median(self._game, action)


class Attempt:
    def __init__(self, puzzle: Puzzle, number: int) -> None:
        """`number` is that of its first position."""
        self.puzzle, start = puzzle, puzzle.start.copy()
        self.seat, self.viewer = start.turn, Viewer([start.turn])
        self.names = [YOU if seat == self.seat else _COLORS[seat] for seat in range(start.seats)]
        self.referee = Referee(_OneTurn(start, self.names), [self.seat], number)
        self.referee.admit(self.viewer)
        self.verdict: Verdict | None = None
        self.has_failed = False  # to be judged

    def judge(self) -> Verdict:
        return self.puzzle.judge(first_turn(game_of(self.referee.game.state)), self.names)
