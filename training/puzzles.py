"""Finding the built-in puzzles in self-play.

A position is a puzzle if a search's turn is clearly better than every obvious one, which is what
Greedy or the rollout policy would play. The expert level must find that turn too, and the gap must
remain when a second round of replies is played.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import count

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
SERIES, MOST_GAMES = 2, 120  # which are searched side by side, and in each
LEAST_GAP, MOST_ACTIONS, MOST_ARMIES = 0.06, 36, 400
# At most, in each series: those that the medium level gets wrong, and those that it solves
WANTED: dict[Theme, tuple[int, int]] = {
    "win": (2, 2),
    "wipe out": (12, 6),
    "break": (13, 4),
    "hold": (13, 4),
    "take": (5, 2),
    "survive": (4, 1),
    "restraint": (5, 1),
}
ATTEMPTS = ("casual", "medium", "tricky", "tricky", "tricky", "hard", "hard")


def _positions(seed: int) -> Iterator[StoredPuzzle]:
    """The starts of seat 0's turns in one game."""
    cards: Schedule = "fixed" if seed // SERIES % 2 else "incremental"
    seats = (4, 3, 4, 5, 3)[seed % 5]
    game = rw.play(styled_bots("tricky", seats), rw.Rules(cards=cards), seed, max_rounds=25)
    for turn in turns(game):
        view = turn[0].before.view(0)
        owner, armies = list(view.owner.values()), list(view.armies.values())
        if view.turn == 0 and view.round > 2 and sum(armies) <= MOST_ARMIES:
            facts = cards, view.round, view.first, view.sets_traded, owner, armies
            yield StoredPuzzle("other", 0, 0, *facts, list(view.hand), list(view.hand_sizes), [])


def _played(start: rw.Game, bot: rw.Bot, seed: int = 0) -> list[Step]:
    return first_turn(finish_turn(start.copy(), 0, bot, seed))


def _at_a_glance(turn: list[Step]) -> float:
    return chances_to_win(turn[-1].after.view(0), trials=20, smoothing=0)[0]


def _is_clear(puzzle: Puzzle, obvious: list[list[Step]]) -> bool:
    if puzzle.gap < LEAST_GAP or len(puzzle.solution) > MOST_ACTIONS:
        return False
    deep = worth(puzzle.solved, "expert")
    return all(deep - worth(turn, "expert") >= LEAST_GAP for turn in obvious)


def _puzzle(start: rw.Game, room: Counter[tuple[Theme, bool]]) -> tuple[Puzzle, bool] | None:
    """And whether the rollout policy solves it."""
    simple = [_played(start, bot) for bot in (Greedy(), Search("easy"))]
    sound, best = _played(start, Search("medium")), _at_a_glance(_played(start, Search()))
    is_plain = best - _at_a_glance(sound) < LEAST_GAP
    obvious = simple if is_plain else [*simple, sound]
    has_room = any(plain == is_plain for _, plain in +room)
    if not has_room or best - max(map(_at_a_glance, obvious)) < LEAST_GAP * (1 + is_plain):
        return None
    rival = max(obvious, key=worth)
    first_look = puzzle_against(rival, "hard")
    if first_look.gap < LEAST_GAP or room[first_look.theme, is_plain] < 1:
        return None
    puzzle = puzzle_against(rival)
    is_confirmed = puzzle.theme == first_look.theme and _is_clear(puzzle, obvious)
    return (puzzle, is_plain) if is_confirmed else None


def _difficulty(puzzle: Puzzle) -> float:
    attempts = (_played(puzzle.start, Search(level), n) for n, level in enumerate(ATTEMPTS, 1))
    return sum(puzzle.best - worth(each) > puzzle.tolerance for each in attempts) / len(ATTEMPTS)


def _series(number: int) -> list[StoredPuzzle]:
    room = Counter({(theme, bool(n)): WANTED[theme][n] for theme in WANTED for n in range(2)})
    found = []
    for _, seed in zip(range(MOST_GAMES), count(SEED + number, SERIES), strict=False):
        for stored in _positions(seed) if room.total() else ():
            if result := _puzzle(stored.puzzle().start, room):
                puzzle, is_plain = result
                room[puzzle.theme, is_plain] -= 1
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
