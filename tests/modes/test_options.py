"""Teams, set-up, cards, fortifying, blizzards, dice and missed turns, by example."""

import dataclasses
import pickle
from collections import Counter

import pytest

import risk_widget as rw
from risk_widget import Rules
from risk_widget.engine.actions import MissTurn
from risk_widget.odds import Dice, Die

from ..helpers import CARD, INFANTRY, SLOPE, grid, of_type
from .helpers import LAND, NAMES, arranged, conquer, end_turn, play

TEAMS = Rules(teams=2)
SOUTH = {0: ["Argentina", "North Africa"], 2: ["Brazil", "Peru"], 3: ["Japan"]}


def refused(game, action, reason):
    with pytest.raises(rw.IllegalAction, match=reason):
        game.play(action)


@pytest.mark.parametrize(("seats", "teams", "allies"), [(4, 2, (3,)), (6, 2, (3, 5)), (6, 3, (4,))])
def test_teams_sit_in_turn(seats, teams, allies):
    assert rw.Game(seats, Rules(teams=teams)).view(1).allies == allies


def test_income_is_a_seats_own():
    game = arranged({0: LAND["Australia"][:2], 2: LAND["Australia"][2:], 3: ["Japan"]}, rules=TEAMS)
    assert game.view(0).income() == game.view(0).income(2) == 3


def test_an_ally_can_be_reinforced_and_not_attacked():
    game = arranged(SOUTH, {"Argentina": 5}, rules=TEAMS, phase="reinforce")
    refused(game, rw.Place("Japan"), "belongs to seat 3")
    game.play(rw.Place("Peru", 3))
    assert (game.owner["Peru"], game.armies["Peru"]) == (2, 4)
    refused(game, rw.Blitz("Argentina", "Peru"), "your ally's")
    refused(game, rw.Blitz("Peru", "Venezuela"), "not yours")
    view = game.view(0)
    assert (view.attacks(), view.borders()) == ([], ("North Africa",))


@pytest.mark.parametrize("through_allies", [False, True])
def test_routes_pass_through_allies_only_if_allowed(through_allies):
    rules = Rules(teams=2, through_allies=through_allies)
    game = arranged(SOUTH, {"Argentina": 5, "Peru": 5}, rules=rules, phase="fortify")
    reach = set(game.view(0).fortify_targets("Argentina"))
    assert reach == {"Brazil", "Peru", *["North Africa"] * through_allies}
    refused(game, rw.Fortify("Peru", "Argentina", 1), "Peru is not yours")


def test_allies_see_each_others_cards_and_nothing_more_is_shared():
    alike = [card for card in rw.WORLD.cards if card.symbol == CARD["Peru"].symbol]
    cards = [CARD["Peru"], *alike[-2:]]
    game = arranged(SOUTH, rules=TEAMS, phase="reinforce", hands={0: cards, 1: 2, 2: 1})
    assert game.view(2).hands == (game.view(0).hand, None, game.view(2).hand, None)
    refused(game, rw.Trade([*cards[:2], *game.view(2).hand]), "do not hold")
    assert not of_type(game.play(rw.Trade(cards)), rw.BonusPlaced)


def test_a_member_that_is_out_shares_the_win():
    game = arranged({3: ["Peru"]}, {"Brazil": 4}, rest=0, seats=4, rules=TEAMS, hands={3: 2})
    conquer(game, "Brazil", "Peru")
    assert (game.winner, game.winners, game.hand_sizes) == (0, (0, 2), (2, 0, 0, 0))


def test_claims_go_round_from_first_and_then_placing_follows():
    game, claims = rw.Game(4, Rules(setup="claim"), seed=3), []
    game.play(rw.Place("Peru"))
    refused(game, rw.Place("Peru"), "has been claimed")
    refused(game, rw.Place("Japan", 2), "exactly 1 army")
    assert (game.owner["Japan"], game.armies["Japan"]) == (None, 0)
    while game.phase == "claim":
        claims += game.play(rw.AutoPlace())
    assert [each.seat for each in claims] == [(game.first + 1 + n) % 4 for n in range(41)]
    assert (game.phase, game.to_move) == ("setup", game.first)
    assert [game.unplaced[(game.first + n) % 4] for n in range(4)] == [19, 19, 20, 20]


