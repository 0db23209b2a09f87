"""Victory, missions, capitals, percentages and round limits, by example."""

import pytest

import risk_widget as rw
from risk_widget import Mission, Rules
from risk_widget.engine.mission_deck import mission_deck

from ..helpers import SLOPE, SMALL, grid, of_type
from .helpers import LAND, NAMES, arranged, conquer, end_turn

MISSIONS, CAPITALS, FORTRESS = (Rules(goal=goal) for goal in ("missions", "capitals", "fortress"))
FAR = Mission(territories=42)


def on_mission(mission, lands, armies=None, others=None, rules=MISSIONS, **options):
    missions = {0: mission, 1: FAR, 2: FAR} | (others or {})
    return arranged({2: ["Japan"], **lands}, armies, missions=missions, rules=rules, **options)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"goal": "missions", "teams": 2}, "cannot be played in teams"),
        ({"fair_deal": True, "setup": "claim"}, "cannot be combined with claiming"),
        ({"percent": 60}, 'no meaning without goal="percent"'),
        ({"goal": "percent", "percent": 50}, "from 51 to 100"),
        ({"goal": "fortress", "short_game": True}, 'without goal="capitals"'),
        ({"any_elimination": True}, 'without goal="missions"'),
        ({"score": "armies"}, "without a round_limit"),
        ({"round_limit": 0}, "round_limit must be from 1"),
        ({"through_allies": True}, "without teams"),
        ({"card_cap": 30}, 'without cards="capped"'),
        ({"cards": []}, "from 1 to 100 entries"),
        ({"cards": [4, 0]}, "A set's value"),
        ({"goal": "capitols"}, "Did you mean 'capitals'"),
        ({"fog": "yes"}, "True or False"),
        ({"dice": rw.odds.Dice(4)}, "up to 3 dice a side, not 4"),
        ({"dice": rw.odds.Dice(defense_bonus=5)}, "no attack could ever"),
        ({"dice": "d8"}, "must be an rw.odds.Dice"),
    ],
)
def test_options_that_make_no_sense_are_refused_with_the_reason(options, reason):
    with pytest.raises(ValueError, match=reason):
        Rules(**options)


@pytest.mark.parametrize(
    ("seats", "rules", "reason"),
    [
        (2, MISSIONS, "at least 3 seats"),
        (3, Rules(goal="capitals", short_game=True), "at least 4 seats"),
        (5, Rules(teams=2), "need 4 or 6 or 8 seats, not 5"),
        (3, Rules(teams=3), "need 6 seats, not 3"),
    ],
)
def test_so_are_numbers_of_seats(seats, rules, reason):
    with pytest.raises(ValueError, match=reason):
        rw.Game(seats, rules)


def test_the_defaults_and_the_boxed_game():
    assert Rules("incremental", "random", "connected", False, 3, 2) == Rules()
    assert Rules(cards=" Progressive", fortify="chained", dice=rw.odds.Dice()) == Rules()
    assert Rules.hasbro(fog=True) == Rules("incremental", "claim", "adjacent", True, fog=True)
    assert eval(repr(Rules(teams=2, cards=[3, 4])), vars(rw)) == Rules(teams=2, cards=(3, 4))


@pytest.mark.parametrize("goal", ["missions", "capitals", "fortress", "percent"])
def test_the_last_side_standing_always_wins(goal):
    rules = Rules(goal=goal, percent=100) if goal == "percent" else Rules(goal=goal)
    game = arranged({1: ["Peru"]}, {"Brazil": 9}, rest=0, rules=rules)
    conquer(game, "Brazil", "Peru")
    assert (game.winner, game.winners, game.armies["Peru"]) == (0, (0,), 3)


def test_nobody_wins_during_set_up():
    missions = dict.fromkeys(range(3), Mission(territories=2))
    options = {"phase": "setup", "unplaced": [1, 1, 0], "missions": missions, "first": 2}
    game = arranged({0: NAMES[:5], 2: NAMES[5:9]}, rules=MISSIONS, **options)
    game.play(rw.Place(NAMES[0]))
    assert game.winner is None
    assert game.play(rw.Place(NAMES[-1]))[-1] == rw.Won(2)


def test_the_worlds_missions_and_those_of_absent_colors():
    assert list(map(str, mission_deck(rw.WORLD, (), 6)))[:9] == [
        "Hold Asia and South America",
        "Hold Asia and Africa",
        "Hold North America and Africa",
        "Hold North America and Australia",
        "Hold Europe, Australia and any other continent",
        "Hold Europe, South America and any other continent",
        "Hold 24 territories",
        "Hold 18 territories with 2 or more armies each",
        "Eliminate seat 0",
    ]
    assert [len(mission_deck(rw.WORLD, (), seats)) for seats in (3, 6, 8)] == [11, 14, 16]
    games = [rw.Game(3, MISSIONS, seed) for seed in range(150)]
    assert {game.missions[0].target for game in games} == {None, 1, 2}
    assert len({game.missions[0] for game in games}) == 10  # its own color is 24 territories


