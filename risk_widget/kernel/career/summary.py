"""A career as the table shows it, and as a DataFrame."""

import warnings
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from ...bots.review import review as review_game
from ...engine.errors import BadRecord
from ...engine.game import Game
from ...inputs import flag
from ..messages import CareerDisplay, Wins
from .games import Result, career_folder, game_file, note_review, results_in
from .rating import FIRST_RATING, LEVEL_RATINGS, Rating, is_rated, ratings

if TYPE_CHECKING:
    import pandas as pd

TREND_GAMES = 20
_COLUMNS = [
    *("finished_at", "level", "map", "mode", "seats", "seat", "won", "resigned", "rated", "rounds"),
    *("seconds", "luck", "mistakes", "loss_per_turn", "rating", "rating_margin", "file"),
]


def _loss_per_turn(result: Result) -> float | None:
    return None if result.loss is None else result.loss / result.turns


def _wins_by(field: str, results: Sequence[Result]) -> list[Wins]:
    games = Counter(getattr(each, field) for each in results)
    wins = Counter(getattr(each, field) for each in results if each.won)
    by_level = [level for level in LEVEL_RATINGS if level in games and field == "level"]
    order = dict.fromkeys([*by_level, *(name for name, _ in games.most_common())])
    return [{"name": name, "games": games[name], "wins": wins[name]} for name in order]


def career_display(results: Sequence[Result], is_busy: bool) -> CareerDisplay:
    """Practice is left out, since it may begin from a position that is already won."""
    results = [each for each in results if not each.practice]
    rating = [FIRST_RATING, *ratings(results)][-1]
    return {
        "games": len(results),
        "rated": sum(map(is_rated, results)),
        "rating": round(rating.points),
        "margin": round(rating.margin),
        "levels": LEVEL_RATINGS,
        "suggested": rating.fitting_level if any(map(is_rated, results)) else "easy",
        "wins": {field: _wins_by(field, results) for field in ("level", "map", "mode")},
        "luck": round(sum(each.luck for each in results), 1),
        "trend": [_loss_per_turn(each) for each in results[-TREND_GAMES:]],
        "is_busy": is_busy,
    }


def _review_the_rest() -> None:
    for path, result in results_in(career_folder(), with_visitors=True).items():
        try:
            if result.mistakes is None:
                note_review(path, review_game(Game.load(game_file(path)), result.seat))
        except (OSError, BadRecord) as error:
            warnings.warn(f"{game_file(path)} could not be reviewed: {error}", stacklevel=3)


def _row(path: Path, result: Result, rating: Rating) -> dict[str, object]:
    return {
        **msgspec.structs.asdict(result),
        "rated": is_rated(result),
        "loss_per_turn": _loss_per_turn(result),
        "rating": round(rating.points),
        "rating_margin": round(rating.margin),
        "file": str(game_file(path)),
    }


def career(review: bool = False) -> "pd.DataFrame":
    """The games that you have finished at a table on this computer, the oldest first.

    A game has `mistakes` and a `loss_per_turn` once it has been reviewed, at the table or here:
    `review=True` goes over those that are left, which takes a few seconds each.
    """
    import pandas as pd

    if flag(review, "review"):
        _review_the_rest()
    results = results_in(career_folder(), with_visitors=True)
    by_folder = {
        folder: ratings([each for path, each in results.items() if path.parent == folder])
        for folder in {path.parent for path in results}
    }
    rows = [_row(path, result, next(by_folder[path.parent])) for path, result in results.items()]
    frame = pd.DataFrame(rows, columns=_COLUMNS).rename_axis("game")
    frame["finished_at"] = pd.to_datetime(frame["finished_at"].astype(int), unit="s", utc=True)
    return frame.astype({"mistakes": "Int64", "loss_per_turn": float, "won": bool, "rated": bool})
