"""RiskTable and Replay without a browser: from cells, and through the page's messages."""

import itertools
import json
import os
import sys
import threading
import time
from pathlib import Path

import pytest
import traitlets

import risk_widget as rw

from .helpers import CARD, INFANTRY, Attacker, fingerprint, of_type, position

GREEDY = [rw.bots.Greedy(), rw.bots.Greedy()]
IDS = itertools.count()


class Page:
    """Stands where a browser would, and keeps all that it is sent."""

    def __init__(self, table, **hello):
        self.table, self.received = table, []
        table.send = lambda content: self.received.append(json.loads(json.dumps(content)))
        table.wait()
        self.hello = self.ask("Hello", view=str(id(self)), **hello)["result"]

    def ask(self, kind, id=None, buffers=(), **fields):
        id = id or str(next(IDS))
        self.table._handle_custom_msg({"type": kind, "id": id, **fields}, buffers)
        return next(message for message in reversed(self.received) if message.get("id") == id)

    @property
    def update(self):
        return next(message for message in reversed(self.received) if message["type"] == "update")


def table_at(*arguments, bots=GREEDY, **options):
    return rw.RiskTable(bots, game=position(*arguments, **options))


def play_until(table, is_done):
    table.wait()
    while not is_done(view := table.view()):
        table.play(rw.bots.Greedy().act(view))
        table.wait()


def eventually(find):
    for _ in range(600):
        if found := find():
            return found
        time.sleep(0.05)
    pytest.fail("It never happened")


@pytest.mark.parametrize("bots", [1, 5])
def test_a_whole_game_from_cells(bots):
    table = rw.RiskTable(bots, "easy", rw.Rules.club(setup="manual"), seed=1)
    play_until(table, lambda view: view.phase == "over")
    assert table.position["winner"] == table.game.winner is not None


def test_the_game_is_a_snapshot():
    table = table_at({"Peru": 1})
    table.game.play(rw.Place("Peru"))
    assert table.view().reserve == 3


def test_placements_can_be_taken_back_until_the_attack_begins():
    table = table_at({"Peru": 5, "Egypt": 1}, {"Brazil": 9})
    start = fingerprint(table.game)
    table.play(rw.Place("Peru"))
    table.play(rw.Place("Egypt", 2))
    assert table.view().phase == "attack"
    table.undo()
    assert (table.view().phase, table.view().reserve) == ("reinforce", 2)
    table.undo()
    assert fingerprint(table.game) == start
    table.play(rw.Place("Peru", 3))
    table.play(rw.Attack("Peru", "Brazil"))
    with pytest.raises(rw.IllegalAction, match="no placement"):
        table.undo()


def test_a_trade_cannot_be_taken_back():
    table = table_at({"Peru": 1}, hands={0: INFANTRY[:3]})
    table.play(rw.Place("Peru"))
    table.play(rw.Trade(INFANTRY[:3]))
    with pytest.raises(rw.IllegalAction):
        table.undo()


def test_steps_without_a_choice_are_taken():
    battle = rw.Assault("Peru", "Brazil", 3)
    table = table_at({"Peru": 4, "Brazil": 0}, phase="occupy", battle=battle)
    assert (table.view().phase, table.view().armies["Brazil"]) == ("attack", 3)


def test_the_player_is_asked_for_defense_dice_unless_they_always_want_the_most():
    battle = rw.Assault("Brazil", "Peru", 3)
    options = {"phase": "defend", "battle": battle, "blitz_keep": 1, "choose_defense": [0]}
    table = table_at({"Peru": 30, "Egypt": 99}, {"Brazil": 30}, **options)
    assert len(table.play(rw.Defend(1))[0].defense) == 1
    assert table.view().phase == "defend"
    table.always_defend_most = True
    table.wait()
    assert table.view().phase == "reinforce"


class Held(rw.bots.Greedy):
    def __init__(self):
        self.go = threading.Event()

    def act(self, view):
        self.go.wait(60)
        return super().act(view)


