"""Results, their statistics and plots, rw.compare and rw.sweep."""

import pickle

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import risk_widget as rw
from benchmarks import simulated
from risk_widget.bots import Greedy, Random

from .helpers import SMALL, Attacker, tournament

ODD_NAME = r"<b>$\oops$"


@pytest.fixture(scope="module")
def results():
    return tournament({ODD_NAME: Attacker(), "greedy": Greedy(), "_r": Random()}, 60, max_rounds=14)


def test_the_tables_agree_with_each_other(results):
    games, standings, seats = results.games, results.standings, results.seats
    assert list(standings.columns[:6]) == ["games", "wins", "win_rate", "low", "high", "rating"]
    assert standings.games.to_dict() == games.lineup.explode().value_counts().to_dict()
    assert standings.wins.to_dict() == seats.groupby("bot").won.sum().to_dict()
    assert standings.wins["greedy"] == (games.winner == "greedy").sum()
    assert (standings.win_rate == standings.wins / standings.games).all()
    assert standings.win_rate.between(standings.low, standings.high).all()
    assert results.turn_order.wins.to_dict() == seats.groupby("order").won.sum().to_dict()
    assert standings.unfinished.sum() == 4 * games.winner.isna().sum() > 0
    assert pickle.loads(pickle.dumps(results)).standings.equals(standings)


@pytest.mark.parametrize("seats", [2, 4])
def test_starting_territories_count_for_the_seat_that_was_dealt_them(seats):
    results = tournament([Greedy()], 30, seats=seats)
    owners = np.array([rw.Game(seats, seed=seed).owner["Siam"] for seed in results.games.seed])
    expected = [(owners != rw.NEUTRAL).sum(), (results.games.winner_seat == owners).sum()]
    assert results.starting_territories.loc["Siam", ["games", "wins"]].tolist() == expected


def test_a_bot_that_never_won_or_never_played_is_not_given_a_precise_figure(results):
    hopeless = results.standings.loc["_r"]
    assert (hopeless.low, hopeless.wins) == (0, 0)
    assert hopeless.high > 0.02
    assert hopeless.rating_margin > 300
    few = tournament([Greedy()] * 6, 2, seats=2)
    assert few.standings[["win_rate", "rating"]].isna().sum().tolist() == [4, 4]
    assert "nan" not in repr(few)


def test_the_summary_reads_well_and_names_stay_text(results):
    assert "60 games on 15 deals, 4 seats, seed 1." in repr(results)
    assert "unfinished games. The limit is 14 rounds" in repr(results)
    assert "&lt;b&gt;" in results._repr_html_()
    assert "<b>" not in results._repr_html_()
    with pytest.raises(ValueError, match="no game 60"):
        results.game(60)


@pytest.mark.parametrize("shared", [0, 0.5])
def test_the_intervals_cover_about_95_percent_however_alike_a_deals_games_are(shared):
    rates, ratings = simulated.coverage([0.5, 1, 1, 2, 3], 60, shared, runs=200)
    assert 0.93 <= rates <= 0.975
    assert 0.93 <= ratings <= 0.975


def test_ratings_recover_the_true_strengths():
    standings = simulated.results([1, 10, 4], 25_000, 0, seed=1).standings
    expected = {
        name: 1500 + 400 * np.log10(s / 5) for name, s in zip("012", [1, 10, 4], strict=True)
    }
    assert standings.rating.to_dict() == pytest.approx(expected, abs=8)


@pytest.mark.parametrize("shared", [0, 0.5])
@pytest.mark.parametrize(
    ("difference", "right"), [(0, "no real difference"), (0.05, "better"), (-0.1, "worse")]
)
def test_the_sequential_test_keeps_its_error_rate(difference, right, shared):
    found, held, _ = simulated.verdicts(difference, shared, runs=200)
    assert min(found[right] / 200, held) >= 0.95


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_compare_stops_with_each_verdict(seats):
    def compare(a, b, **options):
        return rw.compare(a, b, seats, seed=1, progress=False, max_rounds=40, **options)

    better = compare(Greedy(), Random())
    rates = better.results.standings.win_rate
    assert (better.verdict, better.games) == ("better", len(better.results))
    assert 0 < better.low < better.difference <= better.high
    assert better.difference == pytest.approx(rates["Greedy"] - rates["Random"])
    assert "Greedy is better than Random" in repr(better)
    assert repr(compare(Greedy(), Random(), n_jobs=2)) == repr(better)
    assert compare(Random(), Greedy()).verdict == "worse"
    same = compare(Greedy(), Greedy(), names=("<i>", "old"))
    assert same.verdict == "no real difference"
    assert -0.05 <= same.low < same.high <= 0.05
    assert "<i>" not in same._repr_html_()
    assert compare(Greedy(), Greedy(), max_games=12).verdict == "undecided"


