"""The campaign's bot on small positions, bots of a user's own, and experiments with them."""

import os
import subprocess
import sys
import threading

import pytest

from risk_widget import arms
from risk_widget.arms import Buy, Campaign, CampaignBot, EndPhase, Move, play_campaigns
from risk_widget.arms.campaign.bots.estimates import Force, Kind, estimate


def position(power, units, money=0, **more):
    """`units` is by power, and then by place."""
    by_place = {}
    for whose, own in units.items():
        for place, stack in own.items():
            by_place.setdefault(place, {})[whose] = stack
    return Campaign(seed=1, units=by_place, power=power, treasury={power: money}, **more)


def play_until(game, phase=None, bot=None):
    """To the start of a phase, or else to the end of the turn."""
    bot, power = bot or CampaignBot(), game.power
    while game.power == power and game.phase not in (phase, "over"):
        for action in bot.act(game):
            game.play(action)
    return game


def orders(game):
    """The game after the bot's combat move, with no dice rolled."""
    *moves, end = CampaignBot().act(play_until(game, "combat_move"))
    assert end == EndPhase()
    for move in moves:
        game.play(move)
    return game


@pytest.mark.parametrize(
    ("attacker", "defender"),
    [
        ({"infantry": 2}, {"infantry": 1}),
        ({"infantry": 3, "fighter": 1}, {"infantry": 3}),
        ({"infantry": 10, "armor": 5}, {"infantry": 12, "fighter": 1}),
        ({"infantry": 20, "armor": 10, "bomber": 2}, {"infantry": 22, "armor": 2}),
    ],
)
def test_an_estimate_is_near_the_exact_odds(attacker, defender):
    def force(units, role):
        types = arms.UNITS
        return Force({Kind(types[u].cost, getattr(types[u], role)): n for u, n in units.items()})

    quick = estimate(force(attacker, "attack"), force(defender, "defense"))
    exact = arms.Battle(attacker, defender).odds()
    assert quick.chance == pytest.approx(exact.attacker_wins, abs=0.1)
    assert quick.attacker_cost == pytest.approx(exact.expected_attacker_cost, rel=0.35)


def test_it_takes_a_free_territory():
    game = play_until(position("USSR", {"USSR": {"Caucasus": {"infantry": 1}}}))
    assert game.owner["Ukraine"] == "USSR"


def test_it_attacks_with_good_odds_and_declines_bad_ones():
    def battles(defenders):
        ours = {"Persia": {"infantry": 4, "armor": 2}}
        units = {"UK": ours, "Japan": {"India": {"infantry": defenders}}}
        return orders(position("UK", units, owners={"India": "Japan"})).battles

    assert battles(2) == ["India"]
    assert battles(8) == []


def test_it_does_not_send_armor_into_a_counter_attack():
    def battles(behind):
        theirs = {"Egypt": {"infantry": 2}, "Libya": behind}
        units = {"UK": {"Italian East Africa": {"armor": 3}}, "Germany": theirs}
        return orders(position("UK", units, owners={"Egypt": "Germany"})).battles

    assert battles({}) == ["Egypt"]
    assert battles({"infantry": 8, "armor": 4, "fighter": 6}) == []


def test_artillery_fires_from_next_door():
    units = {
        "USSR": {"Caucasus": {"infantry": 4, "artillery": 2}},
        "Germany": {"Ukraine": {"infantry": 2}},
    }
    guns = [p for p in orders(position("USSR", units)).pieces() if p.unit == "artillery"]
    assert {(gun.place, gun.target) for gun in guns} == {("Caucasus", "Ukraine")}


def test_it_guards_a_threatened_capital():
    ours = {"Russia": {"infantry": 3, "industrial_complex": 1}, "Evenki": {"infantry": 3}}
    units = {"USSR": ours, "Germany": {"Karelia": {"infantry": 8, "armor": 6}}}
    game = play_until(position("USSR", units, 24, owners={"Karelia": "Germany"}))
    assert game.units("Russia")["infantry"] == 3 + 3 + 8


def test_it_lands_on_an_enemy_coast_with_a_bombardment():
    ours = {"United Kingdom": {"infantry": 4}, "North Sea": {"transport": 2, "battleship": 1}}
    game = orders(position("UK", {"UK": ours, "Germany": {"Western Europe": {"infantry": 1}}}))
    assert "Western Europe" in game.battles
    assert [p.target for p in game.pieces() if p.unit == "battleship"] == ["Western Europe"]


@pytest.mark.parametrize("escort", [{}, {"battleship": 2, "carrier": 1}])
def test_transports_go_within_reach_of_planes_only_with_an_escort(escort):
    ours = {"Eastern USA": {"infantry": 2}, "US East Coast": {"transport": 1, **escort}}
    theirs = {place: {"infantry": 9} for place in ("Western Europe", "Algeria")}
    theirs["Germany"] = {"fighter": 2}
    game = play_until(position("USA", {"USA": ours, "Germany": theirs}))
    (zone,) = [piece.place for piece in game.pieces() if piece.unit == "transport"]
    assert (zone in ("North Sea", "Iberian Coast")) == bool(escort)
    assert game.units(zone)["battleship"] == escort.get("battleship", 0)


def test_an_island_buys_transports_for_its_troops():
    units = {"Japan": {"Japan": {"infantry": 6, "industrial_complex": 1}}}
    assert play_until(position("Japan", units, 25), "combat_move").purchases["transport"] >= 2


def test_an_idle_bomber_raids():
    units = {
        "UK": {"United Kingdom": {"bomber": 1}},
        "Germany": {"Germany": {"industrial_complex": 1, "aa_gun": 1}},
    }
    assert orders(position("UK", units)).raids == ["Germany"]