def test_a_thinking_bot_blocks_nothing_and_its_late_move_is_dropped():
    bot = Held()
    table = table_at({"Peru": 1}, to_move=1, bots=[bot, bot])
    with pytest.raises(rw.IllegalAction, match="Held 1's move"):
        table.play(rw.EndPhase())
    with pytest.raises(TimeoutError):
        table.wait(timeout=0.01)
    thinking = table._host.sitting.thread
    position({"Egypt": 1}).save("other.json")
    table.load("other.json")
    bot.go.set()
    thinking.join()
    assert table.game.history == ()


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: None, "Expected an action"),
        (sys.exit, "SystemExit"),
    ],
)
def test_a_failing_bot_is_reported_and_the_game_goes_on(act, cause):
    class Broken(rw.Bot):
        def act(self, view):
            return act()

    table = table_at({"Peru": 99}, to_move=1, bots=[Broken(), rw.bots.Greedy()])
    trouble = Page(table).hello["trouble"]
    assert "Broken failed" in trouble["title"]
    assert cause in trouble["title"]
    assert (table.view().to_move, table.view().phase) == (0, "reinforce")


def test_after_a_resignation_a_bot_plays_the_seat():
    table = table_at({"Peru": 9})
    table.resign()
    table.wait()
    assert table.game.phase == "over"
    assert of_type(table.game.history, rw.Placed)[0].seat == 0
    with pytest.raises(rw.IllegalAction, match="resigned"):
        table.play(rw.EndPhase())


def test_a_resigned_game_loads_as_resigned():
    table, other = table_at({"Peru": 9}), rw.RiskTable()
    table.resign()
    table.save("resigned.json")
    other.load("resigned.json")
    assert other.position["seats"][0]["name"] == "Stand-in"


def test_bots_that_never_finish_a_player_without_choices_are_stopped():
    class Peaceful(rw.Bot):
        def act(self, view):
            return view.legal_actions()[-1]

    table = table_at({"Peru": 1}, rules=rw.Rules.club(), bots=[Peaceful(), Peaceful()])
    assert Page(table).hello["abandoned"]
    assert table.view().round == 202


def test_a_users_bot_never_gets_a_second_seat():
    table = rw.RiskTable([rw.bots.Greedy()])
    table.opponents = 3
    table.new_game()
    assert [seat["name"] for seat in table.position["seats"]] == ["You", "Greedy", "Bot 2", "Bot 3"]


def test_a_closed_table_takes_no_move():
    table = table_at({"Peru": 1})
    table.close()
    with pytest.raises(RuntimeError, match="closed"):
        table.play(rw.Place("Peru"))


def test_options_apply_to_the_next_game_only():
    table = rw.RiskTable(seed=1)
    table.opponents, table.level, table.ruleset, table.cards = 1, "easy", "club", "fixed"
    assert (table.game.seats, table.game.rules) == (4, rw.Rules())
    table.new_game()
    assert (table.game.seats, table.game.rules) == (2, rw.Rules.club(cards="fixed"))
    with pytest.raises(traitlets.TraitError):
        table.level = "custom"


def test_observers_see_the_position_and_cannot_break_the_table():
    table, seen = table_at({"Peru": 1}), []
    table.observe(lambda change: seen.append(change.new["armies"]["Peru"]), "position")
    table.observe(lambda change: 1 / 0, "position")
    page = Page(table)
    table.play(rw.Place("Peru"))
    assert seen == [2]
    assert "observer" in page.update["trouble"]["title"]


def test_the_first_page_is_shown_the_moves_of_bots_that_began():
    table = table_at({"Peru": 99}, to_move=1)
    first, later = (Page(table).hello["frames"] for _ in range(2))
    assert [frame["number"] for frame in first] == list(range(later[0]["number"] + 1))
    assert len(first) > len(later) == 1


def test_a_repeat_applies_once_and_a_stale_or_malformed_request_is_refused():
    table = table_at({"Peru": 1})
    page, place = Page(table), {"type": "Place", "territory": "Peru"}
    assert "error" not in page.ask("Play", id="same", at=0, action=place)
    assert "error" not in page.ask("Play", id="same", at=0, action=place)
    assert "moved on" in page.ask("Play", at=0, action=place)["error"]
    assert "armies" in page.ask("Play", at=1, action={**place, "armies": True})["error"]
    assert "error" in page.ask("Nonsense")
    assert table.view().armies["Peru"] == 2


