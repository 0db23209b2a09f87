"""What a review says went wrong."""

import pytest

import risk_widget as rw
from risk_widget import Blitz, EndPhase, Fortify, Occupy, Place
from risk_widget.bots import Search
from risk_widget.bots.lines import even_outcomes, finish_turn
from risk_widget.bots.puzzles import first_turn, worth
from risk_widget.bots.reasons import reason_against

from ..helpers import INFANTRY, position
from .positions import AUSTRALIA, PASS, SOUTH_AMERICA, kill_in_reach, nearly_won, played, turn

NAMES = "You", "Red", "Yellow"


def reason(game, worse, better):
    return reason_against(turn(game, *worse), turn(game, *better), NAMES)


def take(source, target, armies=3):
    return Blitz(source, target), Occupy(armies)


def test_a_missed_elimination_names_the_seats_cards_and_land():
    place = Place("Kamchatka", 3)
    found = reason(kill_in_reach(), [place, *PASS], [place, *take("Kamchatka", "Japan"), *PASS])
    assert found.theme == "wipe out"
    assert found.text.startswith("This left Yellow with four cards and one territory")


def test_a_seat_that_is_weakened_for_the_next_player_is_named():
    third = {"Japan": 1, "Peru": 25}
    game = position({"Brazil": 70}, {"Mongolia": 14}, third, hands={2: 4}, sets_traded=8)
    place = Place("Brazil", 3)
    found = reason(game, [place, *take("Brazil", "Peru"), *PASS], [place, *PASS])
    assert found.text == "This left Yellow with four cards and one territory, for Red to take."


def test_an_open_border_is_named_with_its_guard():
    game = position(AUSTRALIA | {"Indonesia": 40, "Peru": 60}, {"Siam": 9}, {"Iceland": 60})
    place = Place("Peru", 5)
    retreat = Fortify("Indonesia", "Eastern Australia", 39)
    found = reason(game, [place, EndPhase(), retreat], [place, *PASS])
    assert found == (
        "hold",
        "This left Australia open at Indonesia, with one army against 9 in Siam.",
    )


def test_a_border_that_falls_to_new_armies_is_not_said_to_face_a_smaller_stack():
    game = position(AUSTRALIA | {"Indonesia": 40, "Peru": 60}, third={"Iceland": 60})
    place = Place("Peru", 5)
    retreat = Fortify("Indonesia", "Eastern Australia", 39)
    _, text = reason(game, [place, EndPhase(), retreat], [place, *PASS])
    assert text.endswith("with one army against armies that can be placed or brought up.")


def test_continents_that_could_be_broken_or_taken_are_named():
    game = position({"Siam": 20}, third=AUSTRALIA | {"Iceland": 30})
    place = Place("Siam", 3)
    better = [place, *take("Siam", "Indonesia"), *PASS]
    assert reason(game, [place, *take("Siam", "India"), *PASS], better).text == (
        "This let Yellow keep Australia, and two armies a turn."
    )
    mine = {name: 9 for name in SOUTH_AMERICA if name != "Argentina"}
    game, place = position(mine, third={"Iceland": 30}), Place("Peru", 3)
    better = [place, *take("Peru", "Argentina"), *PASS]
    assert reason(game, [place, *PASS], better).text == (
        "This did not take South America, worth two armies a turn."
    )


def test_a_missed_card_and_an_early_trade_are_named():
    game = position({"Iceland": 30}, third={"Ural": 30, "Ontario": 9}, hands={0: INFANTRY[:3]})
    hold = Place("Iceland", 3)
    assert reason(game, [hold, *PASS], [hold, *take("Iceland", "Greenland"), *PASS]).text == (
        "This took no territory, and so earned no card."
    )
    early = [rw.Trade(INFANTRY[:3]), Place("Iceland", 7), *PASS]
    assert "for four armies before they were needed" in reason(game, early, [hold, *PASS]).text


def test_a_missed_win_comes_before_all_else():
    game = nearly_won(phase="attack")
    win = [*take("Kamchatka", "Japan", 50), Blitz("Japan", "Mongolia")]
    assert reason(game, PASS, win).theme == "win"


def test_a_review_gives_each_mistake_its_reason():
    game = played(kill_in_reach(), Place("Peru", 3), *PASS)
    (mistake,) = rw.review(game).mistakes
    assert "Seat 2 with four cards and one territory" in mistake.reason
    assert mistake.reason in repr(rw.review(game))


def test_a_lost_battle_is_blamed_only_if_its_odds_were_the_players_doing():
    mine = {"Kamchatka": 9, "Peru": 25, "Brazil": 25}
    start = position(mine, {"Eastern Australia": 25}, {"Japan": 7}, hands={2: 4}, sets_traded=9)

    def lost_after(placement):
        game = played(start, Place(placement, 3))
        game.play(Blitz("Kamchatka", "Japan"), (0, 2))
        return played(game, *PASS)

    better = turn(start, Place("Kamchatka", 3), *take("Kamchatka", "Japan"), *PASS)
    assert rw.review(lost_after("Kamchatka")).mistakes == ()
    assert reason_against(first_turn(lost_after("Peru")), better, NAMES).text == (
        f"This attacked Japan with a chance of {rw.odds.battle(8, 7).win:.0%}, "
        f"where the better plan has {rw.odds.battle(11, 7).win:.0%}."
    )


def test_a_gamble_that_wins_the_game_is_called_a_gamble():
    owner = dict.fromkeys(rw.WORLD.territories, 0) | {"Japan": 1}
    armies = dict.fromkeys(owner, 1) | {"Kamchatka": 11, "Japan": 10}
    game, win = rw.Game.from_position(owner, armies, seed=1), Blitz("Kamchatka", "Japan")
    reserve = game.view(0).reserve
    assert reason(game, [Place("Peru", reserve), win], [Place("Kamchatka", reserve), win]).text == (
        f"This staked too much on taking Japan, at a chance of {rw.odds.battle(10, 10).win:.0%}."
    )


def test_a_small_difference_is_named_by_its_move():
    game = position({"Peru": 30, "Siam": 5}, third={"Iceland": 30})
    assert reason(game, [Place("Peru", 3), *PASS], [Place("Siam", 3), *PASS]).text == (
        "This placed three armies on Peru, when Siam needed more."
    )


def test_even_outcomes_follow_the_odds():
    game = position({"Peru": 11}, {"Brazil": 8}, phase="attack")
    ends = even_outcomes(game, Blitz("Peru", "Brazil"), 200)
    won = sum(not defenders for _, defenders in ends) / 200
    assert won == pytest.approx(rw.odds.battle(10, 8).win, abs=0.005)
    assert ends == sorted(ends, key=lambda end: end[1] - end[0])


def test_a_turn_is_worth_the_same_whatever_its_dice():
    options = {"hands": {2: 4}, "phase": "attack", "sets_traded": 9}
    start = position({"Kamchatka": 13, "Peru": 70}, third={"Japan": 12}, **options)
    lucky, unlucky = start.copy(), start.copy()
    lucky.play(Blitz("Kamchatka", "Japan"), (11, 0))
    unlucky.play(Blitz("Kamchatka", "Japan"), (0, 10))
    ends = [first_turn(finish_turn(game, 0, Search("medium"))) for game in (lucky, unlucky)]
    raw = [rw.analyze(each[-1].after.view(0)).chances[0] for each in ends]
    assert raw[0] - raw[1] > 0.1
    assert abs(worth(ends[0]) - worth(ends[1])) < (raw[0] - raw[1]) / 3
