"""The campaign's table, as its page and a cell see it."""

import json
import threading

import pytest

import risk_widget as rw
from risk_widget.arms import Buy, Campaign, CampaignBot, EndPhase, Move

from .helpers import Page, eventually

FRONT = {
    "Karelia": {"USSR": {"infantry": 5, "armor": 2, "fighter": 1, "artillery": 1}},
    "Barents Sea": {"USSR": {"transport": 1}},
    "Russia": {"USSR": {"industrial_complex": 1}},
    "Ukraine": {"Germany": {"infantry": 3, "armor": 3}},
    "Western Europe": {"Germany": {"infantry": 1}},
}


class Player(Page):
    def __init__(self, table):
        super().__init__(table)
        self.received.insert(0, self.hello)

    @property
    def frame(self):
        return next(each for each in reversed(self.received) if each.get("frames"))["frames"][-1]

    def play(self, kind, **fields):
        return self.ask("Play", at=self.frame["number"], action={"type": kind, **fields})

    def ids(self, place, *units):
        groups = self.update["prompt"]["groups"][place]
        return [each for group in groups if group["unit"] in units for each in group["ids"]]


def attacking(bots=()):
    campaign = Campaign(seed=1, units=FRONT)
    campaign.play(Buy({"infantry": 2}))
    return campaign, Player(rw.CampaignTable(campaign, bots, speed="instant"))


def test_the_page_and_a_cell_play_on_the_same_campaign():
    campaign, page = attacking()
    assert page.table.campaign is campaign
    page.play("Move", units={"armor": 1}, source="Karelia", target="Ukraine")
    assert campaign.units("Ukraine", "USSR") == {"armor": 1}
    campaign.play(Move({"armor": 1}, "Karelia", "Ukraine"))
    assert [0, "armor", 2] in page.frame["position"]["armies"]["Ukraine"]


def test_a_second_table_takes_the_campaign_and_the_first_goes_on_with_a_copy():
    campaign, first = attacking(["Germany"])
    second = Player(rw.CampaignTable(campaign, ()))
    for _ in range(3):
        second.play("EndPhase")
    first.table.wait()
    assert (campaign.power, campaign.phase) == ("Germany", "research")
    assert "error" not in first.play("EndPhase")
    assert (first.table.campaign.power, first.table.campaign.phase) == ("USSR", "noncombat_move")


def test_a_cell_waits_for_the_tables_lock_before_it_plays():
    campaign, page = attacking()
    cell = threading.Thread(target=campaign.play, args=[EndPhase()])
    with page.table._lock:
        cell.start()
        cell.join(0.2)
        assert campaign.phase == "combat_move"
    cell.join()
    assert page.frame["position"]["phase"] == "noncombat_move"