def test_the_prompt_has_the_odds_the_best_set_and_the_income():
    mine = dict.fromkeys(rw.WORLD.continents["South America"].territories, 1) | {"Brazil": 4}
    hand = [*INFANTRY[:3], rw.Card(None, "wild")]
    page = Page(table_at(mine, {"North Africa": 2}, hands={0: hand}))
    best = page.hello["prompt"]["sets"][0]
    assert [card["symbol"] for card in best["cards"]] == ["infantry"] * 3
    page.table.play(rw.Trade(INFANTRY[:3], None))
    assert page.update["prompt"]["income"] == [
        ["4 territories", 3],
        ["South America", 2],
        ["Cards", 4],
    ]
    page.table.play(rw.Place("Argentina", 9))
    assert page.update["prompt"]["sources"]["Brazil"]["targets"] == {
        "North Africa": pytest.approx(0.6559539998)
    }
    odds = page.ask("Odds", source="Brazil", target="North Africa", keep=2)["result"]
    assert odds["chance"] == pytest.approx(235 / 648)
    asked = {"source": "Brazil", "target": "North Africa", "keep": 2, "dice": 1, "in_full": True}
    odds = page.ask("Odds", **asked)["result"]
    assert odds["battle"]["win"] == pytest.approx(235 / 648)
    assert odds["roll"]["title"] == "One roll of 1 die against 2"


def test_nothing_sent_or_synced_depends_on_a_rivals_cards():
    def everything(hand):
        page = Page(table_at({"Peru": 9}, hands={0: [CARD["Siam"]], 1: hand}))
        page.table.play(rw.Place("Peru", 3))
        assert "symbol" not in json.dumps(page.table.position)
        frames = [
            {**f, "seconds": 0} for m in page.received for f in m.get("result", m).get("frames", [])
        ]
        return frames, page.update["prompt"], page.table.position, page.table._picture()

    assert everything(INFANTRY[:2]) == everything(INFANTRY[2:4])


def test_saving_and_loading_from_the_menu():
    table = rw.RiskTable([rw.bots.Search("easy"), rw.bots.Random()], seed=3)
    page = Page(table)
    assert page.ask("Save", name=" My game ")["result"] == {"name": "My game.json", "saved": True}
    assert page.ask("Save", name="My game.json")["result"]["saved"] is False
    assert "name" in page.ask("Save", name="../escape")["error"]
    sorted_keys = json.dumps(json.loads(Path("My game.json").read_text()), sort_keys=True)
    Path("My game.json").write_text(sorted_keys)
    other = Page(rw.RiskTable(bots=5))
    (saved,) = other.ask("ListSaves")["result"]
    other.ask("Load", key=saved["key"])
    for each in (table, other.table):
        play_until(each, lambda view: view.round > 3 or view.phase == "over")
    assert fingerprint(other.table.game) == fingerprint(table.game)
    cut = Path("My game.json").read_bytes()[:900]
    assert "truncated" in other.ask("Upload", name="cut.json", buffers=[cut])["error"]
    assert fingerprint(other.table.game) == fingerprint(table.game)


def test_a_game_with_a_users_bot_loads_without_it_and_says_so():
    table_at({"Peru": 1}, bots=[Held(), rw.bots.Greedy()]).save("held.json")
    table = rw.RiskTable()
    table.load("held.json")
    assert "no bot of class Held" in Page(table).hello["trouble"]["title"]


def test_a_new_table_offers_an_unfinished_game_until_it_is_declined():
    table = table_at({"Peru": 1})
    table.play(rw.Place("Peru"))
    eventually(table._host.autosave_path.exists)
    resumed = Page(rw.RiskTable())
    resumed.ask("Load", key=resumed.hello["offer"]["key"])
    assert fingerprint(resumed.table.game) == fingerprint(table.game)
    assert Page(rw.RiskTable()).hello["offer"] is None  # it is on show
    assert table._host.autosave_path != resumed.table._host.autosave_path
    resumed.table.close()
    declining = Page(rw.RiskTable())
    assert declining.hello["offer"]["summary"] == "2 bots, round 1"
    declining.ask("Dismiss", what="offer")
    assert Page(rw.RiskTable()).hello["offer"] is None


