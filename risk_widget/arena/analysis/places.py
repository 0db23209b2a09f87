"""Where the bots finished, and ahead of whom."""

from itertools import permutations

import numpy as np
import pandas as pd

from ..planning.settings import TournamentPlan
from ..storage.played_games import NO_PLACE, Rows
from .intervals import win_rate


def places(plan: TournamentPlan, rows: Rows) -> pd.DataFrame:
    counts = np.zeros((len(plan.names), plan.sides + 1))
    np.add.at(counts, (rows["lineup"], rows["places"]), 1)
    ranks = np.arange(1, plan.sides + 1)
    table = pd.DataFrame(counts[:, ranks], pd.Index(plan.names, name="bot"), ranks.tolist())
    table = table.div(table.sum(axis=1), axis=0)
    table["mean"] = table.to_numpy() @ ranks
    return table.sort_values("mean", kind="stable")


def head_to_head(plan: TournamentPlan, rows: Rows) -> pd.DataFrame:
    """A bot with several seats at a table has the mean of their scores against a rival's."""
    size, names, found = plan.games_a_deal, plan.names, []
    by_deal = _meetings(plan, rows).groupby(["bot", "rival", "deal"])["ahead"].mean()
    for _, ahead in by_deal.groupby(["bot", "rival"]):
        bot, rival, _ = ahead.index[0]
        games, _, *rate = win_rate(ahead.to_numpy(), np.full(len(ahead), size), size)
        found.append((names[bot], names[rival], games, *rate))
    columns = ["bot", "rival", "games", "ahead", "low", "high"]
    return pd.DataFrame(found, columns=columns).set_index(columns[:2]).sort_index()


def _meetings(plan: TournamentPlan, rows: Rows) -> pd.DataFrame:
    """For each two rivals of each deal, the games in which one was ahead. A tie is half."""
    size, seats = plan.games_a_deal, plan.seats
    deals = rows.reshape(-1, size)
    deals = deals[(deals["places"] != NO_PLACE).all((1, 2))]
    lineups = deals["lineup"][:, 0]
    # Each game of a deal moves every bot on by one seat, and this moves them back.
    finish = np.stack([np.roll(deals["places"][:, n], -n, 1) for n in range(size)], 1)
    parts = []
    for one, other in permutations(range(seats), 2):
        met = np.flatnonzero(
            (lineups[:, one] != lineups[:, other]) & bool((one - other) % plan.sides)
        )
        lead = np.sign(finish[met, :, other] - finish[met, :, one]).sum(1)
        who = {"bot": lineups[met, one], "rival": lineups[met, other], "deal": met}
        parts.append(pd.DataFrame({**who, "ahead": (size + lead) / 2}))
    return pd.concat(parts)
