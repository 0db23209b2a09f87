"""Why one turn was worse than another, in the game's words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from ..engine.events import Conquered, Eliminated, Event, Traded
from ..engine.game import View
from ..engine.handovers import YOU
from ..inputs import count
from .lines import without_defenders
from .search import Search
from .turns import Step

Theme = Literal["win", "wipe out", "break", "hold", "take", "survive", "restraint", "other"]

_REPLIES = 24  # rounds that are played on from a turn's end, to see what it leads to
_MORE_OFTEN = 0.25  # than after the better turn, for a loss to be blamed on this one
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Reason(NamedTuple):
    theme: Theme
    text: str


def _spelled(number: int, singular: str = "army", plural: str = "armies") -> str:
    words = count(number, singular, plural)
    return _WORDS[number] + words[1:] if 0 <= number < len(_WORDS) else words


def _continents(view: View, seat: int) -> dict[str, int]:
    """The bonus of each that the seat holds."""
    progress = view.continent_progress(seat).items()
    return {name: each.bonus for name, each in progress if not each.missing and each.bonus > 0}


class TurnEnd:
    """What a turn did, and the position that it left, as the mover saw them."""

    def __init__(self, turn: list[Step]) -> None:
        view = self.view = turn[-1].after.view(turn[0].before.turn)
        events = [event for step in turn for event in step.events]
        self.conquests = [event for event in events if isinstance(event, Conquered)]
        self.traded = sum(event.armies for event in events if isinstance(event, Traded))
        self.armies = sum(view.armies[name] for name in view.territories())
        self.stack = max(view.territories(), key=view.armies.__getitem__)

    @cached_property
    def _replies(self) -> list[tuple[Event, ...]]:
        replies, me = [], self.view.me
        for seed in range(_REPLIES if self.view.phase != "over" else 0):
            game, bot = without_defenders(self.view.sample(seed)), Search("tricky")
            bot.start(self.view, seed)
            while game.turn != me and game.phase != "over" and me in game.standing:
                game.play(bot.act(game.view(game.to_move)))
            replies.append(game.history)
        return replies

    def killers(self, seat: int) -> Counter[int]:
        """In how many of the replies each rival wiped the seat out."""
        events = (event for reply in self._replies for event in reply)
        return Counter(e.by for e in events if isinstance(e, Eliminated) and e.seat == seat)

    def breaches(self, continent: str) -> Counter[str]:
        """In how many of the replies each territory was the first of the continent to fall."""
        land = self.view.board.continents[continent].territories
        fallen = (
            [e.target for e in reply if isinstance(e, Conquered) and e.target in land][:1]
            for reply in self._replies
        )
        return Counter(name for first in fallen for name in first)


def _is_likelier(played: Counter[int] | Counter[str], better: Counter[int] | Counter[str]) -> bool:
    return played.total() - better.total() >= _MORE_OFTEN * _REPLIES


class _Comparison:
    """Each method yields the reasons of one kind that apply."""

    def __init__(self, start: View, played: TurnEnd, better: TurnEnd, names: Sequence[str]) -> None:
        self.start, self.played, self.better = start, played, better
        self.names = ["you" if name == YOU else name for name in names]
        self.me, friendly = self.names[start.me], (start.me, *start.allies)
        # Under fog nobody knows how much a rival has left.
        self.rivals = [s for s in start.standing if s not in friendly and not start.rules.fog]

    def _plight(self, seat: int) -> str:
        view = self.played.view
        cards = _spelled(view.hand_sizes[seat], "card", "cards")
        return f"{cards} and {_spelled(len(view.territories(seat)), 'territory', 'territories')}"

    def eliminations(self) -> Iterator[Reason]:
        played, better, me = self.played, self.better, self.start.me
        if me in better.view.winners:
            yield Reason("win", "This passed up a chance to win the game at once.")
        left = [seat for seat in self.rivals if seat in played.view.standing]
        for seat in left:
            if seat not in better.view.standing:
                text = f"This left {self.names[seat]} with {self._plight(seat)}"
                yield Reason("wipe out", f"{text}, within reach of being wiped out this turn.")
        if _is_likelier(killers := played.killers(me), better.killers(me)):
            killer = self.names[killers.most_common(1)[0][0]]
            text = f"This left {self.me} with {self._plight(me)}, for {killer} to wipe out."
            yield Reason("survive", text)
        for seat in left:
            if _is_likelier(killers := played.killers(seat), better.killers(seat)):
                killer = self.names[killers.most_common(1)[0][0]]
                text = (
                    f"This left {self.names[seat]} with {self._plight(seat)}, for {killer} to take."
                )
                yield Reason("restraint", text)

    def continents(self) -> Iterator[Reason]:
        played, better, me = self.played, self.better, self.start.me
        held, instead = _continents(played.view, me), _continents(better.view, me)
        for name in sorted(held.keys() & instead.keys(), key=lambda name: (-held[name], name)):
            if _is_likelier(breaches := played.breaches(name), better.breaches(name)):
                entrance = breaches.most_common(1)[0][0]
                guards = _spelled(played.view.armies[entrance])
                yield Reason("hold", f"This left {name} open at {entrance}, with {guards} there.")
        for seat in self.rivals:
            for name, bonus in _continents(played.view, seat).items():
                if name not in _continents(better.view, seat):
                    text = f"This let {self.names[seat]} keep {name}, and {_spelled(bonus)} a turn."
                    yield Reason("break", text)
        for name, bonus in instead.items():
            if name not in held:
                yield Reason("take", f"This did not take {name}, worth {_spelled(bonus)} a turn.")

    def cards(self) -> Iterator[Reason]:
        played, better = self.played, self.better
        if better.conquests and not played.conquests and self.start.rules.cards != "none":
            yield Reason("other", "This took no territory, and so earned no card.")
        if played.traded and not better.traded:
            text = f"This traded cards for {_spelled(played.traded)} before they were needed."
            yield Reason("other", text)
        if better.traded and not played.traded:
            text = f"This held a set whose {_spelled(better.traded)} were needed now."
            yield Reason("other", text)

    def armies(self) -> Iterator[Reason]:
        played, better = self.played, self.better
        if better.armies - played.armies >= max(3, better.armies // 8):
            text = f"The attacks cost too much. They left {self.me} with {_spelled(played.armies)}"
            yield Reason("restraint", f"{text}, where the better plan keeps {better.armies:,}.")
        stack = f"{_spelled(played.view.armies[played.stack])} in {played.stack}"
        if played.stack not in played.view.borders() and better.stack in better.view.borders():
            yield Reason("other", f"This left {stack} with no enemy to attack.")
        if (more := len(better.conquests) - len(played.conquests)) > 1:
            yield Reason("other", f"This stopped {_spelled(more, '', 'territories')} too soon.")
        if played.stack != better.stack:
            yield Reason("other", f"This left {stack}, when {better.stack} was the place to mass.")


def reason_against(played: list[Step], better: list[Step], names: Sequence[str]) -> Reason:
    """The weightiest difference between what the two turns leave behind."""
    start = played[0].before
    compared = _Comparison(start.view(start.turn), TurnEnd(played), TurnEnd(better), names)
    for kind in compared.eliminations, compared.continents, compared.cards, compared.armies:
        for reason in kind():
            return reason
    return Reason("other", "This left the armies where they do less.")