def test_a_mission_is_hidden_until_the_end():
    game = on_mission(Mission(("Australia",)), {0: LAND["Australia"][1:]}, {"New Guinea": 5})
    assert game.view(1).missions == (None, FAR, None)
    conquer(game, "New Guinea", "Indonesia")
    assert (game.winner, game.armies["Indonesia"]) == (0, 3)
    assert game.view(1).missions == game.missions


def test_any_third_continent_is_another_one():
    held = [*LAND["Europe"], *LAND["Australia"], *LAND["South America"][1:]]
    game = on_mission(
        Mission(("Europe", "Australia"), 1), {0: held}, {"Peru": 5}, phase="reinforce"
    )
    game.play(rw.Place("Peru", game.reserve))
    assert game.winner is None
    conquer(game, "Peru", "Venezuela")
    assert game.winner == 0


@pytest.mark.parametrize(
    ("phase", "action"),
    [("reinforce", rw.Place("Peru")), ("fortify", rw.Fortify("Brazil", "Peru", 1))],
)
def test_a_mission_is_checked_after_each_action(phase, action):
    mission = Mission(territories=2, armies=2)
    game = on_mission(mission, {0: ["Peru", "Brazil"]}, {"Brazil": 3}, phase=phase)
    assert game.play(action)[-1] == rw.Won(0)


def test_a_conquest_wins_at_once_only_if_the_fewest_armies_are_enough():
    game = on_mission(Mission(territories=2, armies=4), {0: ["Peru"]}, {"Peru": 8})
    conquer(game, "Peru", "Brazil")
    assert game.phase == "occupy"
    assert game.copy().play(rw.Occupy(4))[-1] == rw.Won(0)
    game.play(rw.Occupy(5))
    assert game.winner is None


@pytest.mark.parametrize(
    ("any_elimination", "held", "winner"), [(0, 23, None), (0, 24, 0), (1, 2, 0)]
)
def test_a_target_that_falls_to_another(any_elimination, held, winner):
    rules = Rules(goal="missions", any_elimination=any_elimination)
    hunt = Mission(territories=24, target=2)
    game = on_mission(hunt, {0: NAMES[:held]}, {"Kamchatka": 9}, rules=rules, to_move=1)
    conquer(game, "Kamchatka", "Japan")
    game.play(rw.Occupy(3))
    assert game.winner is None  # which waits for the hunter's turn
    assert game.view(0).mission == (hunt if any_elimination else Mission(territories=24))
    end_turn(game)
    assert game.winner == winner


def test_eliminating_your_target_wins():
    game = on_mission(Mission(territories=24, target=2), {0: ["Kamchatka"]}, {"Kamchatka": 4})
    assert conquer(game, "Kamchatka", "Japan")[-1] == rw.Won(0)


