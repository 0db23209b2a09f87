"""Turning kept positions into one graph for PyTorch, with the features that the search uses."""

from typing import Any, NamedTuple

import numba
import numpy as np

from risk_widget.bots.core.network import tables
from risk_widget.bots.core.network.value import describe
from risk_widget.engine.core.bitsets import members, size
from risk_widget.engine.core.land import armies_in, seats_standing, side_land
from risk_widget.engine.core.layout import MAX_SEATS, NEUTRAL

from .policy_games import Array
from .positions import Positions, copy_into

BLIND = 0.25  # of the positions. In the others the network is told who plays every seat.
SEEN_BY_LAST_MOVER = 0.7
_MOST_NEIGHBORS = 8  # on average over a batch

LINK = np.dtype([("target", np.int32), ("source", np.int32), ("weight", np.float32)])


class Graph(NamedTuple):
    """Tables of features, and lists of links between their rows."""

    territories: Any
    continents: Any
    seats: Any  # with each one's head start as a last column
    rivalries: Any
    friends: Any  # to a territory, from its neighbors
    enemies: Any
    by_land: Any  # to a seat, from its territories
    by_armies: Any
    by_bonus: Any  # to a seat, from its stakes in continents
    attackers: Any  # to a rivalry, from its two seats
    defenders: Any
    sides: Any  # to an entry of the table of chances, from its seats
    untold: Any  # to each seat that it has to recognize, from the kind of player that it has


(TERRITORIES, CONTINENTS, SEATS, RIVALRIES, FRIENDS, ENEMIES) = range(6)
(BY_LAND, BY_ARMIES, BY_BONUS, ATTACKERS, DEFENDERS, SIDES, UNTOLD) = range(6, 13)
POSITIONS = len(Graph._fields)


class Chosen(NamedTuple):
    rows: Array
    viewers: Array
    players: Array  # as far as the network is told
    is_blind: Array  # whether it is told of no rival, and so has to recognize them


def as_in_play(positions: Positions, rows: Array, draw: np.random.Generator) -> Chosen:
    """Some positions, each with what some seat at the table could know of it."""
    notes, seats = positions.notes[rows], positions.states[rows, positions.layout.word["seats"]]
    is_last_mover = draw.random(len(rows)) < SEEN_BY_LAST_MOVER
    viewers = np.where(is_last_mover, notes["last_mover"], draw.integers(seats))
    is_blind = draw.random(len(rows)) < BLIND
    return Chosen(rows, viewers, notes["players"] * ~is_blind[:, None], is_blind)


@numba.njit(inline="always")  # type: ignore[untyped-decorator]
def _next_row(counts: Any, table: int) -> Any:
    counts[table] += 1
    return counts[table] - 1


@numba.njit(_nrt=False)  # type: ignore[untyped-decorator]
def _link(links: Any, row: int, target: int, source: int, weight: float) -> None:
    links[row].target, links[row].source, links[row].weight = target, source, weight


@numba.njit(_nrt=False)  # type: ignore[untyped-decorator]
def _add_land(state: Any, board: Any, work: Any, graph: Any, counts: Any, seat_rows: Any) -> None:
    first, by_land = counts[TERRITORIES], seats_standing(state) / size(board.playable)
    for territory in range(board.territories):
        row, owner = _next_row(counts, TERRITORIES), state.owner[territory]
        copy_into(graph.territories[row], work.territories[territory])
        if owner == NEUTRAL:
            continue
        by_armies = state.armies[territory] / work.tally.mean_armies
        _link(graph.by_land, _next_row(counts, BY_LAND), seat_rows[owner], row, by_land)
        _link(graph.by_armies, _next_row(counts, BY_ARMIES), seat_rows[owner], row, by_armies)
        friends = board.behind[territory] & side_land(state, owner)
        for links, table, neighbors in (
            (graph.friends, FRIENDS, friends),
            (graph.enemies, ENEMIES, board.behind[territory] ^ friends),
        ):
            armies = armies_in(state, neighbors)
            for neighbor in members(neighbors):
                weight = state.armies[neighbor] / armies
                _link(links, _next_row(counts, table), row, first + neighbor, weight)


@numba.njit(_nrt=False)  # type: ignore[untyped-decorator]
def _add_seats(state: Any, work: Any, graph: Any, counts: Any, seat_rows: Any) -> None:
    position = _next_row(counts, POSITIONS)
    for seat in members(state.standing):
        row = seat_rows[seat] = _next_row(counts, SEATS)
        copy_into(graph.seats[row], work.seats[seat])
        graph.seats[row, tables.SEAT_FEATURES] = work.head_start[seat]
        side = MAX_SEATS * position + seat % state.sides
        _link(graph.sides, _next_row(counts, SIDES), side, row, 1.0)
    for stake in range(work.continent_count):
        row, seat = _next_row(counts, CONTINENTS), seat_rows[work.continent_seat[stake]]
        copy_into(graph.continents[row], work.continents[stake])
        _link(graph.by_bonus, _next_row(counts, BY_BONUS), seat, row, work.continent_weight[stake])
    for rivalry in range(work.rivalry_count):
        row, seats = _next_row(counts, RIVALRIES), work.rivalry_seats[rivalry]
        copy_into(graph.rivalries[row], work.rivalries[rivalry])
        _link(graph.attackers, _next_row(counts, ATTACKERS), row, seat_rows[seats[0]], 1.0)
        _link(graph.defenders, _next_row(counts, DEFENDERS), row, seat_rows[seats[1]], 1.0)


@numba.njit(nogil=True)  # type: ignore[untyped-decorator]
def _add_all(positions: Any, chosen: Any, scratch: Any, graph: Any, counts: Any) -> None:
    (states, words, works), seat_rows = scratch, np.zeros(MAX_SEATS, np.int64)
    state, work = states[0], works[0]
    for number, row in enumerate(chosen.rows):
        board = positions.boards[positions.notes[row].board]
        copy_into(words, positions.states[row])
        copy_into(work.players, chosen.players[number])
        describe(state, board, work, chosen.viewers[number])
        _add_seats(state, work, graph, counts, seat_rows)
        _add_land(state, board, work, graph, counts, seat_rows)
        for seat in members(state.standing if chosen.is_blind[number] else 0):
            player = positions.notes[row].players[seat]
            _link(graph.untold, _next_row(counts, UNTOLD), seat_rows[seat], player, 1.0)


def graph_of(parts: list[tuple[Positions, Chosen]]) -> Graph:
    count = sum(len(chosen.rows) for _, chosen in parts)
    land = sum(each.layout.territories * len(chosen.rows) for each, chosen in parts)
    borders, seats, pairs = land * _MOST_NEIGHBORS, count * MAX_SEATS, count * tables.MOST_RIVALRIES
    graph = Graph(
        np.empty((land, tables.TERRITORY_FEATURES), np.float32),
        np.empty((land, tables.CONTINENT_FEATURES), np.float32),
        np.empty((seats, tables.SEAT_FEATURES + 1), np.float32),
        np.empty((pairs, tables.RIVALRY_FEATURES), np.float32),
        *(
            np.empty(most, LINK)
            for most in (borders, borders, *[land] * 3, pairs, pairs, seats, seats)
        ),
    )
    counts = np.zeros(POSITIONS + 1, np.int64)
    for positions, chosen in parts:
        _add_all(positions, chosen, positions.scratch(), graph, counts)
    return Graph(*(table[:rows] for table, rows in zip(graph, counts, strict=False)))