def test_a_game_that_cannot_be_autosaved_is_replaced_only_once_it_is_saved(monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    campaign, page = attacking()
    monkeypatch.setattr(page.table._controller._saves, "autosave", full_disk)
    page.play("EndPhase")
    assert "Save it to a file" in page.ask("StartCampaign", expansion=False, bots=[])["error"]
    assert page.table.campaign is campaign
    page.ask("Save", name="kept")
    page.ask("StartCampaign", expansion=False, bots=[])
    assert not page.table.campaign.expansion


def test_each_target_takes_as_many_of_the_picked_units_as_can_go():
    _, page = attacking()
    troops = page.ids("Karelia", "infantry", "armor")
    reach = page.ask("AskReach", pieces=troops, order="Move")["result"]
    assert {place: len(reach[place]) for place in ("Ukraine", "Germany", "Western Europe")} == {
        "Ukraine": 7,
        "Germany": 4,  # the armor by a blitz, and one transport's load
        "Western Europe": 2,
    }
    assert "Russia" not in reach
    answer = page.play("Move", units=reach["Western Europe"], source=None, target="Western Europe")
    assert "error" not in answer


def test_a_planned_battle_has_the_campaigns_odds_and_a_key_that_follows_them():
    campaign, page = attacking()
    keys = []
    for _ in range(2):
        page.play("Move", units={"infantry": 2}, source="Karelia", target="Ukraine")
        (battle,) = page.frame["position"]["battles"]
        odds = page.ask("AskBattleOdds", place=battle["place"])["result"]
        assert odds["captures"] == campaign.odds("Ukraine").attacker_captures
        keys.append(battle["key"])
    assert keys[0] != keys[1]


def test_orders_can_be_taken_back_until_dice_are_rolled():
    campaign, page = attacking()
    page.play("Move", units={"infantry": 5}, source="Karelia", target="Ukraine")
    page.play("EndPhase")
    for _ in range(2):
        page.ask("Undo", at=page.frame["number"])
    assert (campaign.phase, campaign.battles) == ("combat_move", [])
    page.play("Move", units={"infantry": 5}, source="Karelia", target="Ukraine")
    for kind, fields in ("EndPhase", {}), ("Engage", {"place": "Ukraine"}), ("Roll", {}):
        page.play(kind, **fields)
    assert not page.update["prompt"]["can_undo"]
    assert "nothing to take back" in page.ask("Undo", at=page.frame["number"])["error"]


def test_one_order_is_taken_back_with_those_that_depend_on_it():
    campaign, page = attacking()
    page.play("Move", units={"infantry": 2}, source="Karelia", target="Ukraine")
    page.play("Move", units={"infantry": 1, "armor": 1}, source="Karelia", target="Norway")
    page.play("Fire", units={"artillery": 1}, source="Karelia", target="Ukraine")
    orders = page.update["prompt"]["orders"]
    assert [(each["way"], each["units"]) for each in orders] == [
        ("Karelia → Ukraine", "2 infantry"),
        ("Karelia → Norway", "1 infantry, 1 armor"),
        ("Karelia fires at Ukraine", "1 artillery"),
    ]
    assert "no such order" in page.ask("TakeBack", at=page.frame["number"], steps=[9])["error"]
    page.ask("TakeBack", at=page.frame["number"], steps=orders[0]["steps"])
    assert [each["way"] for each in page.update["prompt"]["orders"]] == ["Karelia → Norway"]
    assert (campaign.battles, campaign.units("Karelia")["infantry"]) == ([], 4)


def test_the_odds_of_an_order_can_be_asked_before_it_is_given():
    campaign, page = attacking()
    order = {"units": {"armor": 2}, "source": "Karelia", "target": "Ukraine"}
    odds = page.ask("AskBattleOdds", place="Ukraine", order={"type": "Move", **order})["result"]
    assert not campaign.battles
    page.play("Move", **order)
    assert odds["captures"] == campaign.odds("Ukraine").attacker_captures


def test_each_battle_and_roll_for_research_gets_one_report():
    campaign = Campaign(dice=[6, 1, 1, 1, 6], units=FRONT, treasury={"USSR": 5})
    page = Player(rw.CampaignTable(campaign, ()))
    page.play("Research", dice=1)
    page.play("Buy", units={})
    page.play("Move", units={"infantry": 2}, source="Karelia", target="Western Europe")
    for kind in "EndPhase", "Finish":
        page.play(kind)
    assert [(each["title"], each["detail"]) for each in page.frame["reports"]] == [
        (
            "USSR paid 5 IPC for research, and rolled 6",
            "USSR developed jet power. Fighters defend better.",
        ),
        ("USSR took Western Europe from Germany", "Germany lost 1 infantry."),
    ]
    assert (page.frame["fight"], page.frame["last_fight"]["step"]) == (None, "over")


def test_a_late_or_illegal_action_is_refused_with_its_reason():
    campaign, page = attacking()
    late = page.frame["number"]
    assert (
        "(rule G4)"
        in page.play("Move", units={"armor": 1}, source="Karelia", target="Russia")["error"]
    )
    page.play("EndPhase")
    assert "moved on" in page.ask("Play", at=late, action={"type": "EndPhase"})["error"]
    assert campaign.phase == "noncombat_move"


def test_standing_orders_answer_the_choice_that_is_owed_and_all_later_ones():
    campaign, page = attacking()
    page.play("Move", units={"infantry": 5, "armor": 2}, source="Karelia", target="Ukraine")
    page.play("EndPhase")
    page.play("Finish")
    assert (campaign.to_move, page.frame["fight"]["step"]) == ("Germany", "losses")
    page.ask("SetStandingOrders", power="Germany", orders={"losses": ["armor"]})
    first = next(e for e in campaign.log if e.kind == "loss" and e.power == "Germany")
    assert (list(first.units), campaign.phase) == (["armor"], "noncombat_move")
    assert page.update["seats"][1]["orders"] == {"losses": ["armor"]}


def test_bots_play_until_a_person_is_wanted_and_seats_change_hands():
    campaign = Campaign(seed=1, units=FRONT)
    page = Player(rw.CampaignTable(campaign, ["ussr", "Axis"], speed="instant"))
    assert (campaign.round, campaign.to_move) == (1, "UK")
    page.ask("SetSeat", power="UK", player="bot")
    page.table.wait()
    assert campaign.to_move == "USA"
    assert eventually(lambda: page.update["prompt"])["prices"]["infantry"] == 3


@pytest.mark.parametrize("fault", [lambda: 1 / 0, lambda: Buy({"battleship": 9}), lambda: 7])
def test_a_users_bot_that_fails_is_reported_and_the_game_goes_on(fault):
    class Faulty(CampaignBot):
        def purchase(self, view):
            return fault()

    table = rw.CampaignTable(Campaign(seed=1, units=FRONT), {"USSR": Faulty()}, speed="instant")
    page = Player(table)
    assert "The bot of USSR failed" in page.hello["failure"]["title"]
    assert table.campaign.to_move == "Germany"


def test_no_message_has_the_seed():
    seed = 0xFEEDFACE12345678
    page = Player(rw.CampaignTable(Campaign(seed=seed, units=FRONT), ()))
    page.play("Buy", units={})
    page.play("Move", units={"armor": 2}, source="Karelia", target="Ukraine")
    for kind in "EndPhase", "Finish":
        page.play(kind)
    assert (page.frame["fight"] or page.frame["last_fight"])["volleys"]
    sent = json.dumps(page.received)
    assert str(seed) not in sent and f"{seed:x}" not in sent


def test_a_game_is_autosaved_and_offered_with_its_bots():
    campaign, page = attacking(["Japan"])
    page.play("Move", units={"armor": 2}, source="Karelia", target="Ukraine")
    eventually(page.table._controller._autosave.path.exists)
    page.table.close()
    again = Player(rw.CampaignTable())
    assert again.hello["offer"]["summary"].startswith("Round 1, USSR's turn")
    again.ask("Load", key=again.hello["offer"]["key"])
    assert again.table.campaign.actions == campaign.actions
    assert again.update["prompt"]["can_undo"]
    assert [seat["player"] for seat in again.update["seats"]] == ["me"] * 3 + ["bot", "me"]
    assert Page(rw.RiskTable(1, level="easy")).ask("ListSaves")["result"] == []


def test_a_saved_game_is_listed_and_a_bad_file_leaves_the_game_alone():
    campaign, page = attacking()
    assert page.ask("Save", name="front")["result"] == {"name": "front.json", "saved": True}
    assert Campaign.load("front.json").actions == campaign.actions
    assert [each["name"] for each in page.ask("ListSaves")["result"]] == ["front.json"]
    assert "x.json" in page.ask("Upload", name="x.json", buffers=[b"{}"])["error"]
    assert page.table.campaign is campaign
    campaign.play(EndPhase())
    page.table.load("front.json")
    assert page.table.campaign.phase == "combat_move"


def test_the_saved_notebook_gets_a_picture():
    data, _ = rw.CampaignTable(bots=())._picture()
    assert data["text/plain"] == "Round 1: USSR's research phase"
    assert len(data["image/png"]) > 10_000


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"bots": ["Italy"]}, "no power or side called 'Italy'"),
        ({"bots": 2}, "bots must be a list"),
        ({"bots": {"UK": rw.bots.Greedy()}}, "CampaignBot"),
        ({"campaign": "classic"}, "rw.arms.Campaign"),
        ({"speed": "warp"}, "no speed called"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        rw.CampaignTable(**arguments)
