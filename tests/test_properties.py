"""What holds throughout whole random games, under every rule option."""

import copy
import itertools
import pickle
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import risk_widget as rw
from risk_widget.engine.position import Position
from risk_widget.engine.translate import cards_in

from .helpers import INFANTRY, SLOPE, SMALL, fingerprint, grid, of_type, position

RULES = st.builds(
    rw.Rules,
    cards=st.sampled_from(["incremental", "fixed"]),
    setup=st.sampled_from(["random", "manual"]),
    fortify=st.sampled_from(["connected", "adjacent"]),
    trade_on_elimination=st.booleans(),
    min_reinforcements=st.sampled_from([0, 3]),
    territory_bonus=st.sampled_from([0, 2]),
)
FULL_WORD = rw.Board(
    {f"T{n}": [f"T{(n + step) % 64}" for step in (-8, -1, 1, 8)] for n in range(64)},
    {"Last": {"bonus": 1, "territories": ["T62", "T63"]}},
)
WIDE = grid(11, 6)


@st.composite
def games(draw, boards=(rw.WORLD, SMALL, FULL_WORD, SLOPE, WIDE)):
    board = draw(st.sampled_from(boards))
    seats = draw(st.integers(2, min(6, len(board.territories))))
    choosers = draw(st.sets(st.integers(0, seats - 1)))
    return rw.Game(seats, draw(RULES), draw(st.integers(0, 2**32)), board, choosers)


def steps(game, every=1):
    """Plays a game to its end, stopping before each `every`-th action to hand it out.

    Half the moves are random and half are Greedy's, without which few games would end.
    """
    rng, greedy = random.Random(game._state.bot_seed(0)), rw.bots.Greedy()
    for number in itertools.count():
        if game.phase == "over" or game.round > 40:
            return
        view = game.view(game.to_move)
        action = rng.choice(view.legal_actions()) if rng.random() < 0.5 else greedy.act(view)
        if number % every == every - 1:
            yield view, action, rng
        game.play(action)


@settings(max_examples=40)
@given(games())
def test_armies_and_cards_are_conserved(game):
    armies, counted = sum(game.armies.values()), 0
    for _ in steps(game):
        for event in game._state.history[counted:]:
            if isinstance(event, rw.Placed | rw.BonusPlaced):
                armies += event.armies
            elif isinstance(event, rw.Rolled):
                armies -= min(len(event.attack), len(event.defense))
        counted = len(game._state.history)
        assert sum(game.armies.values()) == armies
        assert sum(n < 1 for n in game.armies.values()) == (game.phase == "occupy")
        hands = [game.view(seat).hand for seat in range(game.seats)]
        deck = cards_in(bytes(game._state.core[0].deck), game._state.numbering)
        assert Counter(itertools.chain(*hands, game.discards, deck)) == Counter(game.board.cards)
        assert tuple(map(len, hands)) == game.hand_sizes


@settings(max_examples=30)
@given(games())
def test_every_listed_action_is_legal(game):
    for view, _, rng in steps(game, every=7):
        actions = view.legal_actions()
        assert len(set(actions)) == len(actions) > 0
        for action in rng.sample(actions, min(len(actions), 12)):
            game.copy().play(action)
        assert game.view((view.me + 1) % game.seats).legal_actions() == []


def any_action(view, rng):
    source = rng.choice(view.board.territories)
    target = rng.choice([*view.board.neighbors[source], rng.choice(view.board.territories)])
    n = rng.choice([-1, 0, 1, 1, 2, 3, 4, 50])
    cards = rng.choices([*view.hand * 4, rng.choice(view.board.cards)], k=3)
    return rng.choice(
        [
            rw.Place(source, n),
            rw.AutoPlace(),
            rw.Trade(cards, rng.choice([None, source])),
            rw.Attack(source, target, n),
            rw.Blitz(source, target, n),
            rw.Defend(n),
            rw.Occupy(n),
            rw.Fortify(source, target, n),
            rw.EndPhase(),
        ]
    )


