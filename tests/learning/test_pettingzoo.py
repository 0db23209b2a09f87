"""The PettingZoo environment, and a policy as a bot."""

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import risk_widget as rw
from risk_widget.bots import Greedy

from ..helpers import INFANTRY, SMALL, position, tournament

TABLES = [
    {"seats": 4, "max_rounds": 5},
    {"seats": 2, "rules": rw.Rules.club(setup="manual"), "max_rounds": 5},
    {"seats": 5, "board": SMALL, "rules": rw.Rules(cards="fixed"), "max_rounds": 30},
    {"seats": 4, "bots": {0: Greedy(), 2: Greedy()}},
    {"seats": 3, "board": SMALL, "encoding": "graph", "shaping": 1},
]


# It advises arrays over dicts to all but its own board games, whose form this follows.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy", "ignore:Observation space for")
@pytest.mark.parametrize("options", TABLES)
def test_pettingzoos_own_tests_pass(options):
    api_test(rw.rl.env(**options), num_cycles=1000)
    seed_test(lambda: rw.rl.env(**options))


def test_it_renders():
    render_test(rw.rl.env)


@pytest.mark.parametrize("options", TABLES[1:4])
def test_the_mask_is_exactly_the_legal_actions(options):
    env, draw = rw.rl.env(**options), np.random.default_rng(1)
    env.reset(seed=1)
    for agent in env.agent_iter(150):
        observation, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.step(None)
            continue
        assert env.observation_space(agent).contains(observation)
        view, legal = env.game.view(env.game.to_move), np.flatnonzero(observation["action_mask"])
        offered = {env.encoding.action(number, view) for number in legal}
        for action in offered:
            env.game.play(action)
        unoffered = set(view.legal_actions()) - offered
        assert {type(action) for action in unoffered} <= {rw.Attack, rw.Trade, rw.Fortify}
        with pytest.raises(rw.IllegalAction):
            env.step(draw.choice(np.flatnonzero(observation["action_mask"] == 0)))
        assert env.game.view(view.me) == view
        env.step(draw.choice(legal))


@pytest.mark.parametrize("seed", [0, 2])  # games that this policy finishes
def test_rewards_sum_to_nothing_and_a_policy_plays_as_it_did_in_training(seed):
    scores = np.random.default_rng(seed).random(rw.rl.Encoding(SMALL).actions)
    scores[0] = -1  # never passes while it can attack

    def policy(observation):
        return np.where(observation["action_mask"], scores, -np.inf).argmax()

    env, rewards = rw.rl.env(3, board=SMALL), {}
    env.reset(seed=seed)
    for agent in env.agent_iter():
        observation, rewards[agent], terminated, _, _ = env.last()
        env.step(None if terminated else policy(observation))
    assert sorted(rewards.values()) == [-0.5, -0.5, 1]
    assert rewards[f"player_{env.game.winner}"] == 1
    for bot in rw.rl.PolicyBot(policy, SMALL), rw.rl.PolicyBot(lambda _: scores, SMALL):
        assert rw.play([bot] * 3, seed=seed, board=SMALL).history == env.game.history
    assert len(tournament([bot, Greedy()], board=SMALL)) == 8


def test_the_round_limit_truncates_without_a_reward():
    env, endings = rw.rl.env(3, max_rounds=1), []
    env.reset(seed=1)
    for _ in env.agent_iter():
        observation, *ending, _ = env.last()
        endings += [ending] if ending[2] else []
        env.step(None if ending[2] else observation["action_mask"].argmax())
    assert endings == [[0, False, True]] * 3


def test_an_observation_shows_its_own_cards_and_no_others():
    one, other = (position({"Peru": 1}, hands={1: [card]}) for card in INFANTRY[:2])

    def differ(seat):
        a, b = (rw.rl.Encoding().observe(game.view(seat))["observation"] for game in (one, other))
        return (a != b).any()

    assert (differ(0), differ(1)) == (False, True)


def test_it_starts_from_a_position_and_keeps_its_seats():
    game = position({"Peru": 9}, to_move=2, phase="attack")
    given, default = rw.rl.env(3, bots={0: Greedy()}), rw.rl.env(game=game)
    given.reset(options={"game": game})
    default.reset()
    for env in given, default:
        assert (env.agent_selection, env.game.view(2)) == ("player_2", game.view(2))
        assert env.infos["player_1"]["territories"] == 40
    with pytest.raises(ValueError, match="Did you mean 'game'"):
        given.reset(options={"games": game})


def test_the_state_has_every_secret():
    def state(card):
        env = rw.rl.env(game=position({"Peru": 1}, hands={1: [card]}, rules=rw.Rules(fog=True)))
        env.reset()
        assert env.state_space.contains(env.state())
        return env.state().reshape(3, -1), env.observe("player_0")["observation"]

    (one, seen), (other, _) = map(state, INFANTRY[:2])
    assert (one != other).any(1).tolist() == [False, True, False]
    assert (one[0] != seen).any()


def test_shaped_rewards_add_up_to_nothing_at_every_step():
    env, draw, sizes = rw.rl.env(3, board=SMALL, shaping=1), np.random.default_rng(1), []
    env.reset(seed=1)
    while len(env.agents) == 3 and not any(env.terminations.values()):
        assert sum(env.rewards.values()) == pytest.approx(0)
        sizes += map(abs, env.rewards.values())
        env.step(draw.choice(np.flatnonzero(env.last()[0]["action_mask"])))
    assert max(sizes) > 0.05