@pytest.mark.parametrize(
    ("rules", "owners"),
    [
        (Rules(setup="claim"), {None: 28, rw.NEUTRAL: 14}),
        (Rules(setup="claim", neutral=False), {None: 42}),
        (Rules(neutral=False), {0: 21, 1: 21}),
    ],
)
def test_two_seats_with_and_without_the_neutral_army(rules, owners):
    assert Counter(rw.Game(2, rules).owner.values()) == owners


@pytest.mark.parametrize(("seats", "armies"), [(7, 17), (8, 15)])
def test_seven_and_eight_seats_share_the_armies_of_six(seats, armies):
    assert sum(rw.Game(seats).armies.values()) == seats * armies


def test_a_fair_deal_favors_the_last_movers_and_gives_no_continent():
    for seed in range(150):
        game = rw.Game(4, Rules(fair_deal=True), seed)
        held = Counter(game.owner.values())
        assert [held[(game.first + n) % 4] for n in range(4)] == [10, 10, 11, 11]
        view = rw.Game(2, Rules(fair_deal=True, neutral=False), seed).view(0)
        assert all(each.held and each.missing for each in view.continent_progress().values())


def test_a_deal_that_cannot_be_fair_has_the_least_bonus():
    names = [f"{side}{n}" for n in range(56) for side in "xy"]
    pairs = [names[n : n + 2] for n in range(0, len(names), 2)]
    board = rw.Board(
        {name: [names[n - 1], names[(n + 1) % len(names)]] for n, name in enumerate(names)},
        {"".join(pair): {"bonus": 1, "territories": pair} for pair in pairs},
    )
    games = (rw.Game(2, Rules(fair_deal=is_fair, neutral=False), 1, board) for is_fair in (0, 1))
    plain, fair = (sum(game.owner[a] == game.owner[b] for a, b in pairs) for game in games)
    assert 0 < fair <= 20 < plain


@pytest.mark.parametrize(
    ("rules", "values"),
    [
        (Rules(), [4, 6, 8, 10, 12, 15, 20, 25, 30]),
        (Rules(cards="capped"), [4, 6, 8, 10, 12, 15, 20, 20, 20]),
        (Rules(cards="capped", card_cap=9), [4, 6, 8, 9, 9]),
        (Rules(cards="slow"), [4, 5, 6, 7, 8]),
        (Rules(cards="exponential"), [5, 7, 10, 13, 17, 23, 30, 39, 51, 67, 88, 115]),
        (Rules(cards=[9, 2, 5]), [9, 2, 5, 5, 5]),
    ],
)
def test_card_schedules(rules, values):
    for traded, value in enumerate(values):
        assert trade(rules, traded)[0].armies == value


def trade(rules, traded):
    lands, hands = {0: [INFANTRY[0].territory]}, {0: INFANTRY[:3]}
    game = arranged(lands, phase="reinforce", rules=rules, sets_traded=traded, hands=hands)
    value, events = game.view(0).next_set_value(), game.play(rw.Trade(INFANTRY[:3]))
    assert events[0].armies == value
    return events


@pytest.mark.parametrize("cards", ["exponential", "incremental", "slow"])
def test_no_set_is_worth_more_than_100000_besides_its_bonus(cards):
    assert [event.armies for event in trade(Rules(cards=cards), 100_000)] == [100_000, 2]


def test_without_cards_none_is_drawn():
    game = arranged({0: ["Peru"]}, rules=Rules(cards="none"), conquered=True)
    assert not of_type(end_turn(game), rw.Drew)


def test_unlimited_fortifying_is_up_to_one_move_a_territory_and_one_card():
    options = {"rules": Rules(fortify="unlimited"), "phase": "fortify", "conquered": True}
    game = arranged({0: LAND["South America"]}, {"Argentina": 2}, **options)
    refused(game, rw.Fortify("Argentina", "Venezuela", 2), "one must stay")
    assert len(of_type(end_turn(game.copy()), rw.Drew)) == 1
    ends = ["Argentina", "Venezuela"]
    for moves in range(42):
        assert (game.turn, game.fortifications) == (0, moves)
        game.play(rw.Fortify(ends[moves % 2], ends[1 - moves % 2], 1))
    assert (game.turn, game.hand_sizes[0]) == (1, 1)


def test_unlimited_routes_obey_one_way_borders():
    owner = dict.fromkeys(SLOPE.territories, 0) | {"Ridge": 1}
    options = {"board": SLOPE, "phase": "fortify", "rules": Rules(fortify="unlimited")}
    game = rw.Game.from_position(owner, dict.fromkeys(owner, 3), 2, **options)
    refused(game, rw.Fortify("Valley", "Peak", 1), "No route")
    game.play(rw.Fortify("Peak", "Pit", 2))


