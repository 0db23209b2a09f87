"""Other maps online: choosing one, fetching its drawing once, and keeping it through a restart."""

import gzip
import json
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

import risk_widget as rw
from risk_widget.bots.compiling import compile_bots, load_rules
from risk_widget.engine.board import artwork_of
from risk_widget.server import store

from ..helpers import SLOPE
from ..table.helpers import Page
from .rig import Wire, until
from .test_rooms import play_until

FETCHES = "?files=1"


def fetched(server, key):
    with urlopen(f"{server.url}files/{key}") as response:
        return json.loads(gzip.decompress(response.read()))


def test_a_guest_fetches_the_drawing_and_is_never_sent_it(server):
    host, link = server.host(1, board="australasia")
    guest = Wire(link, query=FETCHES)
    drawing = fetched(server, guest.greeting["board_file"])
    assert drawing["name"] == "Australasia"
    host.start()
    assert guest.frame["position"]["owner"].keys() == drawing["artwork"]["territories"].keys()
    assert guest.ask("Hello", view="again")["result"]["board_file"] == guest.greeting["board_file"]
    assert not any("outline" in text for text in guest.texts)
    with pytest.raises(HTTPError, match="404"):
        fetched(server, "0" * 32)


def test_a_large_map_is_played_on_and_outlives_its_server(serve):
    board, first = rw.maps.get("large-world"), serve()
    load_rules(board)
    compile_bots(board)
    host, link = first.host(2, board=board)
    guest = first.join(link, "Ann")
    host.start()
    until(guest.view)
    play_until([host, guest], lambda: guest.view().round == 2 and guest.view().to_move == 1)
    armies = dict(guest.view().armies)
    first.close()
    second = serve()
    again = second.join(link.replace(first.url, second.url), "Ann")
    assert (again.view().board, dict(again.view().armies)) == (board, armies)
    assert artwork_of(again.view().board) == artwork_of(board)


def test_a_finished_game_is_saved_with_its_drawing(server):
    host, link = server.host(1, board="australasia")
    guest = server.join(link, "Ann")
    host.start()
    until(guest.view)
    play_until([host, guest], lambda: guest.view().winner is not None)
    guest.save("game.json")
    assert artwork_of(rw.Game.load("game.json").board) == artwork_of(rw.maps.get("australasia"))


def test_only_the_host_changes_the_map_and_only_in_the_lobby(server):
    host, link = server.host(1)
    guest, page = Wire(link, query=FETCHES), Page(host)
    assert "Only the host" in guest.ask("SetMap", parts=1)["error"]
    host._connection.send_map(rw.maps.get("africa"))
    assert fetched(server, guest.update["board_file"])["name"] == "Africa"
    assert page.ask("ListMaps")["result"]["present"] == "africa"
    host.start()
    with pytest.raises(rw.IllegalAction):
        host._connection.send_map(rw.WORLD)
    assert host.view().board.name == "Africa"


def test_an_older_client_is_sent_the_drawing_or_told_to_upgrade(server):
    host, link = server.host(1, board="australasia")
    old = Wire(link)
    assert len(old.greeting["board"]["artwork"]["territories"]) == 18
    host._connection.send_map(SLOPE)
    assert "needs a newer risk-widget" in old.read("closed")["reason"]
    assert "needs a newer risk-widget" in Wire(link).greeting["reason"]


def test_a_map_that_is_damaged_or_has_no_room_is_refused(server, monkeypatch):
    host, _ = server.host(1)
    own = Wire(host._connection.invitation()["own_link"], query=FETCHES)
    assert "did not arrive whole" in own.ask("SetMap", parts=2)["error"]
    own.ask("MapPart", number=0, content="e30=")
    assert "not a map of risk-widget" in own.ask("SetMap", parts=1)["error"]
    monkeypatch.setattr(store, "MOST_MAP_BYTES", 0)
    with pytest.raises(rw.IllegalAction, match="MB of maps"):
        host._connection.send_map(SLOPE)
    assert server.room.map.board is rw.WORLD


def test_a_map_with_too_few_territories_for_the_seats_leaves_no_room_behind(server):
    table = server.table(2, board=SLOPE)
    table.opponents = 5
    with pytest.raises(ValueError, match="Slope has 5 territories, too few for 6 seats"):
        table.invite(**server.hosting)
    assert not server.broker._rooms
