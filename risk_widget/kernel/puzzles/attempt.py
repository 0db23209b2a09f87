"""One try at a puzzle: a referee for a single turn, whose battles end at their medians."""

from ...bots.lines import play_at_median
from ...bots.puzzles import Puzzle, Verdict, first_turn
from ...drawing.seat_colors import COLOR_NAMES, TEAM_COLORS
from ...engine.actions import Action, Attack
from ...engine.errors import IllegalAction
from ...engine.game import Game, game_of
from ...engine.handovers import YOU
from ...table.referee import Referee, Viewer
from ...table.risk.game import RiskGame


class _OneTurn(RiskGame):
    def __init__(self, game: Game, names: list[str]) -> None:
        self._seat = game.turn
        super().__init__(game, names)

    @property
    def to_move(self) -> int | None:
        return super().to_move if self.state.turn == self._seat else None

    def _play(self, action: Action) -> None:
        if isinstance(action, Attack):  # the medians of rolls do not add up to a battle's
            raise IllegalAction("A puzzle has no single rolls. Use Blitz")
        play_at_median(self._game, action)


class Attempt:
    def __init__(self, puzzle: Puzzle, number: int) -> None:
        """`number` is that of its first position."""
        self.puzzle, start = puzzle, puzzle.start.copy()
        self.seat, self.viewer = start.turn, Viewer([start.turn])
        colors = TEAM_COLORS.get(start.rules.teams or 0, COLOR_NAMES)[: start.seats]
        self.names = [YOU if n == self.seat else color.title() for n, color in enumerate(colors)]
        self.referee = Referee(_OneTurn(start, self.names), [self.seat], number)
        self.referee.admit(self.viewer)
        self.verdict: Verdict | None = None
        self.has_failed = False  # to be judged

    def judge(self) -> Verdict:
        return self.puzzle.judge(first_turn(game_of(self.referee.game.state)), self.names)
