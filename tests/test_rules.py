"""Each rule, by example."""

from collections import Counter

import pytest

import risk_widget as rw

from .helpers import ARTILLERY, CARD, CAVALRY, INFANTRY, SMALL, WILD, of_type, position

SOUTH_AMERICA = dict.fromkeys(["Venezuela", "Peru", "Brazil", "Argentina"], 1)


def totals(game):
    armies = Counter()
    for territory, seat in game.owner.items():
        armies[seat] += game.armies[territory]
    return armies


@pytest.mark.parametrize(("seats", "armies"), [(2, 40), (3, 35), (4, 30), (5, 25), (6, 20)])
def test_random_setup_deals_evenly_and_spreads_the_armies(seats, armies):
    game = rw.Game(seats, seed=seats)
    colors = [*range(seats), rw.NEUTRAL] if seats == 2 else range(seats)
    held = Counter(game.owner.values())
    assert totals(game) == dict.fromkeys(colors, armies)
    assert max(held.values()) - min(held.values()) <= 1
    assert max(game.armies.values()) <= 4
    assert (game.phase, game.round, game.to_move) == ("reinforce", 1, game.first)


def test_first_seat_and_extra_territories_go_to_any_seat():
    games = [rw.Game(4, seed=seed) for seed in range(100)]
    assert {game.first for game in games} == {0, 1, 2, 3}
    lucky = {frozenset(s for s, n in Counter(g.owner.values()).items() if n == 11) for g in games}
    assert len(lucky) == 6


def test_manual_setup_goes_two_at_a_time_without_a_cap():
    game = rw.Game(3, rw.Rules(setup="manual"), seed=1)
    first, steps = game.to_move, []
    while game.phase == "setup":
        steps.append((game.to_move, game.reserve))
        home = next(t for t, seat in game.owner.items() if seat == game.to_move)
        game.play(rw.Place(home, game.reserve))
    order = [(first + i) % 3 for i in range(3)]
    assert steps == [(seat, 2) for seat in order] * 10 + [(seat, 1) for seat in order]
    assert max(game.armies.values()) == 22
    assert (game.to_move, game.round) == (first, 1)


def test_a_two_seat_step_adds_one_neutral_army():
    game = rw.Game(2, rw.Rules(setup="manual"), seed=1)
    seat = game.to_move
    mine, neutral = (next(t for t in game.owner if game.owner[t] == s) for s in (seat, rw.NEUTRAL))
    with pytest.raises(rw.IllegalAction, match="1 neutral army"):
        game.play(rw.Place(neutral, 2))
    game.play(rw.Place(mine, 2))
    assert (game.to_move, game.reserve, game.neutral_reserve) == (seat, 0, 1)
    game.play(rw.Place(neutral))
    assert game.to_move == 1 - seat


def test_auto_place_finishes_one_share_with_its_neutral_armies():
    game = rw.Game(2, rw.Rules(setup="manual"), seed=1)
    seat = game.to_move
    game.play(rw.AutoPlace())
    assert totals(game) == {seat: 40, 1 - seat: 14, rw.NEUTRAL: 27}
    assert max(game.armies.values()) <= 4
    assert game.to_move == 1 - seat


def test_another_board_scales_its_armies_and_raises_the_cap_only_when_full():
    assert SMALL.starting_armies[3] == 7
    crowded = rw.Board(SMALL.neighbors, starting_armies={4: 13})
    assert set(rw.Game(4, board=crowded, seed=1).armies.values()) == {6, 7}


@pytest.mark.parametrize(("count", "classic", "club"), [(2, 3, 0), (8, 3, 2), (14, 4, 4)])
def test_income_from_territories(count, classic, club):
    mine = dict.fromkeys(rw.WORLD.territories[::2][:count], 1)
    assert position(mine).reserve == classic
    assert position(mine, rules=rw.Rules.club()).reserve == club


@pytest.mark.parametrize(
    ("continent", "income"),
    [
        ("North America", 8),
        ("South America", 5),
        ("Europe", 8),
        ("Africa", 6),
        ("Asia", 11),
        ("Australia", 5),
    ],
)
def test_income_from_continents(continent, income):
    mine = dict.fromkeys(rw.WORLD.continents[continent].territories, 1)
    assert position(mine, third={}).reserve == income


def test_placing_the_last_army_ends_the_phase_and_none_can_be_saved():
    game = position({"Peru": 1})
    game.play(rw.Place("Peru", 2))
    with pytest.raises(rw.IllegalAction, match="still have 1 army"):
        game.play(rw.EndPhase())
    game.play(rw.Place("Peru"))
    assert (game.phase, game.armies["Peru"]) == ("attack", 4)


def test_a_seat_with_nothing_to_place():
    for hand, phase in [([], "attack"), (INFANTRY[:3], "reinforce")]:
        game = position(
            {"Peru": 1}, to_move=2, phase="fortify", hands={0: hand}, rules=rw.Rules.club()
        )
        game.play(rw.EndPhase())
        assert (game.to_move, game.reserve, game.phase) == (0, 0, phase)
    game.play(rw.EndPhase())
    assert game.phase == "attack"


