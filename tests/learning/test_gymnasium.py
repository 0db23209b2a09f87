"""The environment for one agent."""

import copy
import os
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import risk_widget as rw
from risk_widget.bots import Greedy, Hunter, Random, Search

from ..helpers import SMALL, Attacker, fingerprint, position
from .helpers import at_random, make, narrow_table, scores_bot


def episode(env, seed, **reset):
    """Played at random. Returns the rewards, how it ended, and the last info."""
    draw, rewards, ended = np.random.default_rng(seed), [], (False, False)
    env.reset(seed=seed, **reset)
    while not any(ended):
        _, reward, *ended, info = env.step(at_random(env.action_masks(), draw))
        rewards.append(reward)
    return rewards, tuple(ended), info


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"encoding": "graph", "board": SMALL, "opponents": [Attacker(), Random()], "shaping": 1},
        {"seats": 6, "rules": rw.Rules(fog=True, teams=2, goal="capitals", setup="claim")},
    ],
)
def test_gymnasiums_own_checks_pass(options):
    check_env(make(**options))


@pytest.mark.parametrize(
    ("encoding", "policy"), [("flat", "MlpPolicy"), ("graph", "MultiInputPolicy")]
)
def test_maskable_ppo_trains_on_it_with_no_glue(encoding, policy):
    if not os.environ.get("CI"):
        pytest.importorskip("sb3_contrib")
    from sb3_contrib import MaskablePPO

    options = {"board": SMALL, "seats": 2, "encoding": encoding, "on_illegal": "raise"}
    env = gymnasium.make("risk_widget.rl:Risk-v0", max_rounds=5, **options)
    model = MaskablePPO(policy, env, n_steps=256, n_epochs=1, seed=1).learn(256)
    assert len(model.ep_success_buffer) > 0


class Chooser(Attacker):
    def defend(self, view):
        return rw.Defend(1 + len(view.history) % 2)


@pytest.mark.parametrize(
    "opponents",
    [[Greedy(), Random()], [Search("medium"), Chooser()], [Hunter(), scores_bot(2, batched=True)]],
)
@pytest.mark.parametrize("seed", range(3))
def test_it_plays_the_game_that_play_would(opponents, seed):
    agent, env = scores_bot(seed), make(opponents=opponents, board=SMALL, max_rounds=30)
    (seen, info), ended = env.reset(seed=seed), [False]
    while not any(ended):
        assert info["action_mask"].tolist() == env.action_masks().tolist()
        scores = agent.policy({"observation": seen, **info})
        seen, _, *ended, info = env.step(np.where(info["action_mask"], scores, -9).argmax())
    game = rw.play([agent, *opponents], seed=seed, board=SMALL, max_rounds=30)
    assert game.history[: len(env.game.history)] == env.game.history
    assert info["is_success"] == (game.winner == 0)


@pytest.mark.parametrize("seed", range(12))
def test_in_every_mode_it_shows_what_the_agents_view_does(seed):
    (seats, rules, board), draw = narrow_table(seed), np.random.default_rng(seed)
    env = make(seats=seats, rules=rules, board=board, modes=True, max_rounds=6)
    (seen, info), ended = env.reset(seed=seed), [False]
    while not any(ended):
        view = env.game.view(0)
        expected = env.encoding.observe(view)
        assert (seen == expected["observation"]).all()
        assert view.to_move or (info["action_mask"] == expected["action_mask"]).all()
        own = view.territories()
        facts = len(own), sum(view.armies[name] for name in own), view.income(), len(view.hand)
        assert facts == tuple(info[key] for key in ("territories", "armies", "income", "cards"))
        seen, _, *ended, info = env.step(at_random(info["action_mask"], draw))
    env.game.save("game.json")
    assert fingerprint(rw.Game.load("game.json")) == fingerprint(env.game)


def test_rewards_come_at_the_end_and_shaping_adds_the_gain_in_share():
    start = position({"Peru": 2}, rules=rw.Rules(goal="percent", percent=51), to_move=0)
    assert episode(make(game=start), 1)[0][-1] == -0.5
    for seed in range(6):
        plain, shaped = (
            episode(make(board=SMALL, seats=3, game=None, shaping=w), seed) for w in (0, 2)
        )
        assert not any(plain[0][:-1])
        assert plain[0][-1] == (1 if plain[2]["is_success"] else -0.5)
        (env := make(board=SMALL, seats=3)).reset(seed=seed)
        stats = rw.turn_stats(env.game).tail(3)[["territories", "armies", "income"]]
        share = (stats.iloc[0] / stats.sum()).mean()
        assert sum(shaped[0]) == pytest.approx(plain[0][-1] + 2 * (plain[2]["is_success"] - share))


