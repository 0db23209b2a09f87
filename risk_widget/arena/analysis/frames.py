"""A tournament's games as DataFrames."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..planning.settings import TournamentPlan
from ..storage.played_games import NO_PLACE, UNFINISHED, PlayedGames, Rows, winning_seats
from .intervals import WinRate, win_rate
from .ratings import ratings

Array = NDArray[Any]


def _names(plan: TournamentPlan) -> Array:
    """With None last, where UNFINISHED finds it."""
    return np.array([*plan.names, None], object)


def winning_bots(rows: Rows) -> Array:
    bots = rows["lineup"][np.arange(len(rows)), rows["winner"]]
    return np.where(rows["winner"] == UNFINISHED, UNFINISHED, bots)


def _lineups(plan: TournamentPlan, rows: Rows) -> Array:
    """Games with the same line-up share one tuple."""
    codes = np.zeros(len(rows), int)
    for bots in rows["lineup"].T:  # seat by seat, since a number for all eight could overflow
        codes = pd.factorize(codes * len(plan.names) + bots)[0]
    examples = np.zeros(codes.max(initial=-1) + 1, int)
    examples[codes] = np.arange(len(rows))
    names = _names(plan)[rows["lineup"][examples]]
    lineups: Array = np.fromiter(map(tuple, names), object, len(names))[codes]
    return lineups


def games(plan: TournamentPlan, rows: Rows) -> pd.DataFrame:
    columns = {
        "seed": rows["seed"].copy(),
        "lineup": _lineups(plan, rows),
        "winner": _names(plan)[winning_bots(rows)],
        "rounds": rows["rounds"].astype(int),
        "turns": rows["turns"].sum(1, dtype=int),
        "deal": rows["game"].astype(int) // plan.games_a_deal,
        "first_seat": rows["first"].astype(int),
        "winner_seat": pd.arrays.IntegerArray(rows["winner"].copy(), rows["winner"] == UNFINISHED),
    }
    return pd.DataFrame(columns, pd.Index(rows["game"].astype(int), name="game"), copy=False)


def seats(plan: TournamentPlan, rows: Rows) -> pd.DataFrame:
    seat, places = np.arange(plan.seats), rows["places"].ravel()
    columns = {
        "game": np.repeat(rows["game"].astype(int), plan.seats),
        "seat": np.tile(seat, len(rows)),
        "bot": _names(plan)[rows["lineup"].ravel()],
        "order": ((seat - rows["first"][:, None]) % plan.seats + 1).ravel(),
        "won": winning_seats(rows, plan.sides).ravel(),
        "turns": rows["turns"].ravel().astype(int),
        "seconds": rows["seconds"].ravel().astype(float),
        "place": pd.arrays.IntegerArray(places.astype(int), places == NO_PLACE),
    }
    return pd.DataFrame(columns, copy=False)


def errors(plan: TournamentPlan, played: PlayedGames) -> pd.DataFrame:
    found = []
    for game, faults in sorted(played.faults.items()):
        row = played.row(game)
        for fault in faults:
            who = game, int(row["seed"]), plan.names[row["lineup"][fault.seat]], fault.seat
            found.append((*who, fault.round, fault.phase, fault.step, fault.error, fault.traceback))
    columns = ["game", "seed", "bot", "seat", "round", "phase", "step", "error", "traceback"]
    return pd.DataFrame(found, columns=columns)


def standings(plan: TournamentPlan, played: PlayedGames) -> pd.DataFrame:
    rows, bots = played.rows, len(plan.names)
    table = pd.DataFrame(_bots_win_rates(plan, rows), pd.Index(plan.names, name="bot"))
    table["rating"], table["rating_margin"] = ratings(rows, bots, plan.games_a_deal, plan.sides)
    is_unrated = (table["games"] == 0) | (table["wins"].sum() == 0)
    table.loc[is_unrated, ["rating", "rating_margin"]] = np.nan

    def total(weights: Array) -> Array:
        by_seat = zip(rows["lineup"].T, weights.T, strict=True)
        return sum((np.bincount(bot, weight, bots) for bot, weight in by_seat), np.zeros(bots))

    unfinished = np.broadcast_to(rows["winner"][:, None] == UNFINISHED, rows["lineup"].shape)
    table["unfinished"] = total(unfinished).astype(int)
    table["forfeits"] = (
        errors(plan, played)["bot"].value_counts().reindex(table.index, fill_value=0)
    )
    table["ms_per_turn"] = 1000 * total(rows["seconds"]) / np.maximum(total(rows["turns"]), 1)
    return table.sort_values("win_rate", ascending=False, kind="stable")


def _bots_win_rates(plan: TournamentPlan, rows: Rows) -> list[WinRate]:
    size = plan.games_a_deal
    lineups, won = rows["lineup"][::size], winning_seats(rows, plan.sides)
    winners = np.where(won, rows["lineup"], np.int16(UNFINISHED)).reshape(-1, size * plan.seats)
    # An entry for each bot of each deal, made at the first of its seats.
    same = lineups[:, :, None] == lineups[:, None, :]
    is_first = ~np.tril(same, -1).any(2)
    taken = same.sum(2, dtype=np.int8)[is_first] * np.int8(size)
    by_seat = [(bots[:, None] == winners).sum(1, dtype=np.int8) for bots in lineups.T]
    wins = np.stack(by_seat, 1)[is_first]
    bots = lineups[is_first]
    ends = np.bincount(bots, minlength=len(plan.names)).cumsum()
    by_bot = np.split(np.argsort(bots, kind="stable"), ends[:-1])
    return [win_rate(wins[entries], taken[entries], size) for entries in by_bot]


def turn_order(plan: TournamentPlan, rows: Rows) -> pd.DataFrame:
    seat = (rows["first"][:: plan.games_a_deal, None] + np.arange(plan.seats)) % plan.seats
    return _seats_win_rates(plan, rows, seat, pd.RangeIndex(1, plan.seats + 1, name="order"))


def starting_territories(plan: TournamentPlan, rows: Rows) -> pd.DataFrame:
    if plan.rules.setup == "claim":
        raise ValueError('Under setup="claim" no territories are dealt')
    seeds, territories = rows["seed"][:: plan.games_a_deal], plan.board.territories
    owners = np.empty((len(seeds), len(territories)), np.int8)
    for deal, seed in enumerate(seeds.tolist()):
        owners[deal] = [-1 if seat is None else seat for seat in plan.dealt(seed).owner.values()]
    return _seats_win_rates(plan, rows, owners, pd.Index(territories, name="territory"))


def _seats_win_rates(
    plan: TournamentPlan, rows: Rows, seat: Array, index: "pd.Index[Any]"
) -> pd.DataFrame:
    """`seat[deal, entry]` is the seat whose wins count for an entry of the index, if any does."""
    size, rates = plan.games_a_deal, []
    winners = np.where(rows["winner"] == UNFINISHED, UNFINISHED, rows["winner"] % plan.sides)
    winners = winners.reshape(-1, size)
    for column in seat.T:
        wins = (winners == column[:, None] % plan.sides).sum(1)[column >= 0]
        rates.append(win_rate(wins, np.full(len(wins), size), size))
    return pd.DataFrame(rates, index)
