"""What a bot's author is given: defaults, the view's answers, tools for search, and check_bot."""

import random
import time
from collections import Counter

import pytest

import risk_widget as rw
from risk_widget.arena.checking import trials

from .helpers import ARTILLERY, CAVALRY, INFANTRY, SMALL, Attacker, fingerprint, of_type, position

RULES = [rw.Rules(), rw.Rules.club(cards="fixed", setup="manual")]


def attack_function(view):
    return Attacker().attack(view) if view.phase == "attack" else None


class Hoarder(rw.Bot):
    def trade(self, view):
        return None

    def reinforce(self, view):
        return rw.Place(view.borders()[0], view.reserve)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seats", [2, 5])
def test_a_bot_that_only_attacks_plays_whole_games_as_a_class_or_a_function(rules, seats):
    game = rw.play([Attacker()] * seats, rules, seed=2)
    assert game.winner is not None
    assert of_type(game.history, rw.Traded)
    assert rw.play([attack_function] * seats, rules, seed=2).history == game.history


def test_a_declined_set_is_held_until_it_must_be_traded():
    held = position({"Peru": 1}, hands={0: INFANTRY[:4]}).view(0)
    assert Hoarder().act(held) == rw.Place("Peru", 3)
    forced = position({"Peru": 1}, hands={0: INFANTRY[:5]}).view(0)
    assert isinstance(Hoarder().act(forced), rw.Trade)


def test_a_built_in_bots_subclass_with_its_own_act_keeps_its_helpers():
    class Mine(rw.bots.Greedy):
        def act(self, view):
            return super().act(view)

        def attack(self, view, armies):
            raise AssertionError

    assert rw.play([Mine()] * 3, seed=1).history == rw.play([rw.Bot()] * 3, seed=1).history


def test_a_defend_method_is_asked():
    class Timid(rw.Bot):
        def defend(self, view):
            return rw.Defend(1)

    rolls = of_type(rw.play([Timid()] * 3, seed=1, max_rounds=3).history, rw.Rolled)
    assert {len(roll.defense) for roll in rolls} == {1}


def test_the_view_answers_an_authors_questions():
    mine = {"Argentina": 4, "Peru": 1, "Brazil": 3, "Venezuela": 1, "Siam": 2}
    hand = [INFANTRY[0], CAVALRY[0], ARTILLERY[0]]
    view = position(mine, {"India": 2}, hands={0: hand}, sets_traded=5).view(0)
    assert set(view.territories()) == set(mine)
    assert view.territories(2) == ("Japan",)
    assert set(view.borders()) == {"Brazil", "Venezuela", "Siam"}
    assert view.enemy_neighbors(" brazil") == ("North Africa",)
    best, *_, worst = view.attacks()
    assert (best.blitz(), best.attackers) == (rw.Blitz("Brazil", "North Africa"), 2)
    assert best.chance == pytest.approx(125 / 216 + 91 / 216 * 15 / 36)
    assert (worst.target, worst.chance) == ("India", pytest.approx(55 / 216 * 15 / 36))
    assert (view.income(), view.income(2)) == (5, 3)
    progress = view.continent_progress()
    assert (progress["South America"].missing, progress["Asia"].held) == ((), ("Siam",))
    assert [found.armies for found in view.sets()] == [view.next_set_value()] == [15]
    assert set(view.fortify_targets("Argentina")) == {"Peru", "Brazil", "Venezuela"}
    assert view.fortify_targets("Siam") == view.fortify_targets("Peru") == ()


@pytest.mark.parametrize("rules", RULES)
def test_the_views_answers_agree_with_the_legal_actions(rules):
    phases = Counter()

    def checking(view):
        legal = view.legal_actions()
        phases[view.phase] += 1
        if view.phase == "attack":
            assert {each.blitz() for each in view.attacks()} == set(of_type(legal, rw.Blitz))
        if view.phase == "fortify":
            routes = {(s, t) for s in view.territories() for t in view.fortify_targets(s)}
            assert routes == {(move.source, move.target) for move in of_type(legal, rw.Fortify)}
        if view.phase == "reinforce":
            assert {each.trade() for each in view.sets()} <= set(legal)
        return rw.bots.Greedy().act(view)

    rw.play([checking] * 3, rules, seed=4)
    assert min(phases["attack"], phases["fortify"], phases["reinforce"]) > 10


@pytest.mark.parametrize("defenders", [(), (1,)])
@pytest.mark.parametrize(
    "action",
    [rw.Blitz("Peru", "Brazil"), rw.Blitz("Peru", "Brazil", 3), rw.Attack("Peru", "Brazil", 2)],
)
def test_every_outcome_of_a_battle_can_be_chosen_and_played_on(action, defenders):
    game = position({"Peru": 7}, {"Brazil": 4}, phase="attack", choose_defense=defenders)
    outcomes = game.outcomes(action)
    assert sum(outcomes.values()) == pytest.approx(1)
    for attackers, left in outcomes:
        after = game.copy()
        after.play(action, outcome=(attackers, left))
        assert (after.armies["Peru"], after.armies["Brazil"]) == (attackers + 1, left)
        assert after.phase == ("attack" if left else "occupy")
        after.save("chosen.json")
        assert fingerprint(rw.Game.load("chosen.json")) == fingerprint(after)
    assert rw.play([rw.bots.Greedy()] * 3, game=after).winner is not None


