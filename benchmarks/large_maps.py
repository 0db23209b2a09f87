"""The bots' speed and strength on large and dense boards, beside the classic world."""

import statistics
import time

import risk_widget as rw
from risk_widget.bots import Greedy, Search
from risk_widget.bots.fast_game import FastGame
from risk_widget.bots.kinds import Entrant
from risk_widget.engine.game import state_of

from .engine import spread
from .strength import SEED, Timed

REPEATS, GAMES = 9, 20
MAX_ROUNDS = 200


def clique(size: int) -> rw.Board:
    names = [f"T{number}" for number in range(size)]
    return rw.Board({name: [other for other in names if other != name] for name in names})


def greedy_action(board: rw.Board, seeds: range) -> float:
    """CPU microseconds for an action inside the core, over whole games of four."""
    seconds, actions = 0.0, 0
    for seed in seeds:
        dealt = state_of(rw.Game(4, seed=seed, board=board))
        game = FastGame(dealt, [Entrant(Greedy())] * 4, MAX_ROUNDS)
        began = time.process_time()
        game.play_on({})
        seconds += time.process_time() - began
        actions += len(state_of(rw.play([Greedy()] * 4, seed=seed, board=board)).actions())
    return 1e6 * seconds / actions


def hard_turns(board: rw.Board, games: int = 8) -> str:
    bot = Timed("hard")
    rw.play([Search(), Search("medium")], max_rounds=1, board=board)  # compiling is not thinking
    for number in range(games):
        rw.play([bot, *[Search("medium")] * 3], seed=SEED + number, board=board)
    turns = [1000 * seconds for seconds in bot.seconds.values()]
    return f"{statistics.mean(turns):.0f} ms over {len(turns)} turns, {max(turns):.0f} at most"


def hard_against_medium(board: str, games: int) -> str:
    bots, lineup = {"hard": Search(), "medium": Search("medium")}, ["hard", *["medium"] * 3]
    results = rw.tournament(bots, games, seed=SEED, lineup=lineup, board=board, progress=False)
    ours = results.standings.loc["hard"]
    return f"{ours['win_rate']:.0%} ({ours['low']:.0%} to {ours['high']:.0%}) of {games} games"


def main() -> None:
    large = rw.maps.generate(255, seed=1)
    costs = [
        [greedy_action(board, range(GAMES * n, GAMES * (n + 1))) for board in (rw.WORLD, large)]
        for n in range(REPEATS + 1)
    ][1:]  # the first loads the core
    print(f"A Greedy action on the world: {spread([small for small, _ in costs], 2)} µs")
    print(f"On 255 territories: {spread([big / small for small, big in costs], 1)} times that")
    for title, board in {"world": rw.WORLD, "255": large, "clique of 64": clique(64)}.items():
        print(f"A hard turn, {title}: {hard_turns(board)}", flush=True)
    for name, games in ("europe", 100), ("large-world", 40):
        print(f"Hard against 3 medium, {name}: {hard_against_medium(name, games)}", flush=True)


if __name__ == "__main__":
    main()