@pytest.mark.parametrize("board", [rw.WORLD, grid(9, 8), rw.maps.get("europe")])
def test_blizzards_leave_every_continent_and_cut_nothing_off(board):
    for seed in range(25):
        game = rw.Game(3, Rules(blizzards=True), seed, board)
        frozen = set(game.frozen)
        assert len(frozen) == len(board.territories) // 14
        assert {(game.owner[name], game.armies[name]) for name in frozen} == {(None, 0)}
        assert all(set(each.territories) - frozen for each in board.continents.values())
        near = {name: set(board.neighbors[name]) - frozen for name in board.territories}
        rw.Board({name: near[name] for name in near if name not in frozen})  # which is connected
        assert sum(game._state.core[0].deck) == len(board.cards) - len(frozen)


def test_fewer_freeze_where_none_can():
    names = [str(n) for n in range(30)]
    chain = {
        name: [names[m] for m in (n - 1, n + 1) if 0 <= m < 30] for n, name in enumerate(names)
    }
    ends = {name: {"bonus": 1, "territories": [name]} for name in ("0", "29")}
    assert rw.Game(3, Rules(blizzards=True), 1, rw.Board(chain, ends)).frozen == ()


def test_frozen_land_cannot_be_entered_and_is_not_needed():
    lands = {0: ["Peru", "Brazil", "Argentina"], None: ["Venezuela"]}
    game = arranged(lands, {"Peru": 5}, rules=Rules(blizzards=True))
    refused(game, rw.Blitz("Peru", "Venezuela"), "frozen")
    view = game.view(0)
    assert (view.income(), view.enemy_neighbors("Peru")) == (5, ())
    assert view.continent_progress()["South America"].share == 1
    lands = {0: NAMES[1:29], None: NAMES[-3:]}
    game = arranged(lands, {NAMES[1]: 5}, rules=Rules(blizzards=True, goal="percent", percent=74))
    assert conquer(game, NAMES[1], NAMES[0])[-1] == rw.Won(0)  # 29 of 39


def battle(attackers, defenders, **options):
    game = {"rules": Rules(balanced_blitz=True), **options}
    return arranged(
        {0: ["Peru"], 2: ["Japan"]}, {"Peru": attackers + 1, "Brazil": defenders}, **game
    )


@pytest.mark.parametrize(
    ("armies", "chance"), [((3, 3), 0.4517), ((10, 10), 0.6094), ((5, 3), 0.9091), ((20, 15), 1)]
)
def test_balanced_blitz_has_the_published_chances(armies, chance):
    game = battle(*armies)
    ends = game.outcomes(rw.Blitz("Peru", "Brazil"))
    assert sum(p for (_, left), p in ends.items() if not left) == pytest.approx(chance, abs=5e-5)
    shown = {attack.target: attack.chance for attack in game.view(0).attacks()}
    assert shown["Brazil"] == pytest.approx(chance, abs=5e-5)


def test_thirty_against_a_capital_of_fifteen():
    rules = Rules(balanced_blitz=True, goal="fortress")
    ends = battle(30, 15, rules=rules).outcomes(rw.Blitz("Peru", "Brazil"))
    assert ends[18, 0] == pytest.approx(0.0100282888709, abs=1e-12)


@pytest.mark.parametrize("armies", [(6, 4), (14, 13)])  # from the table, and worked out
def test_balanced_blitzes_are_drawn_from_those_chances_and_logged_without_dice(armies):
    game, blitz, ends = (
        battle(*armies, choose_defense=[1]),
        rw.Blitz("Peru", "Brazil", 2),
        Counter(),
    )
    for seed in range(3000):
        event, *_ = (trial := game.copy(seed)).play(blitz)
        ends[end := (armies[0] - event.lost, armies[1] - event.destroyed)] += 1
        assert (trial.battle and trial.battle.dice) == (None if end[1] else min(3, end[0] - 1))
    expected = game.outcomes(blitz)
    assert ends.keys() <= expected.keys()
    assert all(abs(ends[end] / 3000 - chance) < 0.025 for end, chance in expected.items())
    assert of_type(battle(*armies).play(rw.Attack("Peru", "Brazil")), rw.Rolled)


