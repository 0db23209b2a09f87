"""The games and awkward positions that `check_bot` puts a bot through, in seat 0."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...engine.actions import Assault
from ...engine.board import Board
from ...engine.game import Game, state_of
from ...engine.rules import MAX_SEATS, Rules
from ...engine.state import GameState
from ...inputs import instance
from ...odds.dice import Dice

_ROUNDS_A_GAME = 25
_TABLES = [
    (4, "the classic rules", Rules()),
    (2, "the classic rules", Rules()),
    (6, "the classic rules", Rules()),
    (3, 'cards="fixed"', Rules(cards="fixed")),
    (4, 'setup="manual"', Rules(setup="manual")),
    (2, 'setup="manual", which places neutral armies too', Rules(setup="manual")),
    (3, 'fortify="adjacent"', Rules(fortify="adjacent")),
    (5, "trade_on_elimination=True", Rules(trade_on_elimination=True)),
    (6, "min_reinforcements=0", Rules(min_reinforcements=0)),
    (3, "territory_bonus=0", Rules(territory_bonus=0)),
    (4, "the club rules", Rules.club()),
]
_MODES = [
    (4, 'goal="missions"', Rules(goal="missions")),
    (4, 'goal="capitals"', Rules(goal="capitals")),
    (3, 'goal="fortress"', Rules(goal="fortress")),
    (8, 'goal="percent" and a round limit', Rules(goal="percent", round_limit=10)),
    (4, "fog=True", Rules(fog=True)),
    (4, "teams=2", Rules(teams=2)),
    (4, "the boxed game's rules, which begin with claiming", Rules.hasbro()),
    (5, "blizzards=True", Rules(blizzards=True)),
    (2, 'neutral=False and cards="none"', Rules(neutral=False, cards="none")),
    (3, 'fortify="unlimited"', Rules(fortify="unlimited")),
    (3, "balanced blitz with other dice", Rules(balanced_blitz=True, dice=Dice(2, 3))),
]


class Trial(NamedTuple):
    situation: str
    opening: GameState
    max_rounds: int


def games(board: Board, tables: Sequence[tuple[int, str, Rules]] = _TABLES) -> Iterator[Trial]:
    for seed, (seats, options, rules) in enumerate(tables):
        try:
            game = Game(seats, rules, seed, board)
        except ValueError:
            continue  # the board or the rules do not take so many seats
        yield Trial(f"a game of {seats} seats under {options}", state_of(game), _ROUNDS_A_GAME)


def further_games(board: Board, rules: Rules | None, modes: bool) -> Iterator[Trial]:
    if rules is not None:
        instance(rules, Rules, "rules must be a Rules, such as Rules(fog=True)")
        yield from games(board, [(n, "the given rules", rules) for n in range(2, MAX_SEATS + 1)])
    yield from games(board, _MODES if modes else [])


def positions(board: Board) -> Iterator[Trial]:
    home = next(name for name, near in board.neighbors.items() if near)
    foreign = board.neighbors[home][0]
    others = [name for name in board.territories if name not in (home, foreign)]
    shared = {name: n % 2 for n, name in enumerate(others)} | {home: 0, foreign: 1, others[0]: 2}
    alone = {name: seat or 1 for name, seat in shared.items()} | {home: 0}
    taken = shared | {foreign: 0}
    moving_in = {"phase": "occupy", "battle": Assault(home, foreign, 2), "conquered": True}
    cases: dict[str, tuple[dict[str, int], dict[str, int], dict[str, Any]]] = {
        "a turn with armies to spare": (shared, {home: 9}, {}),
        "a hand of five cards, which must be traded": (shared, {}, {"hands": {0: 5}}),
        "a hand of nine cards, which takes two trades": (shared, {}, {"hands": {0: 9}}),
        "a set of fixed cards": (shared, {}, {"hands": {0: 5}, "rules": Rules(cards="fixed")}),
        "a single territory left": (alone, {}, {}),
        "five cards and no income": (alone, {}, {"hands": {0: 5}, "rules": Rules.club()}),
        "a good attack": (shared, {home: 9}, {"phase": "attack"}),
        "a stack of 2,000 armies": (shared, {home: 2000, foreign: 500}, {"phase": "attack"}),
        "no armies to attack with": (shared, {}, {"phase": "attack"}),
        "a move in": (taken, {home: 9, foreign: 0}, moving_in),
        "a move in with no choice of number": (taken, {home: 3, foreign: 0}, moving_in),
        "armies that could fortify": (taken, {home: 9}, {"phase": "fortify"}),
        "no armies to fortify with": (shared, {}, {"phase": "fortify"}),
        "nowhere to fortify to": (alone, {home: 9}, {"phase": "fortify"}),
        "a seat that chooses its defense dice": (
            shared,
            {home: 4, foreign: 4},
            {"phase": "defend", "battle": Assault(foreign, home, 3), "choose_defense": [0]},
        ),
    }
    for situation, (owner, stacks, facts) in cases.items():
        armies = dict.fromkeys(owner, 1) | stacks
        try:
            game = Game.from_position(owner, armies, seed=0, board=board, **facts)
        except ValueError:
            continue  # this board has too few territories or cards for it
        yield Trial(situation, state_of(game), 1)
