"""The modes at a solo table, and people at one screen."""

import json
from pathlib import Path

import pytest

import risk_widget as rw
from risk_widget import Rules
from risk_widget.bots import Greedy

from ..table.helpers import Page, play_until
from .helpers import arranged, random_table


def shared(rules=None, players=("Ann", "Bo"), bots=1):
    table = rw.RiskTable([Greedy()] * bots, rules=rules, players=players, seed=2)
    return table, Page(table)


@pytest.mark.parametrize("seed", range(400, 412))
def test_a_table_plays_saves_and_loads_any_game(seed):
    seats, rules, board = random_table(seed)
    players = ["Ann", None, "Bo"] if seed % 2 and seats > 2 else None
    table = rw.RiskTable(
        seats - 1 - bool(players), "easy", rules, seed, board=board, players=players
    )
    page = Page(table)
    play_until(table, lambda view: view.round > 3 or view.to_move != view.me or view.winners)
    assert not page.update["failure"]
    table.save("game.json")
    other = rw.RiskTable()
    other.load("game.json")
    assert (other.position, other.rules) == (table.position, rules)


def test_the_screen_is_covered_between_turns_and_the_page_has_no_secret_then():
    table, page = shared(Rules(fog=True, goal="missions"))
    update = page.hello
    for _ in range(4):
        frame, seat = update["frames"][-1], update["screen"]["next"]
        assert (frame["watched"], frame["hand"], update["prompt"]["asks"]) == (True, [], None)
        assert (
            set(frame["position"]["owner"].values())
            == set(table.position["owner"].values())
            == {None}
        )
        assert frame["goal"]["title"] == "Missions"
        assert (
            "covered" in page.ask("Play", at=frame["number"], action={"type": "EndPhase"})["error"]
        )
        assert "not that player's" in page.ask("Uncover", seat=1 - seat)["error"]
        page.ask("Uncover", seat=seat)
        frame = page.update["frames"][-1]
        assert (frame["me"], frame["goal"]["title"]) == (seat, "Secret mission")
        assert frame["position"]["owner"] == table.view().owner
        assert set(table._scene().view.owner.values()) == {None}
        play_until(table, lambda view, seat=seat: view.me != seat)
        update = page.ask("Hello", view="again")["result"]


def test_the_traits_of_a_shared_screen_have_nobodys_sight():
    table, page = shared(Rules(fog=True))
    page.ask("Uncover", seat=table.view().me)
    assert page.update["prompt"]["asks"] == "reinforce"
    assert {*table.position["owner"].values(), *table._preview["owner"].values()} == {None}


def test_the_screen_is_covered_when_one_of_two_people_resigns():
    table, page = shared(Rules(fog=True), players=["Ann", "Bo"])
    page.ask("Uncover", seat=table.view().me)
    table.resign()
    assert page.ask("Hello", view="a")["result"]["frames"][-1]["watched"]


def test_claiming_without_secrets_needs_no_cover():
    table, page = shared(Rules.hasbro(), bots=0)
    for _ in range(3):
        seat = table.view().me
        assert page.ask("Hello", view="a")["result"]["frames"][-1]["me"] == seat
        table.play(rw.AutoPlace())
        assert page.update["screen"]["next"] is None


