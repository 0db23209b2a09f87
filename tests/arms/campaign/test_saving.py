"""Saved campaigns, going back, and input that is wrong or has been tampered with."""

import json
from contextlib import nullcontext
from inspect import signature
from pathlib import Path
from types import SimpleNamespace

import msgspec
import numpy as np
import pytest

from risk_widget import arms
from risk_widget.arms import (
    AimGuns,
    Buy,
    Campaign,
    EndPhase,
    Engage,
    Finish,
    Fire,
    Lose,
    Move,
    Place,
    Raid,
    Research,
    Retreat,
    Ship,
    StandingOrders,
    Withdraw,
)
from risk_widget.arms.campaign.actions import AnyAction
from risk_widget.arms.campaign.campaign import watch, without_history

from .helpers import HIT, MISS, first_round, game_with, ids, play, position, until

SAMPLE = Path(__file__).parents[2] / "data" / "campaign-1.json"
JUNK = [None, True, -1, 1.5, 10**40, "", "x" * 500, b"a", [], [None], [[1]], {}, {1: 2}, {"a": {}}]


def loaded(content):
    Path("game.json").write_bytes(
        content if isinstance(content, bytes) else json.dumps(content).encode()
    )
    return Campaign.load("game.json")


def saved(game):
    game.save("game.json")
    return json.loads(Path("game.json").read_bytes())


def test_format_1_opens_and_goes_on():
    game = Campaign.load(SAMPLE)
    assert game.battle and game.standing_orders and game.round == 2
    assert {type(action).__name__ for action in game.actions} >= {"Ship", "Withdraw", "Retreat"}
    assert saved(game) == json.loads(SAMPLE.read_bytes())
    assert play(game, game.legal_actions()[0]).actions != Campaign.load(SAMPLE).actions


