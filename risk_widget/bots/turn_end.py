"""What a turn did, and what the next round may make of the position that it left."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property

from ..engine.actions import Attack, Blitz
from ..engine.events import Conquered, Eliminated, Event, Traded
from .lines import without_defenders
from .search import Search
from .turns import Step

REPLIES = 24  # rounds that are played on from a turn's end


class TurnEnd:
    """As the mover saw it."""

    def __init__(self, turn: list[Step]) -> None:
        view = self.view = turn[-1].after.view(turn[0].before.turn)
        events = [event for step in turn for event in step.events]
        self._steps, self.actions = turn, [step.action for step in turn]
        self.conquests = [event for event in events if isinstance(event, Conquered)]
        self.traded = sum(event.armies for event in events if isinstance(event, Traded))
        self.armies = sum(view.armies[name] for name in view.territories())
        self.stack = max(view.territories(), key=view.armies.__getitem__)

    @cached_property
    def taken(self) -> set[str]:
        return {event.target for event in self.conquests}

    @cached_property
    def odds(self) -> dict[str, float]:
        """Of each territory that was attacked, the chance of taking it as the attack began."""
        odds = dict[str, float]()
        for step in self._steps:
            if isinstance(action := step.action, Attack | Blitz) and action.target not in odds:
                attacks = step.before.view(self.view.me).attacks()
                chances = {(each.source, each.target): each.chance for each in attacks}
                odds[action.target] = chances[action.source, action.target]
        return odds

    @cached_property
    def defeats(self) -> list[str]:
        """The territories that it attacked until it had no fair chance left."""
        hopes = {each.target for each in self.view.attacks() if each.chance > 0.5}
        return [name for name in self.odds if name not in self.taken and name not in hopes]

    @cached_property
    def _replies(self) -> list[tuple[Event, ...]]:
        replies, me = [], self.view.me
        for seed in range(REPLIES if self.view.phase != "over" else 0):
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

    def breaches(self, land: Collection[str]) -> Counter[str]:
        """In how many of the replies each territory was the first of some land to fall."""
        fallen = (
            [e.target for e in reply if isinstance(e, Conquered) and e.target in land][:1]
            for reply in self._replies
        )
        return Counter(name for first in fallen for name in first)
