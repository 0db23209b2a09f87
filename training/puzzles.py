"""Finding the built-in puzzles in self-play.

A position is a puzzle if a search's turn is clearly better than every obvious one, which is what
Greedy or the rollout policy would play. The expert level must find that turn too, and the gap must
remain when a second round of replies is played. Passing the turn must not solve it.
"""

from collections import Counter
from collections.abc import Iterator

import msgspec
from joblib import Parallel, delayed

import risk_widget as rw
from risk_widget.bots import Greedy, Search
from risk_widget.bots.analysis import chances_to_win
from risk_widget.bots.lines import finish_turn
from risk_widget.bots.puzzles import Puzzle, StoredPuzzle, first_turn, puzzle_against, worth
from risk_widget.bots.reasons import Theme
from risk_widget.bots.turns import Step, turns
from risk_widget.engine.rules import Schedule
from risk_widget.kernel.lineup import styled_bots

SEED = 3_000_000
SERIES, MOST_GAMES = 2, 1400  # which are searched side by side, and in each
LEAST_GAP, MOST_ACTIONS, MOST_ARMIES = 0.06, 36, 400
WANTED: dict[Theme, int] = {  # at most, in each series
    "win": 2,
    "wipe out": 14,
    "break": 20,
    "hold": 6,
    "take": 11,
    "survive": 3,
    "restraint": 4,
}
TABLES: list[tuple[int, Schedule]] = [(3, "fixed"), (4, "incremental"), (5, "incremental")]
MIXED_GAMES = 150  # after which it keeps to the first table, where a border is most worth holding
ATTEMPTS = ("casual", "medium", "tricky", "tricky", "tricky", "hard", "hard")


class _Idle(rw.Bot):
    """Places everything on one territory, and passes."""

    def __init__(self, territory: str) -> None:
        self._territory = territory

    def reinforce(self, view: rw.View) -> rw.Place:
        return rw.Place(self._territory, view.reserve)

    def attack(self, view: rw.View) -> None:
        return None

    def fortify(self, view: rw.View) -> None:
        return None


def _positions(seed: int) -> Iterator[StoredPuzzle]:
    """The starts of seat 0's turns in one game."""
    number = (seed - SEED) // SERIES
    seats, cards = TABLES[number % len(TABLES) if number < MIXED_GAMES else 0]
    game = rw.play(styled_bots("medium", seats), rw.Rules(cards=cards), seed, max_rounds=25)
    for turn in turns(game):
        view = turn[0].before.view(0)
        owner, armies = list(view.owner.values()), list(view.armies.values())
        if view.turn == 0 and view.round > 2 and sum(armies) <= MOST_ARMIES:
            facts = cards, view.round, view.first, view.sets_traded, owner, armies
            yield StoredPuzzle("other", 0, 0, *facts, list(view.hand), list(view.hand_sizes), [])


def _played(start: rw.Game, bot: rw.Bot, seed: int = 0) -> list[Step]:
    return first_turn(finish_turn(start.copy(), 0, bot, seed))


def _at_a_glance(turn: list[Step]) -> float:
    return chances_to_win(turn[-1].after.view(0), trials=20)[0]


def _is_solved_by(puzzle: Puzzle, bot: rw.Bot, seed: int = 0) -> bool:
    return puzzle.best - worth(_played(puzzle.start, bot, seed)) <= puzzle.tolerance


def _needs_thought(puzzle: Puzzle) -> bool:
    """Passing may be right, but then it has to matter where the armies go."""
    land = puzzle.start.view(0).territories()
    return 2 * sum(_is_solved_by(puzzle, _Idle(name)) for name in land) < len(land)


def _is_clear(puzzle: Puzzle, obvious: list[list[Step]]) -> bool:
    if puzzle.gap < LEAST_GAP or len(puzzle.solution) > MOST_ACTIONS:
        return False
    deep = worth(puzzle.solved, replies=2)
    is_deep = all(deep - worth(turn, replies=2) >= LEAST_GAP for turn in obvious)
    return is_deep and _needs_thought(puzzle)


def _puzzle(start: rw.Game, room: Counter[Theme]) -> Puzzle | None:
    """The medium level's turn counts as an obvious one, unless it is nearly the best."""
    obvious = [_played(start, bot) for bot in (Greedy(), Search("easy"))]
    best = _at_a_glance(_played(start, Search("tricky")))
    if best - max(map(_at_a_glance, obvious)) < LEAST_GAP:
        return None
    if best - _at_a_glance(sound := _played(start, Search("medium"))) >= LEAST_GAP:
        obvious.append(sound)
    rival = max(obvious, key=worth)
    first_look = puzzle_against(rival, "hard")
    if first_look.gap < LEAST_GAP or room[first_look.theme] < 1:
        return None
    puzzle = puzzle_against(rival)
    return puzzle if puzzle.theme == first_look.theme and _is_clear(puzzle, obvious) else None


def _difficulty(puzzle: Puzzle) -> float:
    solved = (_is_solved_by(puzzle, Search(level), n) for n, level in enumerate(ATTEMPTS, 1))
    return 1 - sum(solved) / len(ATTEMPTS)


def _series(number: int) -> list[StoredPuzzle]:
    room, found = Counter(WANTED), []
    for seed in range(SEED + number, SEED + SERIES * MOST_GAMES, SERIES):
        for stored in (
            _positions(seed) if room["hold"] or seed < SEED + SERIES * MIXED_GAMES else ()
        ):
            if puzzle := _puzzle(stored.puzzle().start, room):
                room[puzzle.theme] -= 1
                facts = {"gap": round(puzzle.gap, 3), "difficulty": round(_difficulty(puzzle), 2)}
                solved = {"theme": puzzle.theme, "solution": list(puzzle.solution)}
                found.append(msgspec.structs.replace(stored, **facts, **solved))
                print(f"Seed {seed}: {puzzle.theme}, {facts}", flush=True)
                break  # the next turn is often the same puzzle again
    return found


def found_puzzles(jobs: int) -> bytes:
    """As JSON with a line for each, the easiest first."""
    series = Parallel(jobs)(delayed(_series)(number) for number in range(SERIES))
    found = [puzzle for each in series for puzzle in each]
    found.sort(key=lambda puzzle: (puzzle.difficulty, len(puzzle.solution)))
    return b"[\n" + b",\n".join(map(msgspec.json.encode, found)) + b"\n]\n"