def test_the_deck():
    assert Counter(card.symbol for card in rw.WORLD.cards) == {
        "infantry": 14,
        "cavalry": 14,
        "artillery": 14,
        "wild": 2,
    }


@pytest.mark.parametrize(("traded", "worth"), list(enumerate([4, 6, 8, 10, 12, 15, 20, 25, 30])))
def test_incremental_sets(traded, worth):
    game = position({"Peru": 1}, reserve=1, hands={0: INFANTRY[:3]}, sets_traded=traded)
    game.play(rw.Trade(INFANTRY[:3]))
    assert (game.reserve, game.sets_traded, game.view(0).hand) == (1 + worth, traded + 1, ())


@pytest.mark.parametrize(
    ("cards", "worth"),
    [
        (INFANTRY[:3], 4),
        (CAVALRY[:3], 6),
        (ARTILLERY[:3], 8),
        ([INFANTRY[0], CAVALRY[0], ARTILLERY[0]], 10),
        ([*INFANTRY[:2], WILD], 4),
        ([WILD, *CAVALRY[:2]], 6),
        ([*ARTILLERY[:2], WILD], 8),
        ([INFANTRY[0], WILD, CAVALRY[0]], 10),
        ([INFANTRY[0], WILD, WILD], 10),
    ],
)
def test_fixed_sets(cards, worth):
    game = position(
        {"Peru": 1}, reserve=1, hands={0: cards}, sets_traded=7, rules=rw.Rules(cards="fixed")
    )
    game.play(rw.Trade(cards))
    assert game.reserve == 1 + worth


def test_five_cards_force_trades_down_to_four():
    game = position({"Peru": 1}, hands={0: INFANTRY[:8]})
    for cards in (INFANTRY[:3], INFANTRY[3:6]):
        assert all(isinstance(action, rw.Trade) for action in game.view(0).legal_actions())
        with pytest.raises(rw.IllegalAction, match="must trade"):
            game.play(rw.Place("Peru"))
        game.play(rw.Trade(cards))
    game.play(rw.Place("Peru"))
    assert game.reserve == 3 + 4 + 6 - 1


@pytest.mark.parametrize(("named", "gets"), [(None, 0), (1, 1)])
def test_the_territory_bonus_comes_once_a_turn(named, gets):
    names = [card.territory for card in INFANTRY[:6]]
    game = position(dict.fromkeys(names, 1), third={}, hands={0: INFANTRY[:6]})
    game.play(rw.Trade(INFANTRY[:3], bonus=named and names[named]))
    game.play(rw.Trade(INFANTRY[3:6]))
    assert [game.armies[name] for name in names] == [3 if i == gets else 1 for i in range(6)]


def test_club_rules_have_no_territory_bonus():
    game = position({"Alaska": 1}, hands={0: INFANTRY[:3]}, rules=rw.Rules.club())
    game.play(rw.Trade(INFANTRY[:3]))
    assert CARD["Alaska"] in INFANTRY[:3]
    assert game.armies["Alaska"] == 1


@pytest.mark.parametrize(("conquered", "cards"), [(False, 0), (True, 1)])
def test_one_card_after_fortifying_for_a_turn_with_a_conquest(conquered, cards):
    game = position({"Peru": 3, "Brazil": 1}, phase="attack", conquered=conquered)
    game.play(rw.EndPhase())
    assert game.hand_sizes[0] == 0
    game.play(rw.Fortify("Peru", "Brazil", 2))
    assert (game.hand_sizes[0], game.to_move, game.conquered) == (cards, 1, False)


def test_traded_cards_make_a_new_deck_and_with_none_nothing_is_drawn():
    ending = {"phase": "fortify", "conquered": True}
    game = position({"Peru": 1}, hands={1: 41}, discards=INFANTRY[:3], **ending)
    game.play(rw.EndPhase())
    assert game.view(0).hand[0] in INFANTRY[:3]
    assert game.discards == ()
    game = position({"Peru": 1}, hands={1: 44}, **ending)
    assert not of_type(game.play(rw.EndPhase()), rw.Drew)
    assert game.to_move == 1


@pytest.mark.parametrize(
    ("armies", "dice", "defenders", "rolled"),
    [(2, None, 1, (1, 1)), (3, None, 2, (2, 2)), (9, None, 9, (3, 2)), (9, 1, 9, (1, 2))],
)
def test_numbers_of_dice(armies, dice, defenders, rolled):
    game = position({"Peru": armies}, {"Brazil": defenders}, phase="attack")
    roll = game.play(rw.Attack("Peru", "Brazil", dice))[0]
    assert (len(roll.attack), len(roll.defense)) == rolled


def test_highest_dice_are_paired_and_ties_go_to_the_defender():
    game = position({"Peru": 1000}, {"Brazil": 1000}, phase="attack")
    for _ in range(300):
        before = game.armies
        (roll,) = game.play(rw.Attack("Peru", "Brazil"))
        assert roll.attack == tuple(sorted(roll.attack, reverse=True))
        assert roll.defense[0] >= roll.defense[1]
        won = (roll.attack[0] > roll.defense[0]) + (roll.attack[1] > roll.defense[1])
        assert before["Brazil"] - game.armies["Brazil"] == won
        assert before["Peru"] - game.armies["Peru"] == 2 - won