def test_a_file_that_an_editor_has_saved_again():
    game = play(Campaign(seed=1), Research(2), Buy("armor"))
    text = json.dumps(saved(game), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert position(loaded(text.encode("utf-8-sig"))) == position(game)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not a saved campaign"),
        (b"[1]", "not a saved campaign"),
        (b"\x89PNG\r\n", "not a saved campaign"),
        (b'{"format": "risk-widget campaign", "version": 1, "start": {"exp', "damaged"),
        (b'{"format": "risk-widget campaign", "version": 1}', "missing required field"),
        (b'{"format": "risk-widget campaign", "version": 2}', "version 2.*Upgrade"),
        (b'{"format": "risk-widget campaign", "version": "1"}', "damaged"),
        (b'{"format": "risk-widget game", "version": 1}', "Its format is 'risk-widget game'"),
        (b'{"table": ' + b"[" * 100_000, "not a saved campaign"),
        (b" " * (16 * 2**20 + 1), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_campaign(content, words):
    with pytest.raises(ValueError, match=f"game.json .*{words}"):
        loaded(content)


def test_an_edited_file_cannot_break_the_rules():
    game = game_with(
        "USSR in Karelia: fighter, complex", "Germany in Norway: infantry", phase="purchase"
    )
    play(game, Buy("infantry"), Move("fighter", "Karelia", "Norway"))
    record = saved(until(first_round(game, "Norway", HIT, MISS), "research"))
    actions, start = record["actions"], record["start"]

    def without(index):
        return {"actions": actions[:index] + actions[index + 1 :]}

    def numbers(**changes):
        return {"start": start | {"numbers": changes}}

    for changes, words in [
        ({"dice": "66"}, "Action 7 cannot be replayed"),
        ({"dice": "1"}, "Action 6 cannot be replayed"),
        ({"dice": "161"}, "do not lead to"),
        ({"dice": "17"}, "dice"),
        ({"actions": actions[:-1]}, "do not lead to"),
        (without(6), "rule G26"),
        (without(8), "rule G39"),
        ({"actions": [{"type": "Buy", "units": {"bomber": 9}}]}, "rule B15"),
        ({"actions": [*actions[:2], actions[2] | {"via": ["Russia"] * 99}]}, "via"),
        ({"actions": [*actions[:4], {"type": "Finish"}]}, "never stored"),
        ({"start": start | {"owners": {"Karelia": "Japan"}}}, "cannot begin in Karelia"),
        (numbers(armor={"name": 1}), "no value called 'name'"),
        (numbers(armor={"defense": 0}), "able to move and to hit"),
        ({"standing_orders": {"France": {}}}, "no power"),
    ]:
        with pytest.raises(ValueError, match=f"game.json.*{words}"):
            loaded(record | changes)


def test_changed_rules_unused_dice_and_a_request_to_finish_are_saved():
    rules = arms.Rules(bombard_aircraft=False).with_unit("infantry", attack=5)
    game = game_with("USSR in Karelia: infantry", "Germany in Norway: infantry, armor", rules=rules)
    play(game, Move("infantry", "Karelia", "Norway"), EndPhase(), Finish(), dice=[5, 6, 6, 5, 6])
    assert game.to_move == "Germany"
    assert play(loaded(saved(game)), Lose()).owner["Norway"] == "USSR"


def test_undo_stops_at_dice_and_at_the_end_of_a_turn():
    game = play(Campaign(seed=1), Research(1), Buy("armor"), Move("armor", "Karelia", "Norway"))
    game.undo()
    game.undo()
    assert (game.phase, game.treasury["USSR"], game.actions) == ("purchase", 19, (Research(1),))
    for stuck in game, until(game.copy(), "research"):
        with pytest.raises(ValueError, match="nothing to take back"):
            stuck.undo()


def test_dice_that_run_out_change_nothing():
    game = Campaign(dice=[1])
    with pytest.raises(ValueError, match="2 dice"):
        game.play(Research(2))
    assert play(game, Research(2), dice=[3]).log[-1].text.endswith("rolled 3, 1")


def test_a_watcher_hears_of_each_change_of_its_own_campaign():
    game, heard = Campaign(seed=1), []
    watch(game, SimpleNamespace(lock=nullcontext(), follow=lambda: heard.append(game.phase)))
    play(game, EndPhase()).undo()
    game.set_standing_orders("UK", StandingOrders())
    for twin in game.copy(), game.at(0), without_history(game):
        play(twin, Buy("armor"))
    assert heard == ["purchase", "research", "research"] and not game.actions


def test_names_as_people_type_them():
    game = Campaign(power=" germany", treasury={"GERMANY": np.int64(99)})
    game.play(Buy({"Tanks": 1, "armour": 1, "AA guns": 1, "Subs": 2, "industrial complexes": 1}))
    assert game.purchases == {"armor": 2, "aa_gun": 1, "submarine": 2, "industrial_complex": 1}
    game.play(Move({" Fighters ": 1}, "eastern  europe", "Karelia S.S.R.", via=[]))
    assert game.units("KARELIA", "germany")["Fighter"] == 1
    with pytest.raises(ValueError, match="Did you mean 'Karelia'"):
        game.play(Move("armor", "Ukraine", "Karelai"))


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"seed": 1, "dice": [1]}, "not both"),
        ({"units": {"Russia": {"Germany": "armor"}}}, "owners="),
        ({"units": {"Russia": {"USSR": "submarine"}}}, "cannot stand"),
        ({"units": {"Russia": {"USSR": "aa_gun", "UK": "aa_gun"}}}, "only one"),
        ({"units": {"North Sea": {"UK": "transport", "Japan": "transport"}}}, "Enemies"),
        ({"units": {"North Sea": {"UK": ["carrier", "bomber"]}}}, "fighters"),
        ({"units": {"North Sea": {"UK": ["transport", "armor", "infantry"]}}}, "room"),
        ({"units": {"Russia": {"USSR": {"infantry": 5001}}}}, "5,000"),
        ({"units": {"North Sea": {"UK": {"carrier": 101}}}}, "100 carriers"),
        ({"owners": {"North Sea": "UK"}}, "sea zone"),
        ({"owners": {"Gibraltar": ""}}, "no power"),
        ({"units": {}, "owners": {"Russia": "UK"}}, "only USSR or an enemy"),
        ({"rules": arms.Rules().with_unit("armor", blitzes=False)}, "only the numbers"),
        ({"expansion": False, "opening": arms.Opening()}, "opening="),
    ],
)
def test_a_position_that_cannot_be(keywords, words):
    with pytest.raises(ValueError, match=words):
        Campaign(**keywords)