@pytest.mark.parametrize(("defenders", "kind"), [(2000, rw.Blitzed), (2100, rw.Rolled)])
def test_a_huge_balanced_blitz_comes_to_its_end(defenders, kind, tmp_path):
    game = battle(9000, defenders)
    assert {type(event) for event in game.play(rw.Blitz("Peru", "Brazil"))} == {kind, rw.Conquered}
    assert 1600 < 9001 - game.armies["Peru"] < 2000
    game.save(tmp_path / "huge.json")
    assert rw.Game.load(tmp_path / "huge.json").history == game.history


@pytest.mark.parametrize(
    "dice",
    [
        Dice(ties="attacker"),
        Dice(2, 3, attack_bonus=1),
        Dice(1, 1, attack_die=8),
        Dice(attack_die=Die([-1, 5, 12], [1, 2, 1]), defense_die=Die(6, [1, 1, 1, 1, 1, 4])),
    ],
)
def test_house_dice_play_as_the_odds_say(dice):
    game, blitz = battle(6, 5, rules=Rules(dice=dice)), rw.Blitz("Peru", "Brazil")
    exact = rw.odds.battle(6, 5, dice=dice)
    assert game.outcomes(blitz) == pytest.approx(exact.outcomes)
    wins = sum(bool(of_type(game.copy(seed).play(blitz), rw.Conquered)) for seed in range(3000))
    assert abs(wins / 3000 - exact.win) < 0.03
    for end in exact.outcomes:
        (settled := game.copy()).play(blitz, end)
        assert (settled.armies["Peru"] - 1, settled.armies["Brazil"]) == end
    large = battle(150, 130, rules=Rules(dice=dice)).view(0).attacks()[-1].chance
    assert large == pytest.approx(rw.odds.battle(150, 130, dice=dice).win, abs=1e-9)
    played = rw.play([rw.bots.Greedy()] * 3, Rules(dice=dice), seed=1, max_rounds=12)
    assert 0.001 < rw.odds.luck(played).percentile < 0.999


def test_a_missed_turns_income_is_placed_at_the_end_of_the_next():
    game = arranged({0: ["Peru"]}, phase="reinforce", seats=2, hands={0: 2})
    assert play(game, MissTurn())[0] == rw.Missed(0, 3)
    end_turn(game)
    assert (game.reserve, game.deferred, game.misses) == (3, (3, 0), (1, 0))
    for action in rw.Place("Peru", 3), rw.EndPhase(), rw.EndPhase():
        game.play(action)
    assert game.view(0).legal_actions() == [rw.Place("Peru", 1), rw.Place("Peru", 3)]
    game.play(rw.Place("Peru", 3))
    assert (game.turn, game.armies["Peru"], game.misses) == (1, 7, (0, 0))


def test_three_misses_hand_a_seat_to_its_first_living_ally():
    lands = {0: ["Peru"], 3: ["Japan"], 4: ["Siam"], 5: ["Egypt"]}
    game = arranged(lands, rules=TEAMS, phase="reinforce", hands={0: 2}, misses={0: 2})
    assert play(game, MissTurn())[1] == rw.Removed(0, 4, 2)
    assert (game.owner["Peru"], len(game.view(4).hand), game.turn) == (4, 2, 1)


def test_or_else_to_the_neutral_army_and_its_hunters_fall_back():
    rules, hunt = Rules(goal="missions", any_elimination=True), rw.Mission(territories=24, target=0)
    options = {"phase": "reinforce", "hands": {0: 2}, "misses": {0: 2}, "missions": {1: hunt}}
    game = arranged({0: ["Peru"], 1: ["Japan"]}, rest=2, rules=rules, **options)
    play(game, MissTurn())
    assert (game.owner["Peru"], len(game.discards), game.standing) == (rw.NEUTRAL, 2, (1, 2))
    assert (game.winner, game.view(1).mission) == (None, rw.Mission(territories=24))


def test_nobody_misses_a_turn_by_choice():
    with pytest.raises(rw.IllegalAction):
        rw.Game(seed=1).play(MissTurn())


def test_rules_are_copied_through_a_dict_and_read_from_an_earlier_pickle():
    rules = Rules.club(fog=True, dice=rw.odds.Dice(attack_die=8))
    assert Rules(**dataclasses.asdict(rules)) == pickle.loads(pickle.dumps(rules)) == rules
    (earlier := object.__new__(Rules)).__setstate__(["fixed", "random", "connected", False, 3, 2])
    assert earlier == Rules("fixed")
