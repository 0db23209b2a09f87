"""Axis & Allies campaigns on a broker."""

import base64
import json
import lzma
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import risk_widget as rw
from risk_widget.arms import Buy, Campaign, EndPhase
from risk_widget.online.access import new_secret
from risk_widget.table.campaign import referee

from ..table.helpers import Page
from .rig import HOST_KEY, LOOP, Wire, until

DATA = Path(__file__).parents[1] / "data"
FRONT = {
    "Karelia": {"USSR": {"infantry": 6, "armor": 3}},
    "Ukraine": {"Germany": {"infantry": 3, "armor": 3}},
}


class Guest(Wire):
    def __init__(self, link, key=None, **fields):
        super().__init__(link.replace("#campaign.", "#"), key, type="JoinCampaign", **fields)

    def play(self, kind, **fields):
        return self.ask("Play", at=self.frame["number"], action={"type": kind, **fields})

    @property
    def position(self):
        return self.frame["position"]


def hosted(server, bots=("Germany", "Japan")):
    campaign = Campaign(seed=1, units=FRONT)
    campaign.play(Buy({}))
    server.tables.append(table := rw.CampaignTable(campaign, bots))
    link = table.invite("Ann", **server.hosting)
    return table, link, Guest(link, table._controller.remote.ticket.key)


def attack(player):
    player.play("Move", units={"infantry": 6, "armor": 3}, source="Karelia", target="Ukraine")
    player.play("EndPhase")
    return player.play("Finish")


def test_a_guest_takes_a_bots_power_and_only_its_player_can_act_for_it(server):
    _, link, ann = hosted(server)
    bo = Guest(link)
    assert "no seat" in bo.play("EndPhase")["error"]
    assert "Ann plays UK" in bo.ask("SetSeat", power="UK", player="me")["error"]
    assert "watching" in bo.ask("SetSeat", power="Japan", player="open")["error"]
    bo.ask("SetSeat", power="Germany", player="me", name=" Bo\n")
    assert [(s["player"], s["name"]) for s in ann.update["seats"][:2]] == [
        ("me", "Ann"),
        ("other", "Bo"),
    ]
    assert "USSR's move" in bo.play("EndPhase")["error"]
    assert "Only the player" in bo.ask("SetStandingOrders", power="USSR", orders={})["error"]
    assert (bo.update["prompt"], bool(ann.update["prompt"])) == (None, True)


def test_standing_orders_defend_a_player_who_is_away_and_are_kept_from_others(serve):
    server = serve()
    _, link, ann = hosted(server)
    bo = Guest(link)
    bo.ask("SetSeat", power="Germany", player="me")
    bo.ask("SetStandingOrders", power="Germany", orders={"losses": ["armor"]})
    bo.socket.close()
    assert "losses" not in ann.ask("Download")["result"]
    assert ann.update["seats"][1]["orders"] is None
    attack(ann)
    assert ann.position["phase"] == "noncombat_move"


def test_a_game_goes_on_after_a_restart_with_its_seats_and_without_what_was_undone(serve):
    first = serve()
    _, link, ann = hosted(first, ["Japan"])
    ann.play("Move", units={"armor": 1}, source="Karelia", target="Norway")
    ann.play("Move", units={"armor": 1}, source="Karelia", target="Eastern Europe")
    ann.ask("TakeBack", at=ann.frame["number"], steps=[0])
    ann.ask("Undo", at=ann.frame["number"])
    attack(ann)
    before = ann.frame
    first.close()
    first.close = lambda: None
    again = Guest(link.replace(first.url, serve().url), ann.key)
    for part in "number", "position", "log", "fight":
        assert again.frame[part] == before[part]
    assert [seat["player"] for seat in again.update["seats"]] == ["me"] * 3 + ["bot", "me"]


def test_a_move_that_is_sent_again_after_a_restart_is_made_once(serve):
    first = serve()
    _, link, ann = hosted(first)
    action = {"type": "Move", "units": {"armor": 1}, "source": "Karelia", "target": "Ukraine"}
    request = {"id": "move", "at": ann.frame["number"], "action": action}
    ann.ask("Play", **request)
    first.close()
    first.close = lambda: None
    again = Guest(link.replace(first.url, serve().url), ann.key)
    assert "error" not in again.ask("Play", **request)
    assert [0, "armor", 1] in again.position["armies"]["Ukraine"]


