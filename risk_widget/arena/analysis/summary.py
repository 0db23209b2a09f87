"""A tournament's results in words and a table, for a cell or a terminal."""

from html import escape
from typing import Any, NamedTuple

import pandas as pd

from ...inputs import count
from ..planning.settings import TournamentPlan
from ..storage.played_games import UNFINISHED, PlayedGames

_MOST_ERRORS_SHOWN = 5


class Summary(NamedTuple):
    plan: TournamentPlan
    played: PlayedGames
    standings: pd.DataFrame
    errors: pd.DataFrame
    interrupted: bool


def headline(results: Summary) -> str:
    plan = results.plan
    games = count(len(results.played.rows), "game", "games")
    deals = count(len(results.played.rows) // plan.games_a_deal, "deal", "deals")
    teams = f" in {plan.sides} teams" if plan.rules.teams else ""
    stopped = " Interrupted." if results.interrupted else ""
    return f"{games} on {deals}, {plan.seats} seats{teams}, seed {plan.seed}.{stopped}"


def _notes(results: Summary) -> list[str]:
    even = 1 / results.plan.sides
    return [f"Win rates are per seat taken, so an even share is {even:.1%}.", *mishaps(results)]


def mishaps(results: Summary) -> list[str]:
    plan, notes = results.plan, []
    if unfinished := int((results.played.rows["winner"] == UNFINISHED).sum()):
        games = count(unfinished, "unfinished game", "unfinished games")
        notes.append(f"Nobody won the {games}. The limit is {plan.max_rounds} rounds.")
    commonest = results.errors.value_counts(["bot", "error"]).reset_index().drop_duplicates("bot")
    for bot, error, _ in commonest.head(_MOST_ERRORS_SHOWN).itertuples(index=False):
        forfeits = count(int(results.standings["forfeits"][bot]), "game", "games")
        notes.append(f"{bot} forfeited {forfeits}, as with {error}")
    if len(commonest) > _MOST_ERRORS_SHOWN:
        notes.append(f"{len(commonest) - _MOST_ERRORS_SHOWN} more bots forfeited.")
    return notes


def figures(standings: pd.DataFrame) -> pd.DataFrame:
    def cells(row: Any) -> dict[str, str]:
        shown = {
            "Win rate": f"{row.win_rate:.1%}",
            "95% interval": f"{row.low:.1%} to {row.high:.1%}",
            "Wins": f"{row.wins:,}",
            "Seats": f"{row.games:,}",
            "Rating": f"{row.rating:.0f} ± {row.rating_margin:.0f}",
            "Time a turn": duration(row.ms_per_turn),
        }
        shown["Rating"] = "-" if pd.isna(row.rating) else shown["Rating"]
        return shown if row.games else dict.fromkeys(shown, "-")

    return pd.DataFrame(map(cells, standings.itertuples()), list(standings.index))


def duration(milliseconds: float) -> str:
    if milliseconds < 0.9995:
        return f"{1000 * milliseconds:.3g} µs"
    return f"{milliseconds:.3g} ms" if milliseconds < 999.5 else f"{milliseconds / 1000:.3g} s"


def as_text(results: Summary) -> str:
    return "\n".join([headline(results), figures(results.standings).to_string(), *_notes(results)])


def _whisker(row: Any, even: float, widest: float) -> str:
    """An interval on a line, with a tick at the even share. Its color follows the theme."""

    def mark(left: float, right: float, height: int, style: str) -> str:
        place = f"left:{left / widest:.1%};width:{(right - left) / widest:.1%}"
        box = f"top:{7 - height // 2}px;height:{height}px;min-width:2px"
        return f'<div style="position:absolute;{place};{box};background:{style}"></div>'

    marks = mark(even, even, 14, "currentColor;opacity:.25")
    if row.games:
        marks += mark(row.low, row.high, 6, "#3f83d9;border-radius:3px")
        marks += mark(row.win_rate, row.win_rate, 10, "currentColor")
    return f'<div aria-hidden="true" style="position:relative;width:9em;height:14px">{marks}</div>'


def _unbroken(text: str) -> str:
    return escape(text).replace(" ", "&nbsp;")


def as_html(results: Summary) -> str:
    standings, even = results.standings, 1 / results.plan.sides
    widest = 1.05 * max(standings["high"].max(), even)
    table = figures(standings).map(_unbroken).rename(index=escape, columns=_unbroken)
    table.insert(1, "", [_whisker(row, even, widest) for row in standings.itertuples()])
    with pd.option_context("display.max_colwidth", None):
        html = table.to_html(escape=False, border=0)
    return page([headline(results)], html, _notes(results))


def page(above: list[str], html: str, below: list[str]) -> str:
    """Lines of plain text around some HTML. The classes keep a "$" from starting a formula."""
    head = "".join(f"<p><strong>{escape(line)}</strong></p>" for line in above)
    foot = f"<p>{'<br>'.join(map(escape, below))}</p>"
    body = f'<div style="overflow-x:auto">{html}</div>'
    return f'<div class="tex2jax_ignore mathjax_ignore">{head}{body}{foot}</div>'