@pytest.mark.parametrize("seed", range(10))
def test_armies_that_a_blitz_keeps_never_roll_and_are_never_lost(seed):
    game = position({"Peru": 12}, {"Brazil": 60}, phase="attack", seed=seed)
    armies = 12
    for roll in game.play(rw.Blitz("Peru", "Brazil", keep=7)):
        assert len(roll.attack) == min(3, armies - 7)
        armies -= sum(a <= d for a, d in zip(roll.attack, roll.defense, strict=False))
    assert game.armies["Peru"] == armies == 7


def test_moving_in():
    game = position({"Peru": 30}, phase="attack")
    game.play(rw.Blitz("Peru", "Brazil"))
    most = game.armies["Peru"] - 1
    assert (game.battle, game.armies["Brazil"]) == (rw.Assault("Peru", "Brazil", 3), 0)
    assert game.view(0).legal_actions() == [rw.Occupy(3), rw.Occupy(most)]
    game.play(rw.Occupy(5))
    assert (game.phase, game.conquered, game.armies["Brazil"], game.armies["Peru"]) == (
        "attack",
        True,
        5,
        most - 4,
    )


def test_a_choosing_defender_is_asked_before_each_roll_while_it_has_two_armies():
    game = position({"Peru": 40}, {"Brazil": 4}, phase="attack", choose_defense=[1])
    assert game.play(rw.Blitz("Peru", "Brazil")) == []
    while game.phase == "defend":
        assert (game.to_move, game.turn) == (1, 0)
        assert game.armies["Brazil"] >= 2
        assert len(game.play(rw.Defend(1))[0].defense) == 1
    assert (game.phase, game.to_move) == ("occupy", 0)


@pytest.mark.parametrize(
    ("rules", "reach"),
    [(rw.Rules(), {"Peru", "Brazil", "Venezuela"}), (rw.Rules.club(), {"Peru", "Brazil"})],
)
def test_fortifying(rules, reach):
    game = position({**SOUTH_AMERICA, "Argentina": 5, "Egypt": 1}, phase="fortify", rules=rules)
    assert {move.target for move in of_type(game.view(0).legal_actions(), rw.Fortify)} == reach
    with pytest.raises(rw.IllegalAction):
        game.play(rw.Fortify("Argentina", "Egypt", 1))


def eliminate_japan(rules, mine, theirs):
    game = position({"Kamchatka": 50}, phase="attack", hands={0: mine, 2: theirs}, rules=rules)
    game.play(rw.Blitz("Kamchatka", "Japan"))
    game.play(rw.Occupy(3))
    return game


def test_classic_elimination_leaves_trading_to_the_next_turn():
    game = eliminate_japan(rw.Rules(), INFANTRY[:3], CAVALRY[:3])
    assert (game.phase, game.hand_sizes) == ("attack", (6, 0, 0))
    assert of_type(game.view(0).history, rw.Eliminated)[0].cards == tuple(CAVALRY[:3])
    assert of_type(game.view(1).history, rw.Eliminated) == [rw.Eliminated(2, 0, 3, None)]


def test_club_elimination_trades_at_once_and_still_earns_the_card():
    game = eliminate_japan(rw.Rules.club(), INFANTRY[:3], CAVALRY[:3])
    assert (game.phase, game.reserve) == ("reinforce", 0)
    with pytest.raises(rw.IllegalAction, match="must trade"):
        game.play(rw.EndPhase())
    for action in (rw.Trade(INFANTRY[:3]), rw.Trade(CAVALRY[:3]), rw.Place("Japan", 10)):
        game.play(action)
    assert game.phase == "attack"
    game.play(rw.EndPhase())
    game.play(rw.EndPhase())
    assert game.hand_sizes[0] == 1


def test_club_elimination_without_a_set_attacks_on():
    assert eliminate_japan(rw.Rules.club(), INFANTRY[:2], CAVALRY[:2]).phase == "attack"


def test_rounds_pass_over_a_first_seat_that_is_out():
    game = position({"Peru": 1}, third={}, to_move=1, first=2, phase="fortify")
    game.play(rw.EndPhase())
    assert (game.to_move, game.round) == (0, 2)


def test_the_last_conquest_wins_at_once_whatever_the_neutral_army_holds():
    owner = dict.fromkeys(rw.WORLD.territories, rw.NEUTRAL) | {"Peru": 0, "Brazil": 1}
    armies = dict.fromkeys(owner, 1) | {"Peru": 50}
    game = rw.Game.from_position(owner, armies, seats=2, phase="attack", seed=1)
    assert game.play(rw.Blitz("Peru", "Brazil"))[-1] == rw.Won(0)
    assert (game.phase, game.winner, game.armies["Brazil"]) == ("over", 0, 3)
    assert game.view(0).legal_actions() == []