def test_games_that_nobody_won_prove_no_likeness():
    assert rw.compare(Greedy(), Random(), max_rounds=1, progress=False).verdict == "undecided"


def test_results_are_saved_whole_and_never_over_others(results):
    results.save("kept.db")
    loaded = rw.Results.load("kept.db")
    assert loaded.standings.equals(results.standings)
    assert loaded.game(59).history == results.game(59).history
    with pytest.raises(ValueError, match="already holds"):
        results.save("kept.db")


def test_compare_reports_a_fault():
    with pytest.raises(rw.BotError, match="ZeroDivisionError"):
        rw.compare(lambda view: 1 / 0, Greedy(), progress=False)


def attack_function(view, odds=0.5):
    return Attacker(odds).attack(view) if view.phase == "attack" else None


@pytest.mark.parametrize("mine", [Attacker, attack_function, lambda _=0, odds=1: Attacker(odds)])
def test_a_sweep_is_one_tournament_a_setting(mine):
    over = {"odds": np.array([0.3, 0.9]), "Cards": ["fixed"], "seats": range(2, 4)}
    table = rw.sweep({"mine": mine, "g": Greedy()}, over, 12, seed=1, progress=False, max_rounds=20)
    assert (list(table.columns[:5]), len(table)) == (["odds", "cards", "seats", "bot", "games"], 8)
    bots = {"mine": Attacker(0.9), "g": Greedy()}
    alone = tournament(bots, 12, seats=3, rules=rw.Rules(cards="fixed"), max_rounds=20).standings
    swept = table.query("odds == 0.9 and seats == 3").set_index("bot")
    assert swept[["wins", "low", "rating"]].equals(alone[["wins", "low", "rating"]])


def test_a_sweep_that_fails_keeps_the_settings_before():
    with pytest.raises(rw.BotError, match="sweep was at") as caught:
        rw.sweep({"mine": Attacker}, {"odds": [0.5, 0.6, None]}, 1, progress=False)
    assert caught.value.table.odds.tolist() == [0.5, 0.6]


def test_a_sweep_can_keep_another_table():
    over = {"rules": [rw.Rules(), rw.Rules.club()]}
    table = rw.sweep({"g": Greedy()}, over, 5, progress=False, measure=lambda r: r.turn_order)
    assert table.order.tolist() == [1, 2, 3, 4] * 2


@pytest.mark.parametrize(
    ("over", "cause"),
    [
        ({"odds": [0.5]}, "as its class"),
        ({"cards": "fixed"}, "list of values"),
        ({"cards": ["fixed", "rising"]}, "no cards rule called 'rising'"),
        ({"seats": []}, "number of settings"),
        ({"seats": range(10**12)}, "number of settings"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_game(over, cause):
    with pytest.raises(ValueError, match=cause):
        rw.sweep({"mine": Attacker(None)}, over)


def test_turn_stats_follow_a_game_to_its_end():
    game = rw.play([Greedy()] * 3, seed=1)
    stats = rw.turn_stats(game)
    first, last = stats[stats.turn == 0], stats[stats.turn == stats.turn.max()]
    assert (first.armies.tolist(), set(first["round"])) == ([35] * 3, {1})
    assert sorted(last.territories) == [0, 0, 42]
    assert last.armies.sum() == sum(game.armies.values())
    assert stats["round"].is_monotonic_increasing


def test_every_plot_draws_on_the_axes_that_it_is_given(results):
    figure = Figure()
    rates, order, lengths, land, game = figure.subplots(5)
    assert results.plot_win_rates(ax=rates) is rates
    assert results.plot_turn_order(ax=order) is order
    assert results.plot_lengths(ax=lengths) is lengths
    assert results.plot_starting_territories(ax=land) is land
    assert rw.plot_game(results.game(0), "Income", ax=game) is game
    figure.savefig("plots.png")  # a name that was read as a formula would fail here
    assert list(rates.lines[0].get_xdata()) == results.standings.win_rate.tolist()
    assert [bar.get_height() for bar in order.patches] == results.turn_order.win_rate.tolist()
    assert sum(bar.get_height() for bar in lengths.patches) == results.games.winner.count()
    assert len(game.get_legend().get_texts()) == 4


def test_the_map_is_colored_by_any_figure():
    figures = pd.Series({"ash ": 1, "Elm": 3, "Fen": None})
    ax = rw.plot_map(figures, Figure().subplots(), board=SMALL, cmap="gray")
    colors = {patch.get_gid(): patch.get_facecolor()[0] for patch in ax.patches}
    assert (colors["Ash"], colors["Elm"], colors["Fen"]) == (0, 1, colors["Glen"])
    for values, cause in [({"Perú": 1}, "Did you mean 'Peru'"), ({"Peru": "x"}, "a number")]:
        with pytest.raises(ValueError, match=cause):
            rw.plot_map(values)