@pytest.mark.parametrize("board", [grid(6, 4), grid(9, 8), rw.maps.get("europe"), SLOPE])
def test_other_maps_get_missions_to_scale(board):
    deck, size = mission_deck(board, (), 3), len(board.territories)
    sets = [each.continents for each in deck if each.continents]
    assert len(sets) <= 6
    for names in sets:
        land = sum(len(board.continents[name].territories) for name in names)
        assert len(names) in (2, 3)
        assert 0.3 <= land / size <= 0.45
    most, fewer = deck[len(sets) : len(sets) + 2]
    assert (most.territories, fewer.territories) == (-(-4 * size // 7), -(-3 * size // 7))


def test_a_maps_own_missions_are_used_if_there_are_enough():
    own = [
        Mission(["woods"]),
        Mission(others=1),
        Mission(territories=5),
        Mission(territories=4, target=5),
    ]
    board = rw.Board(SMALL.neighbors, SMALL.continents, missions=own)
    assert set(rw.Game(3, MISSIONS, 1, board).missions) == set(board.missions[:3])
    assert mission_deck(board, (), 4) == mission_deck(SMALL, (), 4)
    with pytest.raises(ValueError, match="territories must be from 0 to 8"):
        rw.Board(SMALL.neighbors, missions=[Mission(territories=9)])


@pytest.mark.parametrize(("rules", "added", "deck"), [(CAPITALS, 0, 42), (FORTRESS, 3, 44)])
def test_capitals_are_picked_in_secret_and_revealed_together(rules, added, deck):
    game = rw.Game(2, rules, seed=1)
    first, second, armies = game.first, 1 - game.first, game.armies
    picks = {game.view(seat).territories()[0]: seat for seat in (first, second)}
    mine, theirs = picks
    with pytest.raises(rw.IllegalAction, match="is not yours"):
        game.play(rw.PickCapital(theirs))
    assert game.play(rw.PickCapital(mine)) == []
    assert (game.view(first).capitals, game.view(second).capitals) == ({mine: first}, {})
    assert game.armies == armies
    assert len(of_type(game.play(rw.PickCapital(theirs)), rw.CapitalRevealed)) == 2
    assert (game.view(second).capitals, game.phase, game.turn) == (picks, "reinforce", first)
    assert game.armies[mine] == armies[mine] + added
    assert sum(game._state.core[0].deck) == deck


def test_all_capitals_win_even_that_of_a_seat_that_is_out():
    capitals = {"Peru": 0, "Brazil": 1, "Argentina": 2}
    lands, armies = {0: ["Peru"], 2: ["Argentina"]}, {"Peru": 9}
    game = arranged(lands, armies, rules=CAPITALS, capitals=capitals)
    conquer(game, "Peru", "Brazil")
    game.play(rw.Occupy(3))
    assert (game.standing, game.winner) == ((0, 1, 2), None)
    conquer(game, "Peru", "Argentina")
    assert (game.standing, game.winner, game.capitals) == ((0, 1), 0, capitals)


@pytest.mark.parametrize(("seats", "needed"), [(4, 2), (5, 3), (6, 3)])
@pytest.mark.parametrize("has_own", [True, False])
def test_the_short_game(seats, needed, has_own):
    sites = ["Japan", "Peru", "Egypt", "Iceland", "Alaska", "Siam"]
    lands = {seat: [NAMES[-seat]] for seat in range(2, seats)}
    lands[0] = ["Brazil", *sites[2 : needed + 1], *sites[:has_own]]
    rules, capitals = (
        Rules(goal="capitals", short_game=True),
        dict(zip(sites, range(seats), strict=False)),
    )
    game = arranged(lands, {"Brazil": 5}, rules=rules, capitals=capitals)
    conquer(game, "Brazil", "Peru")
    assert game.winner == (0 if has_own else None)


def test_a_fortress_pays_and_defends_with_three_dice():
    options = {"rules": FORTRESS, "capitals": {"Peru": 0, "Brazil": 1, "Japan": 2}}
    game = arranged(
        {0: ["Peru"], 2: ["Japan"]}, {"Peru": 9, "Brazil": 3}, choose_defense=[1], **options
    )
    assert game.view(0).income() == 3 + 2
    assert game.outcomes(rw.Attack("Peru", "Brazil"))[5, 3] == pytest.approx(17871 / 46656)
    odds = {attack.target: attack.chance for attack in game.view(0).attacks()}
    assert odds["Brazil"] == pytest.approx(rw.odds.battle(8, 3, dice=rw.odds.Dice(3, 3)).win)
    game.play(rw.Attack("Peru", "Brazil"))
    assert game.view(1).legal_actions() == [rw.Defend(1), rw.Defend(2), rw.Defend(3)]
    assert len(game.play(rw.Defend(3))[0].defense) == 3


def test_teammates_capitals_count_together():
    capitals = {"Peru": 0, "Brazil": 1, "Japan": 2, "Egypt": 3}
    lands = {0: ["Peru"], 2: ["Japan", "Egypt"], 3: ["Siam"]}
    game = arranged(lands, {"Peru": 5}, rules=Rules(goal="capitals", teams=2), capitals=capitals)
    conquer(game, "Peru", "Brazil")
    assert (game.winner, game.winners) == (0, (0, 2))


@pytest.mark.parametrize(("held", "winner"), [(28, None), (29, 0)])
def test_seventy_percent_is_thirty_territories_with_neutral_ones_counted(held, winner):
    lands = {0: NAMES[1 : held + 1], rw.NEUTRAL: NAMES[-6:]}
    game = arranged(lands, {NAMES[1]: 5}, seats=2, rules=Rules(goal="percent"))
    conquer(game, NAMES[1], NAMES[0])
    assert game.winner == winner


def test_a_round_limit_ends_the_game_after_the_last_turn_even_if_first_is_out():
    game = arranged({2: NAMES[:5]}, to_move=1, round=3, rules=Rules(round_limit=3))
    end_turn(game)
    assert game.winner is None
    assert end_turn(game)[-1] == rw.Won(1)
    assert (game.round, game.phase) == (3, "over")


@pytest.mark.parametrize(
    ("score", "lands", "armies", "first", "winner"),
    [
        ("territories", (11, 10), (1, 50), 0, 0),
        ("armies", (11, 10), (1, 50), 0, 1),
        ("territories", (10, 10), (1, 2), 0, 1),
        ("armies", (10, 11), (2, 1), 0, 1),
        ("armies", (10, 10), (1, 1), 0, 0),
        ("territories", (10, 10), (1, 1), 1, 1),
    ],
)
def test_the_score_and_its_ties_leave_out_cards_and_the_neutral_army(
    score, lands, armies, first, winner
):
    game = arranged(
        {0: NAMES[: lands[0]], 1: NAMES[-lands[1] :]},
        {NAMES[0]: armies[0], NAMES[-1]: armies[1], NAMES[20]: 500},
        rest=rw.NEUTRAL,
        seats=2,
        to_move=1 - first,
        first=first,
        hands={1 - winner: 4},
        rules=Rules(round_limit=1, score=score),
    )
    end_turn(game)
    assert game.winners == (winner,)