def test_it_retreats_from_a_hopeless_battle_that_a_person_began():
    units = {"USSR": {"Caucasus": {"armor": 3}}, "Germany": {"Ukraine": {"infantry": 9}}}
    game = position("USSR", units)
    for action in Buy({}), Move({"armor": 3}, "Caucasus", "Ukraine"), EndPhase():
        game.play(action)
    game.play(arms.Engage("Ukraine"))
    game.play(arms.Roll(), dice=[6] * 12)
    assert play_until(game, "noncombat_move").units("Caucasus")["armor"] == 3


@pytest.mark.parametrize(
    "setup",
    [
        {"expansion": False},
        {"units": {}},
        {"developments": dict.fromkeys(arms.POWERS, arms.DEVELOPMENTS)},
        {"units": {"Karelia": {"USSR": {"armor": 3}}}, "owners": {"Russia": "Germany"}},
        {"rules": arms.Rules().with_unit("infantry", attack=2, move=2)},
    ],
)
def test_it_plays_unusual_games(setup):
    game = arms.play_campaign(CampaignBot(), Campaign(seed=2, **setup), max_rounds=1)
    assert game.round == 2 or game.is_over


class Plays(CampaignBot):
    def purchase(self, view):
        view.play(Buy({"armor": 2}))


class Returns(CampaignBot):
    def purchase(self, view):
        return Buy({"armor": 2})


class Yields(CampaignBot):
    def purchase(self, view):
        yield Buy({"armor": 2})


@pytest.mark.parametrize("bot", [Plays, Returns, Yields])
def test_a_subclass_overrides_one_phase_in_any_style(bot):
    game = play_until(Campaign(seed=1), bot=bot())
    assert [event.units for event in game.log if event.kind == "placement"] == [{"armor": 2}]


def test_the_view_has_other_dice_than_the_game():
    def rolled(campaign):
        campaign.play(arms.Research(4))
        return next(event.text for event in campaign.log if event.kind == "research")

    class Peeks(CampaignBot):
        def research(self, view):
            seen.append(rolled(view.copy()))

    seen = []
    games = [Campaign(seed=seed) for seed in range(3)]
    for game in games:
        Peeks().act(game)
    assert len(set(seen)) == 1
    assert len({rolled(game) for game in games}) == 3


def test_it_does_without_the_units_that_it_is_told_to():
    bot = CampaignBot(never_buys=["Infantry", "troopers"])
    assert repr(bot) == "CampaignBot(never_buys=['infantry', 'trooper'])"
    (game,) = play_campaigns(bot, 1, max_rounds=1).frame().itertuples()
    assert game.axis_infantry == game.allies_infantry == game.allies_trooper == 0
    assert game.axis_armor + game.axis_cavalry > 0
    with pytest.raises(ValueError, match="zeppelin"):
        CampaignBot(never_buys="zeppelin")


def test_a_seeded_game_does_not_depend_on_how_strings_are_hashed():
    code = (
        "from risk_widget.arms import *;"
        "print(play_campaign(CampaignBot, Campaign(seed=3), 3).actions)"
    )
    games = {
        subprocess.check_output(
            [sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": seed}, timeout=120
        )
        for seed in "12"
    }
    assert len(games) == 1


def test_results_do_not_depend_on_the_workers_and_each_game_has_a_fresh_bot():
    class Once(CampaignBot):  # as in a cell, it cannot be imported
        has_bought = False

        def purchase(self, view):
            if not self.has_bought:
                self.has_bought = True
                yield Buy({"bomber": 1})

    bots = {"Axis": Once(), "Allies": CampaignBot}
    one, two = (play_campaigns(bots, 3, seed=5, max_rounds=2, workers=n).frame() for n in (1, 2))
    times = ["mean_turn", "slowest_turn"]
    assert one.drop(columns=times).equals(two.drop(columns=times))
    assert list(one.seed) == [5, 6, 7]
    assert list(one.axis_bomber) == [1, 1, 1]


def test_the_report_counts_an_unfinished_game_for_nobody():
    results = play_campaigns(arms.BaselineBot, 2, expansion=False, max_rounds=1)
    assert (results.win_rate("Axis"), results.win_rate("allies")) == (0, 0)
    assert results.interval(None) == pytest.approx((0.342, 1), abs=1e-3)
    assert "2 campaigns without the expansion" in repr(results)
    assert "<svg" in results._repr_html_()


def test_a_failing_bot_is_reported_with_its_game():
    class Greedy(CampaignBot):
        def purchase(self, view):
            return Buy({"battleship": 9})

    with pytest.raises(arms.IllegalOrder, match="round 1 of the campaign with seed 7, for USSR"):
        play_campaigns(Greedy, 1, seed=7)


def bot_with_a_lock():
    bot = CampaignBot()
    bot.lock = threading.Lock()
    return bot


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"bots": {"Axis": CampaignBot}}, "none for USSR, UK, USA"),
        ({"bots": "bot"}, "CampaignBot"),
        ({"bots": bot_with_a_lock()}, "cannot be copied"),
        ({"games": 0}, "games"),
        ({"seed": -1}, "seed"),
        ({"workers": 0}, "workers"),
        ({"max_rounds": 0}, "max_rounds"),
        ({"expansion": "no"}, "expansion"),
        ({"rules": "classic"}, "rules"),
    ],
)
def test_bad_arguments_are_refused(given, words):
    with pytest.raises(ValueError, match=words):
        play_campaigns(**{"bots": CampaignBot, "games": 1, **given})