def test_nobody_is_told_of_a_move_that_cannot_be_stored(server, monkeypatch):
    def full_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    _, link, ann = hosted(server)
    with monkeypatch.context() as patch:
        patch.setattr(server.broker.store.campaigns, "write", full_disk)
        assert "disk is full" in ann.play("EndPhase")["reason"]
    assert Guest(link, ann.key).position["phase"] == "combat_move"


def test_a_cells_move_on_the_waiting_game_leaves_the_online_one_on_show(server):
    table, _, _ = hosted(server)
    page = Page(table)
    table._controller.solo.campaign.play(EndPhase())
    page.ask("Ping")
    frames = [frame for each in [page.hello, *page.received] for frame in each.get("frames", ())]
    assert {frame["position"]["phase"] for frame in frames} == {"combat_move"}


def test_the_brokers_bots_play_on_when_everyone_has_gone(server):
    table, _, ann = hosted(server)
    for _ in range(2):
        ann.play("EndPhase")
    ann.socket.close()
    table.leave()
    (found,) = server.broker.campaigns._open.values()
    until(lambda: LOOP.call(lambda: found.referee.campaign.to_move) in ("UK", "USSR"))
    assert any(event.power == "Germany" and event.ipc for event in found.referee.campaign.log)


def test_nobody_learns_the_dice_to_come(server):
    table, _, ann = hosted(server)
    (found,) = server.broker.campaigns._open.values()
    seeds = [found.referee.campaign._state.seed, table.campaign._state.seed, 1]
    assert len({*seeds, int(json.loads(ann.ask("Download")["result"])["seed"], 16)}) == 4


def test_questions_are_answered_as_at_a_solo_table(server):
    table, _, ann = hosted(server)
    ann.play("Move", units={"armor": 3}, source="Karelia", target="Ukraine")
    odds = ann.ask("AskBattleOdds", place="Ukraine")["result"]
    assert odds["captures"] == table.campaign.odds("Ukraine").attacker_captures
    assert "no battle" in ann.ask("AskBattleOdds", place="Norway")["error"]
    assert "No piece" in ann.ask("AskReach", pieces=[10**6], order="Move")["error"]


def test_a_seat_that_holds_the_others_up_for_days_can_be_given_away(server, monkeypatch):
    _, link, _ = hosted(server)
    bo = Guest(link)
    bo.ask("SetSeat", power="Germany", player="me")
    assert "error" in bo.ask("SetSeat", power="USSR", player="open")
    monkeypatch.setattr(referee, "LONGEST_WAIT", 0)
    assert "error" in bo.ask("SetSeat", power="UK", player="open")
    assert "error" not in bo.ask("SetSeat", power="USSR", player="open")


def test_a_notebook_returns_to_its_seats(server):
    table, link, _ = hosted(server)
    table.close()
    page = Page(again := rw.CampaignTable())
    server.tables.append(again)
    page.ask("Rejoin", ticket=page.hello["tickets"][0]["id"])
    assert page.update["seats"][0]["player"] == "me"
    server.tables.append(joined := rw.CampaignTable.join(f" <{link}>\n"))
    assert Page(joined).hello["room"]["is_host"]
    with pytest.raises(ValueError, match=r"CampaignTable\.join"):
        rw.join(link)


@pytest.mark.parametrize(
    ("key", "content", "words"),
    [
        ("wrong", lzma.compress(b"{}"), "host key"),
        (HOST_KEY, b"not packed", "did not arrive whole"),
        (HOST_KEY, lzma.compress(b"{}"), "campaign"),
        (HOST_KEY, lzma.compress(b" " * 2**25, preset=0), "limit"),
    ],
    ids=["key", "packing", "format", "size"],
)
def test_a_bad_upload_makes_no_game(server, key, content, words):
    new = {"host_key": key, "game": base64.b64encode(content).decode(), "bots": []}
    link = f"{server.url}#campaign.{new_secret()}"
    assert words in Guest(link, new_campaign=new).greeting["reason"]
    assert "no game at this link" in Guest(link).greeting["reason"]


def test_the_stored_sample_opens(serve, tmp_path):
    shutil.copy(DATA / "rooms-5.db", tmp_path / "rooms.db")
    with closing(sqlite3.connect(tmp_path / "rooms.db")) as db, db:
        db.execute("UPDATE campaigns SET expires = 1e12")
    expected = json.loads((DATA / "rooms-5.json").read_text())["campaign"]
    ann = Guest(f"{serve().url}#campaign.{expected['invite']}", expected["key"])
    assert (ann.position["armies"], ann.position["to_move"]) == (
        expected["armies"],
        expected["to_move"],
    )
    assert ann.update["seats"][0]["name"] == "Ann"