def test_the_round_limit_truncates_and_then_a_reset_is_needed():
    rewards, ended, info = episode(env := make(max_rounds=1), 1)
    assert (sum(rewards), ended, info["winner"], info["round"]) == (0, (False, True), -1, 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_an_agent_that_is_out_before_it_moves_is_told_at_its_first_step():
    env = make(seats=3)
    game = position({"Peru": 1}, {"Brazil": 30}, {"Japan": 1, "China": 1}, to_move=1)
    _, info = env.reset(seed=1, options={"game": game, "seat": 0})
    assert np.flatnonzero(info["action_mask"]).tolist() == [0]
    assert env.step(0)[1:4] == (-0.5, True, False)


def test_an_illegal_action_changes_nothing_and_endless_ones_truncate():
    env, strict = make(shaping=1), make(on_illegal="raise")
    seen, _ = env.reset(seed=1)
    again, reward, *_, info = env.step(0)
    assert ((seen == again).all(), reward, info["illegal_action"]) == (True, 0, True)
    assert not env.step(env.action_masks().argmax())[-1]["illegal_action"]
    assert [env.step(3)[3] for _ in range(1000)] == [False] * 999 + [True]
    strict.reset(seed=1)
    before = fingerprint(strict.game)
    with pytest.raises(rw.IllegalAction, match="place"):
        strict.step(0)
    assert fingerprint(strict.game) == before


def test_it_starts_from_a_position_in_the_seat_whose_turn_it_is():
    game = rw.play([Greedy()] * 3, seed=3, max_rounds=2)
    before, seat = fingerprint(game), game.turn
    assert seat != 0
    given, default = make(opponents=[Hunter(), Random()]), make(game=game)
    for seen, info in given.reset(seed=1, options={"game": game}), default.reset(), default.reset():
        assert (seen == given.encoding.observe(game.view(seat))["observation"]).all()
        assert info["seat"] == seat
    assert given.game.names[(seat + 1) % 3] == "Hunter"
    endings = {episode(given, seed, options={"game": game})[2]["round"] for seed in range(5)}
    assert len(endings) > 1
    assert given.game.history[: len(game.history)] == game.history
    assert fingerprint(game) == before
    assert given.reset()[1]["round"] == 1


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_alike(copied):
    env, draw = (
        make(opponents=[Chooser(), Random(), Search("medium")], shaping=1),
        np.random.default_rng(1),
    )
    env.reset(seed=1)
    for _ in range(20):
        env.step(at_random(env.action_masks(), draw))
    other = copied(env)
    for _ in range(20):
        action = at_random(env.action_masks(), draw)
        assert env.step(action)[1:4] == other.step(action)[1:4]
    assert fingerprint(env.game) == fingerprint(other.game)
    assert (env.reset()[0] == other.reset()[0]).all()


def test_a_bot_that_fails_is_named_and_the_environment_asks_for_a_reset():
    def broken(view):
        return 1 / 0 if view.round > 1 else None

    env = make(opponents=[broken])
    with pytest.raises(ZeroDivisionError, match="broken was playing"):
        episode(env, 1)
    with pytest.raises(gymnasium.error.ResetNeeded, match="cut a step short"):
        env.step(0)
    assert env.reset(seed=1)[1]["round"] == 1


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"opponents": Greedy()}, "a list"),
        ({"opponents": [Greedy]}, "is a class"),
        ({"opponents": []}, "number of seats"),
        ({"opponents": [Greedy()], "seats": 3}, "1 opponent"),
        ({"opponents": [[]]}, "at least one bot"),
        ({"encoding": "graf"}, "Did you mean 'graph'"),
        ({"shaping": -1}, "shaping"),
        ({"seats": 8, "modes": False}, "modes=True"),
        ({"game": rw.Game(3), "seats": 4}, "3 seats"),
        ({"game": rw.Game(3), "board": SMALL}, "own rules and board"),
        ({"on_illegal": "end"}, "on_illegal"),
    ],
)
def test_bad_settings_are_explained(options, problem):
    with pytest.raises(ValueError, match=problem):
        make(**options)


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"game": rw.Game(3)}, "seats=3"),
        ({"game": rw.Game(rules=rw.Rules.club())}, "rules="),
        ({"gmae": rw.Game()}, "Did you mean 'game'"),
        ({"game": rw.Game().view(0)}, "must be a Game"),
        ({"game": rw.play([Greedy()] * 4, seed=1)}, "is over"),
        (rw.Game(), "options must be"),
    ],
)
def test_a_bad_start_is_explained(options, problem):
    with pytest.raises(ValueError, match=problem):
        make().reset(options=options)


def test_an_opponent_chooses_its_dice_from_a_position_and_in_rollouts():
    asked = []

    class Counting(rw.Bot):
        def defend(self, view):
            asked.append(view.me)

    episode(make(opponents=[Counting(), Greedy()], game=rw.Game(3, seed=1)), 1)
    in_episode = len(asked)
    rw.Game(3, seed=1).rollouts(1, 1, bots=[Greedy(), Counting(), Greedy()])
    assert 0 < in_episode < len(asked)