def outcome(call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except ValueError as error:
        return len(str(error))
    return 0


def test_junk_in_a_campaigns_arguments_gets_a_short_value_error():
    game = Campaign(units={}, seed=1)
    names = signature(Campaign).parameters
    questions = game.units, game.is_friendly, game.sites, game.odds, game.raid_odds, game.at
    for junk in JUNK:
        nested = [
            {"units": {"Russia": junk}},
            {"units": {"Russia": {"USSR": junk}}},
            {"owners": {"Egypt": junk}},
            {"treasury": {"UK": junk}},
            {"developments": {"UK": junk}},
        ]
        for keywords in [{name: junk} for name in names] + nested:
            assert outcome(Campaign, **{"units": {}, **keywords}) < 400
        for ask in *questions, game.copy, game.destinations, game.play:
            assert outcome(ask, junk) < 400
        for orders in junk, StandingOrders(junk), StandingOrders((), junk):
            assert outcome(game.set_standing_orders, "UK", orders) < 400


def moments():
    """A campaign at each kind of step, and the actions that suit it."""
    game = game_with(
        "UK in North Sea: 2 transport, armor, artillery, battleship",
        "UK in United Kingdom: bomber, complex",
        "Germany in Norway: artillery, cavalry, infantry, complex",
        owners={"Karelia": "Germany"},
        phase="research",
    )
    yield game, [Research(0), Buy("armor")]
    play(game, Buy("armor"), Move("armor", "North Sea", "Norway"))
    yield (
        game,
        [
            Move("bomber", "United Kingdom", "Norway"),
            Raid("bomber", "United Kingdom", "Norway"),
            Fire("battleship", "North Sea", "Norway"),
            Ship("artillery", "North Sea", "Norway", ids(game, "North Sea", "transport")[1], ()),
        ],
    )
    yield (
        play(game, Move("artillery", "North Sea", "Norway"), EndPhase()),
        [Engage("Norway"), Finish()],
    )
    yield play(game, Engage("Norway")), [AimGuns((0,))]
    yield play(game, AimGuns(()), arms.Roll(), dice=[HIT]), [Lose("infantry")]
    yield play(game, Lose(), dice=[MISS] * 3), [Withdraw("Karelia", "cavalry"), Retreat()]
    play(game, Withdraw("Karelia"), Finish(), dice=[HIT, HIT, MISS])
    yield play(game, EndPhase()), [Place("armor", "United Kingdom")]


def test_junk_in_an_action_gets_a_short_value_error():
    for game, actions in moments():
        for action in actions:
            for field in action.__struct_fields__:
                for junk in JUNK:
                    spoilt = msgspec.structs.replace(action, **{field: junk})
                    assert outcome(game.copy(seed=1).play, spoilt) < 400, spoilt


def test_actions_travel_as_json():
    actions = list(Campaign.load(SAMPLE).actions)
    assert msgspec.json.decode(msgspec.json.encode(actions), type=list[AnyAction]) == actions
    for text in b'{"type": "Win"}', b'{"type": "Roll", "dice": [1]}', b'{"type": "Buy"}':
        with pytest.raises(msgspec.ValidationError):
            msgspec.json.decode(text, type=AnyAction)
