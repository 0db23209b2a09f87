"""No game is lost or left hanging: odd names, threads, interrupts and stalemates."""

import sys
import threading
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import risk_widget as rw
from risk_widget.engine import record
from risk_widget.engine.core import play
from risk_widget.engine.game import game_of

from .helpers import SMALL, fingerprint, position
from .table.helpers import GREEDY, Page

TINY = rw.Board({"Ash": ["Elm"], "Elm": ["Ash", "Oak"], "Oak": ["Elm"]})


def stuck(board=TINY, armies=None, **options):
    owner = {name: number % 3 for number, name in enumerate(board.territories)}
    armies = dict.fromkeys(owner, 1) | (armies or {})
    return rw.Game.from_position(owner, armies, board=board, rules=rw.Rules.club(), **options)


def reloaded(game):
    return game_of(record.decode(record.encode(game._state), "it").game)


@pytest.mark.parametrize(
    "name", ["Ann 👩\u200d🚀", "علی\u200cمحمد", "🏴\U000e0067\U000e007f", "\U0001faff"]
)
def test_names_with_joiners_and_new_emoji_are_kept(name):
    bots = {name: rw.bots.Greedy(), "other": rw.bots.Random()}
    game = rw.tournament(bots, 2, seats=2, seed=1, progress=False).game(0)
    assert name in reloaded(game).names


@given(st.text(st.characters(), max_size=70))
def test_a_game_reads_back_whatever_its_bots_are_called(name):
    def bot(view):
        return None

    with suppress(UnicodeEncodeError):
        bot.__name__ = name
    game = rw.play([bot, rw.bots.Greedy()], seed=1, max_rounds=1, board=SMALL)
    assert reloaded(game).names == game.names


def test_a_file_with_a_name_that_could_not_be_typed_still_opens():
    game = rw.Game(2, seed=1)
    game._state.names = ("", "a\nb")
    assert reloaded(game).names == ("Bot", "a b")


def test_a_name_that_could_be_typed_is_not_tidied():
    game = rw.Game(2, seed=1)
    game._state.names = ("a  b", "e\u0301")
    assert reloaded(game).names == game.names


@pytest.mark.parametrize("bot", [rw.Bot(), rw.bots.Greedy(), rw.bots.Random(), rw.bots.Search()])
def test_no_bot_is_asked_to_move_in_a_finished_game(bot):
    game = rw.play([rw.bots.Greedy()] * 3, seed=1)
    for method in ("act", "setup", "trade", "reinforce", "attack", "defend", "occupy", "fortify"):
        for seat in range(3):
            with pytest.raises(ValueError, match="no move to make"):
                getattr(bot, method)(game.view(seat))


def test_threads_can_play_and_save_one_game():
    game, saves = rw.Game(seed=1), []

    def play():
        for step in range(1500):
            with suppress(ValueError):  # the other thread was first
                game.play(rw.bots.Random().act(game.view(game.to_move)))
            if step % 300 == 0:
                saves.append(record.encode(game.copy()._state))

    threads, interval = [threading.Thread(target=play) for _ in range(2)], sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert all(record.decode(content, "it").game.history for content in saves[2:])
    assert fingerprint(reloaded(game)) == fingerprint(game)


def test_an_interrupt_in_the_middle_of_a_blitz_takes_it_back(monkeypatch):
    game, advance = position({"Peru": 200}, {"Brazil": 200}, phase="attack"), play.advance
    game.play(rw.Attack("Peru", "Brazil"))
    before, calls = fingerprint(game)[:2], iter([advance, advance, None])

    def interrupted(*arguments):
        if (call := next(calls, advance)) is None:
            raise KeyboardInterrupt
        call(*arguments)

    monkeypatch.setattr("risk_widget.engine.core.play.advance", interrupted)
    with pytest.raises(KeyboardInterrupt):
        game.play(rw.Blitz("Peru", "Brazil"))
    assert fingerprint(game)[:2] == fingerprint(reloaded(game))[:2] == before


def test_a_table_calls_a_stalemate():
    page = Page(rw.RiskTable(GREEDY, game=stuck()))
    frame = page.hello["frames"][-1]
    assert (frame["position"]["stalemate"], page.hello["prompt"]["asks"]) == (True, None)
    assert "Stalemate" in frame["log"]["lines"][-1][1]
    with pytest.raises(rw.IllegalAction, match="stalemate"):
        page.table.play(rw.EndPhase())
    assert rw.Replay(page.table.game).position["stalemate"]


@pytest.mark.parametrize("hope", [{"armies": {"Ash": 2}}, {"hands": {0: 5}}])
def test_a_spare_army_or_a_set_is_no_stalemate(hope):
    assert not rw.RiskTable(GREEDY, game=stuck(**hope)).position["stalemate"]