def test_a_dismissed_offer_makes_no_room_for_an_older_game():
    def leave_a_game_unfinished():
        table = table_at({"Peru": 1})
        table.play(rw.Place("Peru"))
        eventually(table._host.autosave_path.exists)
        return table._host.autosave_path

    older, newer = leave_a_game_unfinished(), leave_a_game_unfinished()
    os.utime(older, (1000, 1000))
    os.utime(newer, (2000, 2000))
    Page(rw.RiskTable()).ask("Dismiss", what="offer")
    page = Page(rw.RiskTable())
    assert page.hello["offer"] is None
    assert len(page.ask("ListSaves")["result"]) == 2
    latest = leave_a_game_unfinished()
    assert Page(rw.RiskTable()).hello["offer"]["key"] == f"auto/{latest.name}"


def test_a_game_that_is_replaced_can_be_loaded_again():
    page = Page(table_at({"Peru": 1}))
    page.table.play(rw.Place("Peru"))
    before = fingerprint(page.table.game)
    page.ask("NewGame")
    page.ask("Load", key=page.ask("ListSaves")["result"][0]["key"])
    assert fingerprint(page.table.game) == before


def test_a_failed_autosave_is_reported(tmp_path):
    (tmp_path / "jupyter").write_text("a file where the folder should be")
    page = Page(table_at({"Peru": 1}))
    page.table.play(rw.Place("Peru"))
    assert "autosaved" in eventually(lambda: page.update["trouble"])["title"]


def test_replay_reaches_every_step_in_any_order():
    game, seen = rw.Game(3, seed=1), []
    while True:
        seen.append(dict(game.armies))
        if game.phase == "over":
            break
        game.play(rw.bots.Greedy().act(game.view(game.to_move)))
    replay = rw.Replay(game)
    assert replay.last_step == len(seen) - 1
    for step in [replay.last_step, 0, 65, 64, 63, 1, 129, 128]:
        replay.step = step
        assert replay.position["armies"] == seen[step]
    with pytest.raises(traitlets.TraitError):
        replay.step = replay.last_step + 1


def test_a_table_of_bots_plays_itself_out_and_is_saved_and_loaded_as_one():
    def idle(view):
        return None

    bots = [Attacker(), rw.bots.Greedy(), idle]
    table = rw.RiskTable(bots, seed=3, watch=True)
    table.wait(120)
    assert table.game.history == rw.play(bots, seed=3).history
    assert [seat["name"] for seat in table.position["seats"]] == ["Attacker", "Greedy", "idle"]
    with pytest.raises(rw.IllegalAction, match="no seat"):
        table.play(rw.EndPhase())
    table.save("watched.json")
    other = rw.RiskTable([Attacker(), idle])
    other.load("watched.json")
    assert (other.position, other._host.trouble) == (table.position, None)
    table.opponents = 6
    table.new_game()
    assert table.game.seats == 6
    table.close()
    with pytest.raises(traitlets.TraitError, match="from 1 to 5"):
        other.opponents = 6


def test_a_bot_that_defends_for_itself_is_asked_at_the_table():
    class Timid(rw.Bot):
        def defend(self, view):
            return rw.Defend(1)

    table = rw.RiskTable([Timid()], seed=1, always_defend_most=True)
    assert table.game.choose_defense == (0, 1)
    table.wait(120)
    while table.view().phase != "attack":
        table.play(rw.bots.Greedy().act(table.view()))
    view = table.view()
    attack = next(a for a in view.attacks() if a.defenders > 1 and view.owner[a.target] == 1)
    table.play(rw.Attack(attack.source, attack.target))
    table.wait(120)
    rolls = [event for event in table.game.history if isinstance(event, rw.Rolled)]
    assert (rolls[-1].target, len(rolls[-1].defense)) == (attack.target, 1)