def test_the_chances_of_the_outcomes_are_those_of_the_dice():
    game, blitz = position({"Peru": 6}, {"Brazil": 3}, phase="attack"), rw.Blitz("Peru", "Brazil")
    seen = Counter()
    for seed in range(4000):
        trial = game.copy(seed)
        trial.play(blitz)
        seen[trial.armies["Peru"] - 1, trial.armies["Brazil"]] += 1 / 4000
    assert dict(seen) == pytest.approx(game.outcomes(blitz), abs=0.025)


@pytest.mark.parametrize("outcome", [(9, 0), (2, 2), (0, 0), 3, ("a", 0)])
def test_an_impossible_outcome_changes_nothing(outcome):
    game = position({"Peru": 7}, {"Brazil": 4}, phase="attack")
    before = fingerprint(game)
    with pytest.raises(ValueError, match="left"):
        game.play(rw.Blitz("Peru", "Brazil"), outcome=outcome)
    assert fingerprint(game) == before


def test_a_position_has_one_key_however_it_was_reached():
    def after(*territories, **options):
        game = position({"Peru": 1, "Egypt": 1}, **options)
        for territory in territories:
            game.play(rw.Place(territory))
        return game.position_key(), game.view(0).position_key()

    assert after("Peru", "Egypt") == after("Egypt", "Peru", seed=9)
    assert not set(after("Peru", "Egypt")) & set(after("Peru", "Peru"))
    one, other = (after(hands={1: [card]}) for card in INFANTRY[:2])
    assert (one[0] == other[0], one[1] == other[1]) == (False, True)


@pytest.mark.parametrize("bot", [Attacker(), attack_function, Hoarder(), rw.bots.Greedy()])
def test_a_sound_bot_passes_its_check(bot):
    checkup = rw.check_bot(bot)
    assert checkup
    assert "no problems" in repr(checkup)


def test_the_check_has_all_its_positions_and_works_on_a_small_board():
    assert len(list(trials.positions(rw.WORLD))) == 15
    assert rw.check_bot(Attacker(), board=SMALL)


@pytest.mark.parametrize(
    "weakness",
    [
        *(
            lambda view, phase=phase: view.phase == phase
            for phase in ("setup", "reinforce", "attack", "defend", "occupy", "fortify")
        ),
        lambda view: view.must_trade,
        lambda view: view.neutral_reserve,
        lambda view: view.phase == "reinforce" and not view.reserve,
        lambda view: view.phase == "attack" and not view.attacks(),
        lambda view: view.rules.cards == "fixed",
        lambda view: view.rules.fortify == "adjacent",
        lambda view: view.rules.trade_on_elimination,
        lambda view: view.seats == 6,
    ],
)
def test_the_check_finds_a_bot_that_fails_in_one_situation(weakness):
    def brittle(view):
        if weakness(view):
            raise LookupError("<unforeseen>")
        return rw.bots.Greedy().act(view)

    checkup = rw.check_bot(brittle)
    (problem,) = checkup.problems
    assert not checkup
    assert weakness(problem.view)
    assert 'raise LookupError("<unforeseen>")' in repr(checkup)
    assert "<unforeseen>" not in checkup._repr_html_()


class Misspelt(rw.Bot):
    def atack(self, view):
        return None


class Misnamed(rw.Bot):
    def place(self, view):
        return rw.Place(view.borders()[0])


class Forgetful(rw.Bot):
    def reinforce(self, view):
        if view.reserve:
            rw.Place(view.borders()[0])


def test_a_tournament_warns_of_code_that_never_plays():
    with pytest.warns(UserWarning, match="Misspelt: Its method atack is never called"):
        rw.tournament([Misspelt()], 1, progress=False)


class Unseeded(rw.Bot):
    def reinforce(self, view):
        return rw.Place(random.SystemRandom().choice(view.territories()))


class SetOrder(rw.Bot):
    def reinforce(self, view):
        return rw.Place(set(view.territories()).pop())


class Greedier(rw.Bot):
    def occupy(self, view):
        return rw.Occupy(view.armies[view.battle.source])


@pytest.mark.parametrize(
    ("bot", "explanation"),
    [
        (Misspelt(), "Did you mean attack?"),
        (Misnamed(), "place is never called"),
        (Forgetful(), "returns nothing"),
        (lambda view: Attacker().attack(view), "look at view.phase"),
        (Unseeded(), "same seed gives different games"),
        (SetOrder(), "differently in another process"),
        (Greedier(), "one must stay"),
        (lambda view: None, "never attacks"),
        (lambda view: time.sleep(5), "No answer within the limit"),
    ],
)
def test_the_check_explains_common_mistakes(bot, explanation):
    (problem,) = rw.check_bot(bot, timeout=1).problems
    assert explanation in str(problem)
