"""Many games at once."""

import copy
import gc
import multiprocessing
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import SyncVectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import risk_widget as rw
from risk_widget.bots import Greedy, Random, Search
from risk_widget.rl import threads

from ..helpers import SMALL, Attacker, grid, position
from .helpers import at_random, make, scores_bot

QUICK = {"board": SMALL, "max_rounds": 8, "shaping": 0.5}
TABLES = [
    {"max_rounds": 3},
    {**QUICK, "opponents": [Random(), Search("medium")], "encoding": "graph"},
    {**QUICK, "opponents": [Attacker(), scores_bot(1, batched=True)]},
    {**QUICK, "opponents": [[Greedy(), Random(), scores_bot(1, batched=True)], None]},
    {"rules": rw.Rules(goal="missions", fog=True, round_limit=2), "seats": 3},
    {"rules": rw.Rules(blizzards=True, teams=2, goal="fortress"), "max_rounds": 2},
    {"game": position({"Peru": 9, "Egypt": 4}, to_move=2, phase="attack"), "max_rounds": 2},
    {"board": grid(13, 5), "seats": 2, "max_rounds": 1, "encoding": "graph"},
]


@pytest.mark.parametrize("options", TABLES)
@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_it_gives_the_same_games_as_single_environments(options, mode):
    envs, draw = rw.rl.vector_env(4, autoreset_mode=mode, **options), np.random.default_rng(1)
    singles = SyncVectorEnv([lambda: make(**options)] * 4, autoreset_mode=mode)
    ours, theirs, endings = envs.reset(seed=7), singles.reset(seed=7), 0
    for _ in range(150):
        assert envs.observation_space.contains(ours[0])
        info, expected = ours[-1], theirs[-1]
        assert data_equivalence(ours[:-1], theirs[:-1], exact=True)
        assert info.keys() == expected.keys()
        assert all(data_equivalence(info[k], expected[k], True) for k in info if k != "final_info")
        for key, ending in info.get("final_info", {}).items():
            ended = info["_final_info"]
            assert (ending[ended] == expected["final_info"][key][ended]).all()
        actions = at_random(info["action_mask"], draw)
        ours, theirs = envs.step(actions), singles.step(actions)
        endings += (ours[2] | ours[3]).sum()
    assert endings >= 3
    keys = [env.game.position_key() for env in singles.envs]
    assert [game.position_key() for game in envs.games] == keys


def played(envs, steps):
    draw, found = np.random.default_rng(1), [envs.reset(seed=1)]
    for _ in range(steps):
        found.append(envs.step(at_random(found[-1][-1]["action_mask"], draw)))
    return found


@pytest.mark.parametrize("opponents", [[Greedy(), Random()], [scores_bot(1, batched=True)]])
def test_threads_make_no_difference_and_no_array_is_reused(opponents):
    one, three = (rw.rl.vector_env(130, opponents, threads=n, **QUICK) for n in (1, 3))
    first = played(one, 80)
    assert data_equivalence(first, played(three, 80), exact=True)
    assert not (first[1][0] == first[2][0]).all()
    three.close()


def test_in_self_play_each_game_shows_its_mover_and_the_rewards_add_up():
    envs, draw = rw.rl.vector_env(16, [None, None], board=SMALL), np.random.default_rng(1)
    (seen, info), totals, finished = envs.reset(seed=1), np.zeros((16, 3)), []
    for _ in range(400):
        game, movers = envs.games[0], info["seat"]
        if game.winner is None:
            assert (seen[0] == envs.encoding.observe(game.view(game.to_move))["observation"]).all()
        seen, reward, terminated, _, info = envs.step(at_random(envs.action_masks(), draw))
        assert (reward == info["rewards"][np.arange(16), movers]).all()
        totals += info["rewards"]
        assert (totals[terminated].argmax(1) == info["winner"][terminated]).all()
        finished += np.sort(totals[terminated]).tolist()
        totals[terminated] = 0
    assert finished == [[-0.5, -0.5, 1]] * len(finished) != []


def test_a_pool_may_grow_and_its_policies_are_asked_in_batches():
    sizes, draw = [], np.random.default_rng(2)

    def policy(batch):
        sizes.append(len(batch["observation"]))
        return at_random(batch["action_mask"], draw)

    pool, later = [Greedy()], rw.rl.PolicyBot(policy, SMALL, batched=True)
    envs = rw.rl.vector_env(64, [pool], **QUICK)
    played(envs, 5)
    assert {*envs.lineups} == {(None, pool[0])}
    pool.append(later)
    for _ in range(150):
        envs.step(at_random(envs.action_masks(), draw))
    assert {*envs.lineups} == {(None, pool[0]), (None, later)}
    assert max(sizes) > 3


