"""Which of a tournament's games are published."""

from ..arena.results import Results

_MOST_ERRORS = 3  # for a bot


def chosen_games(results: Results, games_a_bot: int) -> list[int]:
    """For each bot: a game for each error, a win, its worst finish, and then other deals."""
    chosen: set[int] = set()
    errors = results.errors.drop_duplicates(["bot", "traceback"])
    for bot, seats in results.seats.groupby("bot"):
        failed = errors["game"][errors["bot"] == bot].head(_MOST_ERRORS)
        won = seats["game"][seats["won"]].head(1)
        worst = seats.sort_values("place", ascending=False, kind="stable")["game"].head(1)
        deals = results.games["deal"][seats["game"].unique()].drop_duplicates().index
        wanted = [*failed, *won, *worst, *deals[:games_a_bot]]
        chosen.update(list(dict.fromkeys(map(int, wanted)))[:games_a_bot])
    return sorted(chosen)
