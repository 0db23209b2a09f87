"""Stepping many games at once, on any number of threads."""

from typing import Any, NamedTuple

from ....engine.core.bitsets import members
from ....engine.core.compiler import compiled, entry_point, native
from ....engine.core.layout import NONE, BoardData, Ints, State
from ..playout import ASKS, ENDED, NO_MOVE, PAUSED, has_ended, play_on_at
from ..search_state import MOST_CANDIDATES, SearchMemory
from .action_numbers import END, move_for
from .coding import Coding
from .episode_state import FACTS, EpisodeState, is_done, write_facts
from .observing import observe
from .rewards import pay

# A game's status. It waits for Python in the first four, and has ended in the last two.
POLICY_REFUSED, FOR_POLICY, FOR_PYTHON, ON_PAUSE, FOR_AGENT, TERMINATED, TRUNCATED = range(7)
DONE, UNDER_WAY, UNCLAIMED = range(3)  # how far a step has come
TAKEN, _FROM_FRONT, _FROM_BACK = range(3)  # the counters of a share
NO_NUMBER = NONE
MOST_REFUSALS = 1000  # in a row. An agent that ignores the mask would never end its episode.
_MOST_POLLS = 20_000  # about as long as it takes to wake a thread


class Games(NamedTuple):
    """Arrays with an entry for each game. They may all share one board."""

    states: Any  # two: the game, and room for a seat's view of it
    boards: Any
    seatings: Any
    episodes: Any
    statuses: Any
    seats: Any  # the one that has been observed
    memory: SearchMemory
    address: int  # of `play_on`


class Outputs(NamedTuple):
    features: Any
    masks: Any
    rewards: Any  # by seat, and last again those of the seat that acted
    facts: Any  # by seat, and last again those of the seat that has been observed


class Work(NamedTuple):
    """One step, which several threads may share."""

    games: Games
    coding: Coding
    numbers: Any  # each game's action, or NO_NUMBER
    outputs: Outputs
    due: Any
    games_a_claim: int
    counters: Any  # a row of zeros for each thread's share, and one for the games that are done


@native("atomic_add")
def _add(counter: Ints, amount: int) -> int:
    """Returns the count from before. Uncompiled, the core has only one thread."""
    counter[0] += amount
    return counter[0] - amount


@compiled
def _play(games: Games, game: int, coding: Coding, number: int) -> int:
    """Make a number's move, if there is one, and then the built-in bots'."""
    states, seatings, shared = games.states[game], games.seatings[game : game + 1], games.memory
    boards, first = games.boards[game % len(games.boards) :], game * MOST_CANDIDATES
    candidates = shared.candidates[first : first + MOST_CANDIDATES]
    memory = SearchMemory(
        shared.searches[game:], candidates, shared.policies, shared.distilled, shared.networks
    )
    move = NO_MOVE
    if number != NO_NUMBER and not has_ended(states[0], seatings[0]):
        move = move_for(states[0], boards[0], coding, states[0].to_move, number)
    if not games.episodes[game].keeps_moves:
        seatings[0].logged = 0
    return play_on_at(games.address, (states, boards, seatings, memory, move))


@compiled
def _status(state: State, episode: EpisodeState, result: int) -> int:
    if result == PAUSED:
        return ON_PAUSE
    if result == ENDED:
        for seat in members(episode.agents):
            if not is_done(state, seat):
                return TRUNCATED
        return TERMINATED
    if episode.agents >> state.to_move & 1:
        return TRUNCATED if episode.refusals == MOST_REFUSALS else FOR_AGENT
    if episode.policies >> state.to_move & 1:
        return FOR_POLICY if result == ASKS else POLICY_REFUSED
    return FOR_PYTHON


@compiled
def _step(games: Games, game: int, coding: Coding, number: int, outputs: Outputs) -> None:
    state, episode = games.states[game, 0], games.episodes[game]
    board: BoardData = games.boards[game % len(games.boards)]
    actor, result = games.seats[game], _play(games, game, coding, number)
    episode.refusals = episode.refusals + 1 if result > ASKS else 0
    status = games.statuses[game] = _status(state, episode, result)
    if status == FOR_PYTHON or status == ON_PAUSE:
        return
    if status == FOR_AGENT:
        games.seats[game] = state.to_move
    seat, mask = state.to_move if status < FOR_AGENT else games.seats[game], outputs.masks[game]
    observe(games.states[game], board, coding, seat, outputs.features[game], mask)
    if status < FOR_AGENT:
        return
    rewards, facts = outputs.rewards[game], outputs.facts[game]
    pay(state, board, episode, rewards)
    write_facts(state, board, episode, facts)
    rewards[-1] = rewards[actor]
    for column in range(FACTS):
        facts[-1, column] = facts[seat, column]
    if status > FOR_AGENT:  # one action is left, which does nothing, so that sampling cannot fail
        for each in range(len(mask)):
            mask[each] = each == END
    if episode.is_new:  # a reset cannot report an end, and so the next step does
        games.statuses[game], episode.is_new = FOR_AGENT, 0


@compiled
def _claim(work: Work, share: int, is_own: bool) -> tuple[int, int]:
    """Where some of a share's games begin in `due`, and how many they are: 0 if all are taken.

    Its owner takes them from the front and others from the back. So most games stay with one
    thread from step to step, and in that core's cache.
    """
    threads, due, counters = len(work.counters) - 1, work.due, work.counters[share]
    start, stop = len(due) * share // threads, len(due) * (share + 1) // threads
    left = stop - start - _add(counters[TAKEN:], work.games_a_claim)
    count = max(0, min(left, work.games_a_claim))
    before = _add(counters[_FROM_FRONT if is_own else _FROM_BACK :], count)
    return start + before if is_own else stop - before - count, count


@entry_point
def step_games(work: Work, thread: int, most: int) -> int:
    """Step about `most` of the games that are due, or all that are left. The caller is thread 0.

    A thread begins with its own share, and then helps the others.
    """
    threads, due, finished, stepped = len(work.counters) - 1, work.due, work.counters[-1], 0
    for turn in range(threads):
        while stepped < most:
            first, count = _claim(work, (thread + turn) % threads, turn == 0)
            if not count:
                break
            for game in due[first : first + count]:
                _step(work.games, game, work.coding, work.numbers[game], work.outputs)
            stepped += count
    _add(finished, stepped)
    for _ in range(_MOST_POLLS if stepped < most and not thread else 1):
        if _add(finished, 0) == len(due):
            return DONE
    return UNDER_WAY if stepped < most else UNCLAIMED