def test_a_policys_illegal_action_is_explained():
    passer = rw.rl.PolicyBot(lambda batch: [0] * len(batch["action_mask"]), batched=True)
    with pytest.raises(rw.IllegalAction, match="PolicyBot was playing"):
        played(rw.rl.vector_env(8, [passer]), 1)


def test_gymnasium_makes_it_and_its_wrappers_take_it():
    envs = gymnasium.make_vec("risk_widget.rl:Risk-v0", 3, render_mode="ansi", **QUICK)
    assert type(envs) is type(rw.rl.vector_env(1))
    wrapped, draw, returns = (
        DictInfoToList(RecordEpisodeStatistics(envs)),
        np.random.default_rng(1),
        [],
    )
    wrapped.reset(seed=[5, 1, 5])
    assert envs.render()[0] == envs.render()[2] != envs.render()[1]
    for _ in range(100):
        infos = wrapped.step(at_random(envs.action_masks(), draw))[-1]
        returns += [info["episode"]["r"] for info in infos if "episode" in info]
    assert returns


def test_each_game_can_start_from_its_own_position():
    games = [rw.Game(3, seed=seed) for seed in range(3)]
    (envs := rw.rl.vector_env(3, seats=3)).reset(options={"game": games})
    assert [game.position_key() for game in envs.games] == [game.position_key() for game in games]


def test_a_copy_goes_on_alike():
    envs = rw.rl.vector_env(70, [Random()], **QUICK)
    played(envs, 30)
    other, draw = copy.deepcopy(envs), np.random.default_rng(1)
    for _ in range(60):
        actions = at_random(envs.action_masks(), draw)
        assert data_equivalence(envs.step(actions), other.step(actions), exact=True)


@pytest.mark.parametrize(
    ("actions", "problem"),
    [([6], "2 whole numbers"), ([6.0, 6.0], "whole"), ([6, -1], "not -1"), ([3992, 6], "3,991")],
)
def test_bad_actions_change_nothing(actions, problem):
    (envs := rw.rl.vector_env(2, on_illegal="raise")).reset(seed=1)
    before = [game.position_key() for game in envs.games]
    with pytest.raises(ValueError, match=problem):
        envs.step(actions)
    with pytest.raises(rw.IllegalAction, match="game 1 of the batch"):
        envs.step([envs.action_masks()[0].argmax(), 0])
    assert [game.position_key() for game in envs.games] == before


def test_without_autoreset_the_caller_resets_the_games_that_have_ended():
    envs, draw = rw.rl.vector_env(6, autoreset_mode="disabled", **QUICK), np.random.default_rng(1)
    singles = SyncVectorEnv([lambda: make(**QUICK)] * 6, autoreset_mode="Disabled")
    assert (envs.reset(seed=1)[0] == singles.reset(seed=1)[0]).all()
    endings = 0
    for _ in range(100):
        actions = at_random(envs.action_masks(), draw)
        ours, theirs = envs.step(actions), singles.step(actions)
        if (ended := ours[2] | ours[3]).any():
            with pytest.raises(gymnasium.error.ResetNeeded, match="reset_mask"):
                envs.step(actions)
            dealt = [each.reset(options={"reset_mask": ended})[0] for each in (envs, singles)]
            assert (dealt[0] == dealt[1]).all()
            endings += 1
        assert data_equivalence(ours[:-1], theirs[:-1], exact=True)
    assert endings


def test_searching_opponents_pause_and_play_alike_on_any_threads():
    options = {"opponents": [Search("expert")], "board": SMALL}
    one, two = (played(rw.rl.vector_env(2, threads=n, **options), 6) for n in (1, 2))
    assert data_equivalence(one, two, exact=True)


def test_the_threads_end_with_their_environment():
    before, envs = set(threading.enumerate()), rw.rl.vector_env(200, threads=2, **QUICK)
    envs.reset()
    (helper,) = {thread for thread in threading.enumerate() if "risk env" in thread.name} - before
    del envs
    gc.collect()
    helper.join(60)
    assert not helper.is_alive()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_plays_the_same_games_on_threads_of_its_own():
    def play_again():
        assert data_equivalence(played(envs, 5), before, exact=True)
        assert threading.active_count() == 2

    envs = rw.rl.vector_env(200, threads=2, **QUICK)
    before = played(envs, 5)
    child = multiprocessing.get_context("fork").Process(target=play_again, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_an_interrupt_stops_every_thread_and_a_reset_recovers(monkeypatch):
    def interrupted(work, thread, most):
        if not thread:
            raise KeyboardInterrupt
        return real(work, thread, most)

    envs, real = rw.rl.vector_env(200, threads=2, **QUICK), threads.step_games
    before, running = played(envs, 5), threading.active_count()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(threads, "step_games", interrupted)
        envs.step(at_random(envs.action_masks(), np.random.default_rng(1)))
    assert threading.active_count() < running
    assert data_equivalence(played(envs, 5), before, exact=True)
