"""A table's options for its next game, and the game that they come to."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Protocol

from ..bots.base import Bot
from ..bots.kinds import built_in_kind, chooses_defense
from ..bots.search import LEVELS, STAND_IN_LEVEL, Search
from ..engine.board import WORLD, Board
from ..engine.game import Game
from ..engine.rules import RULESETS, Rules
from ..table.messages import Json


class Traits(Protocol):
    opponents: Any
    level: Any
    ruleset: Any
    cards: Any
    setup: Any
    always_defend_most: Any
    show_chances: Any


class GameOptions:
    """The traits, and what "custom" stands for in them. `people` is 1, or 0 to watch."""

    def __init__(
        self,
        traits: Traits,
        set_traits: Callable[[Json], None],
        own_bots: Sequence[Bot],
        rules: Rules,
        board: Board | None,
        people: int,
    ) -> None:
        self.traits, self._set_traits = traits, set_traits
        self.own_bots, self._custom_rules, self.people = own_bots, rules, people
        self.given_board, self.board = board, board or WORLD

    @property
    def rules(self) -> Rules:
        ruleset = RULESETS.get(self.traits.ruleset, self._custom_rules)
        return replace(ruleset, cards=self.traits.cards, setup=self.traits.setup)

    def bots(self, count: int) -> list[Bot]:
        if self.traits.level != "custom":
            return [Search(self.traits.level) for _ in range(count)]
        missing = count - len(self.own_bots)
        return [*self.own_bots[:count], *(Search(STAND_IN_LEVEL) for _ in range(missing))]

    def deal(self, bots: Sequence[Bot], rules: Rules, seed: int, board: Board) -> Game:
        asked = [True] * self.people + [chooses_defense(bot) for bot in bots]
        defenders = [seat for seat, is_asked in enumerate(asked) if is_asked]
        return Game(len(asked), rules, seed, board, defenders)

    def take_from(self, game: Game, bots: Sequence[Bot]) -> None:
        """So that the next game is like one that has been loaded."""
        kinds, traits = {built_in_kind(bot) for bot in bots}, traits_for(game.rules)
        level = next((level for level in LEVELS if kinds == {level}), "custom")
        if level == "custom":
            self.own_bots = self.own_bots or bots
        if traits["ruleset"] == "custom":
            self._custom_rules = game.rules
        self.board = game.board
        self._set_traits({**traits, "level": level, "opponents": game.seats - self.people})


def check_seats(seats: int, board: Board) -> None:
    """As a deal would, in the words of a map picker."""
    if seats > (size := len(board.territories)):
        raise ValueError(
            f"{board.name or 'This map'} has {size} territories, too few for {seats} seats. "
            "Pick a larger map, or play with fewer seats"
        )


def traits_for(rules: Rules) -> Json:
    basics = replace(rules, cards="incremental", setup="random")
    ruleset = next((name for name in RULESETS if RULESETS[name] == basics), "custom")
    return {"ruleset": ruleset, "cards": rules.cards, "setup": rules.setup}
