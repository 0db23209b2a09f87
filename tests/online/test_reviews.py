"""Reviewing an online game once it is over."""

import time

import risk_widget as rw

from ..table.helpers import Page
from .rig import Wire, until


def test_a_finished_game_is_reviewed_by_the_broker_for_a_guest_and_retried_by_a_kernel(server):
    host, link = server.host(1, rules=rw.Rules(round_limit=2))
    wire = Wire(link, query="?modes=1")
    host.start()
    assert "once it is over" in wire.ask("AskOutline")["error"]
    host.resign()
    wire.ask("Resign")
    until(lambda: host.game)
    outline = wire.ask("AskOutline")["result"]
    last = wire.ask("AskStep", step=outline["last_step"])["result"]
    assert last["position"]["winner"] == host.game.winner
    assert "must be" in wire.ask("AskStep", step=10**6)["error"]
    while (review := wire.ask("AskReview", seat=1)["result"]).get("is_busy"):
        time.sleep(0.2)  # as a page does, which keeps it within its rate
    assert (len(review["dice"]), review["mistakes"]) == (2, [])

    page = Page(host)
    assert until(lambda: page.ask("AskOutline")["result"]) == outline
    assert rw.career()[["level", "resigned", "rated"]].to_numpy().tolist() == [
        ["online", True, False]
    ]
    assert "error" not in page.ask("Retry", step=0, seat=0)
    host.wait()
    assert (host.game.names, "room" in page.update) == (("You", "Beaver"), False)