def gist(action):
    """An action without its amount, which the list gives only at its extremes."""
    places = (getattr(action, name, None) for name in ("territory", "source", "target"))
    return type(action), *places, frozenset(Counter(getattr(action, "cards", ())).items())


@settings(max_examples=30)
@given(games())
def test_an_action_is_either_listed_or_refused_without_a_change(game):
    for view, _, rng in steps(game, every=9):
        listed, before = set(map(gist, view.legal_actions())), bytes(game._state.memory)
        for _ in range(10):
            action, trial = any_action(view, rng), game.copy()
            try:
                trial.play(action)
            except rw.IllegalAction:
                assert bytes(trial._state.memory) == before
                assert trial.history == game.history
            else:
                assert gist(action) in listed


def present(view):
    return rw.View(view._observation.without_history())


@settings(max_examples=25)
@given(games())
def test_views_and_decisions_do_not_depend_on_hidden_cards(game):
    for view, _, _ in steps(game, every=23):
        one, other = (view.sample(seed).view(view.me) for seed in (1, 2))
        assert pickle.dumps(one) == pickle.dumps(other)
        assert present(one) == present(view)
        for bot in (rw.bots.Random(), rw.bots.Greedy(), rw.bots.Search()):
            assert bot.act(one) == bot.act(other) == bot.act(view)
            game.copy().play(bot.act(view))
    for seat in range(game.seats):
        for event in game.view(seat).history:
            if isinstance(event, rw.Drew):
                assert (event.card is None) == (event.seat != seat)
            if isinstance(event, rw.Eliminated):
                assert (event.cards is None) == (seat not in (event.seat, event.by))


@settings(max_examples=25)
@given(games())
def test_a_views_facts_rebuild_its_position(game):
    for view, _, _ in steps(game, every=5):
        facts = {
            name: getattr(view, name) for name in Position.__struct_fields__ if name != "hands"
        }
        hands = {**dict(enumerate(view.hand_sizes)), view.me: view.hand}
        table = {
            name: getattr(view, name) for name in ("seats", "rules", "board", "choose_defense")
        }
        assert rw.Game.from_position(**facts, **table, hands=hands).view(view.me) == present(view)


@settings(max_examples=25)
@given(games())
def test_a_loaded_game_goes_on_as_the_original(game):
    loaded = None
    for number, (_, action, _) in enumerate(steps(game)):
        if number in (0, 1, 3, 10, 31, 100, 300):
            game.save("game.json")
            loaded = rw.Game.load("game.json")
            assert fingerprint(loaded) == fingerprint(game)
        assert loaded.play(action) == game.copy().play(action)
    game.save("game.json")
    assert fingerprint(rw.Game.load("game.json")) == fingerprint(loaded) == fingerprint(game)


@pytest.mark.parametrize(
    "duplicate",
    [rw.Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
)
def test_a_copy_has_the_same_future_and_its_own_present(duplicate):
    game, bots = rw.Game(seed=1), [rw.bots.Greedy()] * 4
    twin, before = duplicate(game), fingerprint(game)
    assert rw.play(bots, game=twin).history == rw.play(bots, game=game).history
    assert rw.play(bots, game=game.copy(seed=2)).history != rw.play(bots, game=game).history
    list(steps(twin))
    assert fingerprint(game) == before


def test_a_sample_gives_a_set_to_a_rival_who_has_shown_one():
    game = position({"Peru": 1}, hands={0: INFANTRY[:3]}, rules=rw.Rules.club())
    samples = [game.view(1).sample(seed) for seed in range(20)]
    assert all(of_type(sample.view(0).legal_actions(), rw.Trade) for sample in samples)
    assert len({sample.view(0).hand for sample in samples}) == 20


def test_a_view_is_a_snapshot_that_cannot_be_changed():
    game = rw.Game(seed=1)
    view = game.view(0)
    list(steps(game))
    assert view == rw.Game(seed=1).view(0)
    with pytest.raises(TypeError):
        view.armies["Peru"] = 99
    with pytest.raises(AttributeError):
        view.me = 1