def test_people_at_one_screen_do_not_choose_dice_and_can_resign_one_by_one():
    table, page = shared()
    assert table.game.choose_defense == ()
    seat = table.view().me
    table.resign()
    table.wait()
    assert page.update["screen"]["next"] == 1 - seat
    page.ask("Uncover", seat=1 - seat)
    assert (page.update["screen"]["next"], page.update["prompt"]["asks"]) == (None, "reinforce")
    table.save("game.json")
    assert json.loads(Path("game.json").read_text())["version"] == 3
    table.load("game.json")
    play_until(table, lambda view: view.round > 2 or view.me == seat)
    assert table.view().me == 1 - seat


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ({"players": ["Ann", " Bo "]}, ["Ann", "Bo"]),
        ({"players": ["Ann"]}, ["Ann", "Beaver", "Falcon", "Boar"]),
        ({"players": ["Ann", "Bo"], "rules": Rules(goal="missions")}, ["Ann", "Bo", "Beaver"]),
        (
            {"players": ["Ann", None, "Bo"], "rules": Rules(teams=2)},
            ["Ann", "Beaver", "Bo", "Falcon"],
        ),
    ],
)
def test_who_sits_where(options, names):
    assert list(rw.RiskTable(level="easy", **options).game.names) == names


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"players": "Ann"}, "must be a list"),
        ({"players": ["Ann", "ann "]}, "Two players are called Ann"),
        ({"players": ["Ann", ""]}, "1 to 24 characters"),
        ({"players": ["You", "Bo"]}, "confusing"),
        ({"players": list("abcdefg"), "bots": 2}, "from 0 to 1"),
        ({"players": ["Ann"], "watch": True}, "has no players"),
    ],
)
def test_bad_players(options, reason):
    with pytest.raises(ValueError, match=reason):
        rw.RiskTable(**options)


def test_a_page_chooses_any_preset_and_is_told_why_a_choice_cannot_be_played():
    table = rw.RiskTable(level="easy")
    page = Page(table)
    for preset in page.ask("ListModes")["result"]["presets"]:
        mode = {"rules": preset["rules"], "seats": preset["seats"][0]}
        assert "error" not in page.ask("NewGame", mode=mode, players=["Ann", "Bo"])
        assert (
            table.position["rules"] == preset["rules"] == page.ask("ListModes")["result"]["rules"]
        )
    before, mode = table.game.rules, {"rules": {"goal": "missions", "teams": 2}, "seats": 4}
    for kind in "CheckMode", "NewGame":
        assert "cannot be played in teams" in page.ask(kind, mode=mode)["error"]
    assert table.rules == table.game.rules == before


def test_the_rules_of_the_next_game_can_be_set_and_its_traits_still_apply():
    table = rw.RiskTable(level="easy")
    table.rules = rules = Rules(cards="capped", card_cap=12, fog=True)
    table.new_game()
    assert (table.game.rules, table.ruleset, table.cards) == (rules, "custom", "custom")
    table.cards = "slow"
    assert table.rules == Rules(cards="slow", fog=True)


def test_the_odds_at_the_table_follow_the_dice_the_fortress_and_the_balance():
    rules = Rules(goal="fortress", dice=rw.odds.Dice(ties="attacker"), balanced_blitz=True)
    game = arranged({0: ["Peru"], 2: ["Japan"]}, {"Peru": 7, "Brazil": 8}, rules=rules)
    page = Page(rw.RiskTable([Greedy()] * 2, game=game))
    odds = page.ask("Odds", source="Peru", target="Brazil", keep=1, in_full=True)["result"]
    ends = game.outcomes(rw.Blitz("Peru", "Brazil"))
    win = pytest.approx(sum(chance for (_, left), chance in ends.items() if not left))
    assert odds["chance"] == win == odds["battle"]["win"]
    assert page.hello["prompt"]["sources"]["Peru"]["targets"]["Brazil"] == win
    assert "3 dice against 3" in odds["roll"]["title"]


def test_the_winning_move_under_fog_returns_its_own_events_and_cannot_be_undone():
    rules = Rules(goal="missions", fog=True)
    options = {"missions": {0: rw.Mission(territories=1, armies=2)}, "phase": "reinforce"}
    game = arranged({0: ["Peru"], 2: ["Japan"]}, rules=rules, to_move=1, **options)
    while game.to_move != 0:
        legal = game.view(game.to_move).legal_actions()
        game.play(legal[-1])
    table = rw.RiskTable([Greedy()] * 2, game=game)
    assert table.play(rw.Place("Peru")) == [rw.Placed(0, "Peru", 1), rw.Won(0)]
    with pytest.raises(rw.IllegalAction):
        table.undo()
