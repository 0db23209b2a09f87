"""Why one turn was worse than another, in the game's words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ..engine.actions import Fortify
from ..engine.game import View
from ..engine.handovers import YOU
from ..inputs import count
from .phrases import held_continents, percent, placements_in
from .turn_end import REPLIES, TurnEnd
from .turns import Step

Theme = Literal["win", "wipe out", "break", "hold", "take", "survive", "restraint", "other"]

_MORE_OFTEN = 0.25  # than after the better turn, for a loss to be blamed on this one
_BETTER_ODDS, _SAFE_ODDS = 0.1, 0.8  # of winning one battle
_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Reason(NamedTuple):
    theme: Theme
    text: str


def _spelled(number: int, singular: str = "army", plural: str = "armies") -> str:
    words = count(number, singular, plural)
    return _WORDS[number] + words[1:] if 0 <= number < len(_WORDS) else words


def _is_likelier(played: Counter[int] | Counter[str], better: Counter[int] | Counter[str]) -> bool:
    return played.total() - better.total() >= _MORE_OFTEN * REPLIES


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

    def _guard(self, territory: str) -> str:
        view = self.played.view
        guard = f"with {_spelled(view.armies[territory])}"
        threat = max(view.enemy_neighbors(territory), key=lambda n: view.armies[n] or 0, default="")
        if not threat or (view.armies[threat] or 0) <= view.armies[territory]:
            return f"{guard} against armies that can be placed or brought up"
        return f"{guard} against {view.armies[threat]:,} in {threat}"

    def defeats(self) -> Iterator[Reason]:
        played, better = self.played, self.better
        for name in filter(better.taken.__contains__, played.defeats):
            if better.odds[name] - played.odds[name] >= _BETTER_ODDS:
                text = f"This attacked {name} with a chance of {percent(played.odds[name])}"
                yield Reason(
                    "other", f"{text}, where the better plan has {percent(better.odds[name])}."
                )

    def eliminations(self) -> Iterator[Reason]:
        played, better, me = self.played, self.better, self.start.me
        if me in better.view.winners and me not in played.view.winners:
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

    def capitals(self) -> Iterator[Reason]:
        played, better, me = self.played, self.better, self.start.me
        for name in self.start.capitals:
            if name in better.taken - played.taken:
                yield Reason("other", f"This did not take the capital in {name}.")
            is_ours = played.view.owner[name] == better.view.owner[name] == me
            if is_ours and _is_likelier(played.breaches([name]), better.breaches([name])):
                yield Reason("hold", f"This left the capital in {name} open, {self._guard(name)}.")

    def continents(self) -> Iterator[Reason]:
        played, better, me = self.played, self.better, self.start.me
        held, instead = held_continents(played.view, me), held_continents(better.view, me)
        for seat in self.rivals:
            for name, bonus in held_continents(played.view, seat).items():
                if name not in held_continents(better.view, seat):
                    text = f"This let {self.names[seat]} keep {name}, and {_spelled(bonus)} a turn."
                    yield Reason("break", text)
        for name, bonus in instead.items():
            if name not in held:
                yield Reason("take", f"This did not take {name}, worth {_spelled(bonus)} a turn.")
        for name in sorted(held.keys() & instead.keys(), key=lambda name: (-held[name], name)):
            land = self.start.board.continents[name].territories
            if _is_likelier(breaches := played.breaches(land), better.breaches(land)):
                entrance = breaches.most_common(1)[0][0]
                yield Reason(
                    "hold", f"This left {name} open at {entrance}, {self._guard(entrance)}."
                )

    def cards(self) -> Iterator[Reason]:
        played, better = self.played, self.better
        if better.conquests and not played.odds and self.start.rules.cards != "none":
            yield Reason("other", "This took no territory, and so earned no card.")
        if played.traded and not better.traded:
            text = f"This traded cards for {_spelled(played.traded)} before they were needed."
            yield Reason("other", text)
        if better.traded and not played.traded:
            text = f"This held a set whose {_spelled(better.traded)} were needed now."
            yield Reason("other", text)

    def armies(self) -> Iterator[Reason]:
        played, better = self.played, self.better
        gamble = min(played.taken, key=lambda name: (played.odds[name], name), default=None)
        least = min(_SAFE_ODDS, *(odds - _BETTER_ODDS for odds in (1, *better.odds.values())))
        if gamble and played.odds[gamble] < least:
            text = f"This staked too much on taking {gamble}"
            yield Reason("other", f"{text}, at a chance of {percent(played.odds[gamble])}.")
        has_fought_more = played.odds.keys() - better.odds.keys()
        if has_fought_more and better.armies - played.armies >= max(3, better.armies // 8):
            text = f"The attacks cost too much. They left {self.me} with {_spelled(played.armies)}"
            yield Reason("restraint", f"{text}, where the better plan keeps {better.armies:,}.")
        stack = f"{_spelled(played.view.armies[played.stack])} in {played.stack}"
        if played.stack not in played.view.borders() and better.stack in better.view.borders():
            yield Reason("other", f"This left {stack} with no enemy to attack.")
        if (more := len(better.conquests) - len(played.odds)) > 1:
            yield Reason("other", f"This stopped {_spelled(more, '', 'territories')} too soon.")
        if len(has_fought_more) > 2:
            fought, needed = (_spelled(len(t.odds), "battle", "battles") for t in (played, better))
            text = f"This spread {self.me} thin with {fought}, where the better plan has {needed}."
            yield Reason("restraint", text)
        is_misplaced = played.view.armies[played.stack] > (better.view.armies[played.stack] or 0)
        if played.stack != better.stack and is_misplaced:
            yield Reason("other", f"This left {stack}, when {better.stack} was the place to mass.")

    def moves(self) -> Iterator[Reason]:
        played, better = self.played, self.better
        ours, theirs = placements_in(played.actions), placements_in(better.actions)
        if ours - theirs and theirs - ours:
            (wrong, armies), (right, _) = (
                (ours - theirs).most_common()[0],
                (theirs - ours).most_common()[0],
            )
            yield Reason(
                "other", f"This placed {_spelled(armies)} on {wrong}, when {right} needed more."
            )
        for event in better.conquests:
            if event.target not in played.odds:
                yield Reason("other", f"This did not attack {event.target}.")
        for name in played.odds:
            if name not in better.odds:
                yield Reason("other", f"This attacked {name}, which was better left alone.")
        for action in better.actions:
            if isinstance(action, Fortify) and action not in played.actions:
                armies_moved = f"{_spelled(action.armies)} from {action.source} to {action.target}"
                yield Reason("other", f"This did not move {armies_moved}.")


def was_unlucky(played: TurnEnd, better: TurnEnd) -> bool:
    """Whether it lost one of the better turn's own battles, at much the same odds."""
    shared = filter(better.taken.__contains__, played.defeats)
    return any(better.odds[name] - played.odds[name] < _BETTER_ODDS for name in shared)


def reason_against(played: list[Step], better: list[Step], names: Sequence[str]) -> Reason:
    """The weightiest difference between what the two turns leave behind."""
    start = played[0].before
    compared = _Comparison(start.view(start.turn), TurnEnd(played), TurnEnd(better), names)
    weighty = compared.defeats, compared.eliminations, compared.capitals, compared.continents
    for kind in *weighty, compared.cards, compared.armies, compared.moves:
        for reason in kind():
            return reason
    return Reason("other", "This left the armies where they do less.")
