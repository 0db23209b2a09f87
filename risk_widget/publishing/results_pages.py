"""The pages of a tournament's site: the standings, a page for each bot, and the games."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from ..arena.analysis import summary
from ..arena.results import Results, summary_of
from ..inputs import count
from .markup import Content, document, tag
from .replay_page import replay_page, saved_replay

_MOST_IN_A_GRID = 60
_MOST_ERRORS = 20


def _table(headings: Iterable[Content], rows: Iterable[Iterable[Content]], kind: str) -> Element:
    """The first cell of a row heads it. A cell that is a `td` already is taken as it is."""

    def row(first: Content, *rest: Content) -> Element:
        cells = (c if getattr(c, "tag", "") == "td" else tag("td", c) for c in rest)
        return tag("tr", tag("th", first, scope="row"), *cells)

    head = tag("thead", tag("tr", *(tag("th", each, scope="col") for each in headings)))
    table = tag("table", head, tag("tbody", *(row(*each) for each in rows)), class_=kind)
    return tag("div", table, class_="scrolls", tabindex="0")


def _whisker(value: float, low: float, high: float, even: float, widest: float) -> Element:
    """An interval on a line, with a tick at the even share."""
    places = {"low": low, "high": high, "value": value, "even": even}
    style = ";".join(f"--{name}:{place / widest:.1%}" for name, place in places.items())
    return tag("td", tag("i"), tag("b"), class_="whisker", style=style, aria_hidden="true")


def _ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def _section(title: str, note: str, *content: Content) -> Element:
    return tag("section", tag("h2", title), tag("p", note, class_="note"), *content)


class ResultsPages:
    def __init__(self, results: Results, title: str, games: Sequence[int]) -> None:
        self._results, self._title, self._games = results, title, set(games)
        self._summary = summary_of(results)
        self._figures = summary.figures(results.standings)
        self.ranks = {bot: rank for rank, bot in enumerate(results.standings.index, 1)}

    def _link(self, bot: str, folder: str = "") -> Element:
        return tag("a", tag("bdi", bot), href=f"{folder}{self.ranks[bot]}.html")

    def _ranked(self, bot: str, folder: str = "") -> Element:
        return tag("span", tag("small", str(self.ranks[bot])), self._link(bot, folder))

    def _page(self, title: str, up: str, *content: Content) -> bytes:
        style = tag("link", rel="stylesheet", href=f"{up}assets/site.css")
        return document(title, [style], tag("body", tag("main", *content)))

    def index(self, left_out: Mapping[str, str]) -> bytes:
        absent = [tag("div", tag("h3", name), tag("pre", why)) for name, why in left_out.items()]
        return self._page(
            f"{self._title}: standings",
            "",
            tag("h1", self._title),
            tag("p", summary.headline(self._summary), " Choose a bot to see its games."),
            self._standings(list(self.ranks), "bots/"),
            self._places(list(self.ranks), "bots/"),
            self._grid() if 1 < len(self.ranks) <= _MOST_IN_A_GRID else None,
            _section("Left out", "These hand-ins did not play.", *absent) if absent else None,
        )

    def _standings(self, bots: list[str], folder: str) -> Element:
        standings, even = self._results.standings, 1 / self._summary.plan.sides
        widest = 1.05 * max(standings["high"].max(), even)

        def row(bot: str) -> list[Content]:
            own: Any = standings.loc[bot]
            rate, *rest = map(str, self._figures.loc[bot])
            bar = _whisker(own.win_rate, own.low, own.high, even, widest) if own.games else ""
            return [self._ranked(bot, folder), rate, bar, *rest, f"{own.forfeits:,.0f}"]

        first, *others = self._figures.columns
        note = (
            f"Win rates are per seat taken, so an even share is {even:.1%}, where the tick is. "
            "Bots whose intervals overlap widely may be in either order."
        )
        table = _table(["Bot", first, "", *others, "Forfeits"], map(row, bots), "standings")
        return _section("Standings", note, table)

    def _places(self, bots: list[str], folder: str) -> Element:
        places = self._results.places

        def row(bot: str) -> list[Content]:
            *shares, mean = places.loc[bot].fillna(0)
            cells = (
                tag("td", f"{s:.0%}", class_="share", style=f"--share:{s:.2f}") for s in shares
            )
            return [self._ranked(bot, folder), *cells, f"{mean:.2f}" if mean else "-"]

        headings = ["Bot", *(_ordinal(int(place)) for place in places.columns[:-1]), "Mean place"]
        note = "The share of a bot's seats that finished in each place. A forfeit comes last."
        return _section("Finishing places", note, _table(headings, map(row, bots), "places"))

    def _grid(self) -> Element:
        met: dict[Any, Any] = {row.Index: row for row in self._results.head_to_head.itertuples()}

        def cell(bot: str, rival: str) -> Element:
            if (pair := met.get((bot, rival))) is None:
                return tag("td", class_="own" if bot == rival else None)
            words = (
                f"{bot} against {rival}: {pair.low:.0%} to {pair.high:.0%} of {pair.games} games"
            )
            side, lead = "ahead" if pair.ahead > 0.5 else "behind", 2 * abs(pair.ahead - 0.5)
            style = f"--share:{lead:.2f}"
            return tag("td", f"{100 * pair.ahead:.0f}", class_=side, style=style, title=words)

        numbers = (tag("span", str(rank), title=bot) for bot, rank in self.ranks.items())
        rows = ([self._ranked(b, "bots/"), *(cell(b, r) for r in self.ranks)] for b in self.ranks)
        note = (
            "The percentage of their games in which the row's bot finished ahead of the column's. "
            "A pair meets in few games, so see the intervals on a bot's page."
        )
        return _section("Head to head", note, _table(["Bot", *numbers], rows, "grid"))

    def bot(self, bot: str) -> bytes:
        return self._page(
            f"{bot}: {self._title}",
            "../",
            tag("nav", tag("a", f"← {self._title}", href="../index.html")),
            tag("h1", bot),
            self._standings([bot], ""),
            self._games_of(bot),
            self._errors(bot),
            self._places([bot], ""),
            self._rivals(bot),
        )

    def _games_of(self, bot: str) -> Element | None:
        seats, games = self._results.seats, self._results.games
        own = seats[(seats["bot"] == bot) & seats["game"].isin(self._games)]
        errors = self._results.errors
        forfeited = set(errors["game"][errors["bot"] == bot])

        def row(number: Any, seat: Any) -> list[Content]:
            game: Any = games.loc[number]
            place = "-" if seat["place"].isna().all() else _ordinal(seat["place"].min())
            finish = "Won" if seat["won"].any() else "Forfeit" if number in forfeited else place
            rivals = ", ".join(name for name in game.lineup if name != bot)
            link = tag("a", f"Game {number}", href=f"../games/{number}.html")
            return [link, finish, str(game.rounds), tag("td", rivals, class_="words")]

        rows = [row(*each) for each in own.groupby("game")]
        note = f"You can step through {count(len(rows), 'game', 'games')} of this bot's."
        table = _table(["Game", "Finish", "Rounds", "Against"], rows, "games")
        return _section("Games", note, table) if rows else None

    def _errors(self, bot: str) -> Element:
        errors = self._results.errors
        own = errors[errors["bot"] == bot]
        kinds = sorted((same for _, same in own.groupby("traceback")), key=len, reverse=True)

        def told(same: Any) -> Element:
            shown = same[same["game"].isin(self._games)]
            first = (shown if len(shown) else same).iloc[0]
            when = "at the start" if first.phase == "start" else f"in the {first.phase} phase"
            example = f"round {first['round']} of game {first.game}"
            link = tag("a", example, href=f"../games/{first.game}.html#{first.step}")
            words = f"In {count(len(same), 'game', 'games')}, such as {when} of "
            line = tag("p", words, link if len(shown) else example, ":")
            return tag("div", line, tag("pre", first.traceback))

        note = f"It forfeited {count(len(own), 'game', 'games')}." if len(own) else "It had none."
        return _section("Errors", note, *map(told, kinds[:_MOST_ERRORS]))

    def _rivals(self, bot: str) -> Element | None:
        pairs: Any = self._results.head_to_head.reset_index()
        own = sorted(pairs[pairs["bot"] == bot].itertuples(), key=lambda p: self.ranks[p.rival])
        rows: list[list[Content]] = [
            [
                self._ranked(pair.rival),
                f"{pair.ahead:.0%}",
                _whisker(pair.ahead, pair.low, pair.high, 0.5, 1),
                f"{pair.low:.0%} to {pair.high:.0%}",
                f"{pair.games:,}",
            ]
            for pair in own
        ]
        table = _table(["Rival", "Ahead", "", "95% interval", "Games"], rows, "rivals")
        note = "The share of their games in which it finished ahead of each rival."
        return _section("Head to head", note, table) if rows else None

    def game(self, number: int) -> bytes:
        row: Any = self._results.games.loc[number]
        errors = self._results.errors
        links = [self._link(bot, "../bots/") for bot in dict.fromkeys(row.lineup)]
        forfeits = [
            tag("a", f"{each.bot} forfeited in round {each.round}", href=f"#{each.step}")
            for each in errors[errors["game"] == number].itertuples()
        ]
        back = tag("a", f"← {self._title}", href="../index.html")
        return replay_page(
            f"Game {number}: {self._title}",
            saved_replay(self._results.game(number)),
            tag("link", rel="stylesheet", href="../assets/replay.css"),
            tag("script", src="../assets/replay.js"),
            tag("nav", back, tag("b", f"Game {number}"), *links, *forfeits, class_="rw-site-links"),
        )
