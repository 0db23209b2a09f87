"""The log: one viewer's events as short sentences."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from ...engine import events
from ...engine.handovers import YOU
from ...engine.public_state import team_of
from ...engine.rules import NEUTRAL, Rules
from ...inputs import count
from ...odds.cached import pairs_won
from .messages import Line, LogPart

_LINES_SENT = 300


class _Run(NamedTuple):
    """The last line, while more of the same can be added to it."""

    subject: tuple[object, ...]
    totals: tuple[int, int]
    places: frozenset[str] = frozenset()


class Log(msgspec.Struct):
    """A copy shares the settled lines, so it costs no more in a long game than in a short one."""

    names: Sequence[str]
    round: int
    turn: int
    rules: Rules
    told: int = 0  # events
    settled_events: int = 0  # these and the settled lines can no longer be taken back
    _settled: tuple[Line, ...] = ()
    _recent: list[Line] = []
    _run: _Run | None = None

    def __post_init__(self) -> None:
        self._settled = self._settled or ((None, f"Round {self.round}"),)

    def __len__(self) -> int:
        return len(self._settled) + len(self._recent)

    def __getitem__(self, index: int) -> Line:
        index, settled = range(len(self))[index], len(self._settled)
        return self._settled[index] if index < settled else self._recent[index - settled]

    def copy(self) -> "Log":
        return msgspec.structs.replace(self, _recent=self._recent.copy())

    def say(self, seat: int | None, text: str) -> None:
        self._recent.append((seat, text))
        self._run = None

    def rename(self, names: Sequence[str]) -> None:
        """A name changes only when "You" resign."""
        self.say(self.names.index(YOU), "You resigned")
        self.names = names

    def add(self, happened: Iterable[events.Event]) -> int:
        """Returns the index of the first line that changed."""
        earlier = self[last := len(self) - 1]
        for event in happened:
            turn = self.round, self.turn
            self._add(event)
            self.told += 1
            if turn != (self.round, self.turn):  # set-up can be taken back from the first turn
                self._settled, self._recent = self._settled + tuple(self._recent), []
                self.settled_events = self.told
        return last + (self[last] is earlier)

    def retell_turn(self, happened: Iterable[events.Event]) -> int:
        """As `add`, for all that follows the settled events in a history that has got shorter."""
        first, self._recent = len(self._settled), []
        self.told, self._run = self.settled_events, None
        self.add(happened)
        return first

    def part(self, first: int) -> LogPart:
        first, settled = max(first, len(self) - _LINES_SENT), self._settled
        lines = [*settled[first:], *self._recent[max(0, first - len(settled)) :]]
        return {"first": first, "lines": lines}

    def _name(self, seat: int, inside: bool = False) -> str:
        name = "Neutral" if seat == NEUTRAL else self.names[seat]
        return "you" if inside and name == YOU else name

    def _continue(self, subject: tuple[object, ...]) -> _Run:
        """Take back the last line if it was about `subject`, and return its totals."""
        if self._run and self._run.subject == subject:
            self._recent.pop()
            return self._run
        return _Run(subject, (0, 0))

    def _fight(self, source: str | None, target: str | None, lost: int, destroyed: int) -> None:
        run = self._continue((source, target))
        lost, destroyed = run.totals[0] + lost, run.totals[1] + destroyed
        aim = target or f"into the fog beyond {source}"
        losses = f"{lost:,} lost, {destroyed:,} destroyed"
        self.say(self.turn, f"{self._name(self.turn)} attacked {aim}: {losses}")
        self._run = _Run(run.subject, (lost, destroyed))

    def _add(self, event: events.Event) -> None:
        match event:
            case events.TurnBegan(seat, round):
                self.turn, self._run = seat, None
                if round != self.round:
                    self.round = round
                    self.say(None, f"Round {round}")
            case events.Placed(seat, territory, armies):
                run = self._continue(("placed", seat))
                total, places = run.totals[0] + armies, run.places | {territory}
                where = territory if len(places) == 1 else f"{len(places)} territories"
                self.say(seat, f"{self._name(seat)} placed {total:,} in {where}")
                self._run = _Run(run.subject, (total, 0), places)
            case events.Rolled(source, target, attack, defense):
                won = pairs_won(attack, defense, self.rules.dice)
                self._fight(source, target, won.count(False), won.count(True))
            case events.Blitzed(source, target, lost, destroyed):
                self._fight(source, target, lost, destroyed)
            case events.Conquered(seat, source, target, loser):
                lost = self._continue((source, target)).totals[0]
                prize = f"a territory in the fog beyond {source}"
                if target is not None:
                    prize = f"{target} from {self._name(loser, inside=True)}"
                took = f"{self._name(seat)} took {prize}"
                self.say(seat, f"{took}, losing {lost:,}" if lost else took)
            case events.Claimed(seat, territory):
                self.say(seat, f"{self._name(seat)} claimed {territory}")
            case events.CapitalRevealed(seat, territory):
                self.say(seat, f"{self._name(seat)} chose {territory} as a capital")
            case events.Missed(seat):
                self.say(seat, f"{self._name(seat)} missed a turn")
            case events.Removed(seat, heir):
                fate = "turns neutral" if heir == NEUTRAL else f"goes to {self._name(heir, True)}"
                self.say(seat, f"{self._name(seat)} missed three turns running. The land {fate}")
            case events.Traded(seat, _, armies):
                self.say(seat, f"{self._name(seat)} traded a set for {armies:,}")
            case events.BonusPlaced(seat, territory, armies):
                self.say(seat, f"{self._name(seat)} got a card bonus of {armies:,} in {territory}")
            case events.Eliminated(seat, by, cards):
                text = f"{self._name(by)} eliminated {self._name(seat, inside=True)}"
                self.say(by, f"{text} and took {count(cards, 'card', 'cards')}" if cards else text)
            case events.Fortified(seat, source, target, armies):
                route = f"from {source or 'the fog'} to {target or 'the fog'}"
                self.say(seat, f"{self._name(seat)} moved {armies:,} {route}")
            case events.Drew(seat):
                self.say(seat, f"{self._name(seat)} drew a card")
            case events.Won(seat):
                team = team_of(seat, len(self.names), self.rules)
                self.say(seat, f"{' and '.join(map(self._name, team))} won the game")
