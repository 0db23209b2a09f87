"""All that decides a tournament's games, but for the code of users' bots."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...bots.base import Bot, checked_bot, name_of
from ...bots.kinds import built_in_kind, chooses_defense
from ...bots.move_log import replayed, unpacked
from ...bots.search import Search
from ...engine.board import WORLD, Board
from ...engine.collection import as_board
from ...engine.game import Game, game_of
from ...engine.handovers import distinct_names
from ...engine.opening import check_setup
from ...engine.rules import MAX_SEATS, Rules
from ...engine.state import GameState
from ...inputs import MAX_NAME_LENGTH, named, printable_name, shown, whole
from .schedule import Lineup, Schedule, rotations

MAX_BOTS = 1000
MAX_GAMES = 20_000_000
USUAL_SEATS = 4


@dataclass(frozen=True)
class TournamentPlan:
    names: tuple[str, ...]
    kinds: tuple[str | None, ...]  # of the built-in bots
    defends: tuple[bool, ...]  # whether each bot chooses its defense dice
    seats: int
    seed: int
    rules: Rules
    board: Board
    max_rounds: int
    lineup: Lineup | None

    @property
    def sides(self) -> int:
        return self.rules.teams or self.seats

    @property
    def games_a_deal(self) -> int:
        if self.lineup:
            return rotations(self.lineup)
        return self.sides if len(self.names) > 1 else 1

    def deals_for(self, games: object, what: str = "games") -> int:
        return -(-whole(games, what, 1, MAX_GAMES) // self.games_a_deal)

    def schedule(self) -> Schedule:
        return Schedule(
            len(self.names), self.sides, self.seed, self.lineup, self.seats // self.sides
        )

    def dealt(self, seed: int) -> GameState:
        return GameState.dealt(self.seats, self.rules, seed, self.board, ())

    def seated(self, dealt: GameState, lineup: Sequence[int]) -> GameState:
        """A deal in which the bots that defend for themselves are asked to."""
        if not any(self.defends):
            return dealt
        return dealt.with_defenders([self.defends[bot] for bot in lineup])

    def game(self, seed: int, lineup: Sequence[int], moves: bytes, steps: int | None) -> Game:
        """A game with users' bots in it, from its moves."""
        opening = self.seated(self.dealt(seed), lineup)
        return self.named(replayed(opening, unpacked(moves), steps), lineup)

    def named(self, state: GameState, lineup: Sequence[int]) -> Game:
        state.names = distinct_names([self.names[bot] for bot in lineup])
        return game_of(state)


def planned(
    bots: Mapping[str, Bot],
    seats: int | None,
    seed: int,
    rules: Rules | None,
    board: Board | str | None,
    max_rounds: int,
    lineup: Sequence[str] | None = None,
) -> TournamentPlan:
    """Raises ValueError for any argument that the games would stumble on."""
    names, numbers = tuple(bots), None if lineup is None else _checked_lineup(lineup, list(bots))
    if seats is None:
        seats = len(numbers) if numbers else max(USUAL_SEATS, 2 * (getattr(rules, "teams", 0) or 0))
    seats = whole(seats, "seats", 2, MAX_SEATS)
    if numbers and len(numbers) != seats:
        raise ValueError(f"lineup has {len(numbers)} names, but there are {seats} seats")
    rules, board = Rules() if rules is None else rules, WORLD if board is None else as_board(board)
    check_setup(seats, rules, board)
    kinds = tuple(map(built_in_kind, bots.values()))
    defends = tuple(map(chooses_defense, bots.values()))
    max_rounds = whole(max_rounds, "max_rounds", 1)
    return TournamentPlan(names, kinds, defends, seats, seed, rules, board, max_rounds, numbers)


def _checked_lineup(lineup: object, names: list[str]) -> Lineup:
    if not isinstance(lineup, list | tuple):
        raise ValueError(f"lineup must be a list with a name for each seat, not {shown(lineup)}")
    whole(len(lineup), "The length of lineup", 2, MAX_SEATS)
    seated = [name if name in names else named(name, names, "bot") for name in lineup]
    if unseated := [name for name in names if name not in seated]:
        raise ValueError(f"lineup has no seat for {shown(unseated[0])}")
    return tuple(map(names.index, seated))


def named_bots(bots: object) -> dict[str, Bot]:
    """Bots given by name or, in a list, named after their classes and functions."""
    if not isinstance(bots, Mapping | list | tuple):
        raise ValueError(f'bots must be like {{"mine": Mine()}}, or a list, not {shown(bots)}')
    whole(len(bots), "The number of bots", 1, MAX_BOTS)
    if isinstance(bots, Mapping):
        return {printable_name(name, "bot's"): checked_bot(bot) for name, bot in bots.items()}
    checked = [checked_bot(bot) for bot in bots]
    names = [f"Search {bot.level}" if type(bot) is Search else name_of(bot) for bot in checked]
    return dict(zip(distinct(names), checked, strict=True))


def distinct(names: Sequence[str]) -> list[str]:
    """The second bot of a name is "name (2)"."""
    taken: dict[str, None] = {}
    for name in names:
        free, number = name, 1
        while free in taken or (number > 1 and free in names):
            number += 1
            free = f"{name[: MAX_NAME_LENGTH - 7]} ({number})"
        taken[free] = None
    return list(taken)
