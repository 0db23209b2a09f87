"""A game at a RiskTable, played from cells."""

import sys

import pytest
import traitlets

import risk_widget as rw
from risk_widget.table.messages import Undo
from risk_widget.table.referee import Referee, Viewer
from risk_widget.table.risk.game import RiskGame

from ..helpers import INFANTRY, Attacker, fingerprint, of_type, position
from .helpers import Held, Page, eventually, play_until, table_at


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


def test_a_thinking_bot_blocks_nothing_and_its_late_move_is_dropped():
    bot = Held()
    table = table_at({"Peru": 1}, to_move=1, bots=[bot, bot])
    with pytest.raises(rw.IllegalAction, match="Held 1's move"):
        table.play(rw.EndPhase())
    with pytest.raises(TimeoutError):
        table.wait(timeout=0.01)
    thinking = table._connection.present.bot_loop
    position({"Egypt": 1}).save("other.json")
    table.load("other.json")
    bot.go.set()
    eventually(lambda: not thinking.is_running)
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
    failure = Page(table).hello["failure"]
    assert "Broken failed" in failure["title"]
    assert cause in failure["title"]
    assert (table.view().to_move, table.view().phase) == (0, "reinforce")


def test_after_a_resignation_a_bot_plays_the_seat():
    table = table_at({"Peru": 9})
    table.resign()
    table.wait()
    assert table.game.phase == "over"
    assert of_type(table.game.history, rw.Placed)[0].seat == 0
    with pytest.raises(rw.IllegalAction, match="resigned"):
        table.play(rw.EndPhase())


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
    names = [seat["name"] for seat in table.position["seats"]]
    assert names == ["You", "Greedy", "Beaver", "Falcon"]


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
    assert "observer" in page.update["failure"]["title"]


def test_a_table_of_bots_plays_itself_out_and_is_saved_and_loaded_as_one():
    def idle(view):
        return None

    bots = [Attacker(), rw.bots.Greedy(), idle]
    table = rw.RiskTable(bots, seed=3, watch=True)
    table.wait(120)
    assert table.game.history == rw.play(bots, seed=3).history
    assert [seat["name"] for seat in table.position["seats"]] == ["Attacker", "Greedy", "idle"]
    with pytest.raises(rw.IllegalAction, match="You have no seat: bots are playing this game"):
        table.play(rw.EndPhase())
    table.save("watched.json")
    other = rw.RiskTable([Attacker(), idle])
    other.load("watched.json")
    assert (other.position, other._connection.failures.shown) == (table.position, None)
    table.opponents = 6
    table.new_game()
    assert table.game.seats == 6
    table.close()
    with pytest.raises(traitlets.TraitError, match="from 1 to 7"):
        other.opponents = 8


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


def test_the_log_follows_an_undo_from_the_first_turn_back_into_set_up():
    game = rw.Game(2, rw.Rules(setup="manual"), seed=0)
    referee = Referee(RiskGame(game, ["Ann", "Bo"]), people=[0, 1])
    viewer, first = Viewer([0, 1]), game.to_move
    referee.admit(viewer)

    def place(choice):
        view = referee.game.observe(referee.game.to_move).view
        places = [each for each in of_type(view.legal_actions(), rw.Place) if each.armies == 1]
        referee.play(viewer, referee.number, places[choice] if view.me == first else rw.AutoPlace())

    while game.phase == "setup":
        place(0)
    referee.serve(viewer, Undo(referee.number))
    place(1)
    referee.admit(latecomer := Viewer([first]))
    early, late = (referee.snapshot(each)["frames"][0]["log"] for each in (viewer, latecomer))
    assert early == late
