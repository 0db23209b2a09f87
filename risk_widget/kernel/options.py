"""A table's options for its next game, and the game that they come to."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Protocol

from ..bots.base import Bot
from ..bots.kinds import chooses_defense
from ..bots.search import STAND_IN_LEVEL
from ..engine.board import WORLD, Board
from ..engine.game import Game
from ..engine.rules import DEFAULTS, RULESETS, Rules
from ..table.messages import Json
from .lineup import Players, bots_by_seat, common_level, people_in, styled_bots


class Traits(Protocol):
    opponents: Any
    level: Any
    ruleset: Any
    cards: Any
    setup: Any
    always_defend_most: Any
    show_chances: Any


class GameOptions:
    """The traits, and what "custom" stands for in them. Without `players`, bots play alone."""

    def __init__(
        self,
        traits: Traits,
        set_traits: Callable[[Json], None],
        own_bots: Sequence[Bot],
        rules: Rules,
        board: Board | None,
        players: Players,
    ) -> None:
        self.traits, self._set_traits = traits, set_traits
        self.own_bots, self._custom_rules, self.players = own_bots, rules, players
        self.given_board, self.board = board, board or WORLD

    @property
    def people(self) -> int:
        return len(people_in(self.players))

    @property
    def rules(self) -> Rules:
        ruleset, custom = RULESETS.get(self.traits.ruleset, self._custom_rules), self._custom_rules
        cards, cap = self.traits.cards, DEFAULTS["card_cap"]
        cards, cap = (custom.cards, custom.card_cap) if cards == "custom" else (cards, cap)
        return replace(ruleset, cards=cards, card_cap=cap, setup=self.traits.setup)

    def set_rules(self, rules: Rules) -> None:
        traits = traits_for(rules)
        if "custom" in traits.values():
            self._custom_rules = rules
        self._set_traits(traits)

    def seat(self, players: Players, seats: int) -> None:
        self.players = players
        self._set_traits({"opponents": seats - self.people})

    def bots(self, count: int) -> list[Bot]:
        if self.traits.level != "custom":
            return styled_bots(self.traits.level, count)
        missing = count - len(self.own_bots)
        return [*self.own_bots[:count], *styled_bots(STAND_IN_LEVEL, max(0, missing))]

    def deal(self, bots: Sequence[Bot], rules: Rules, seed: int, board: Board) -> Game:
        """People who share a screen do not choose their defense dice."""
        if len(self.players) > (seats := self.people + len(bots)):
            raise ValueError(f"players leaves {len(self.players) - self.people} seats for bots")
        defenders = [
            s for s, bot in bots_by_seat(self.players, bots).items() if chooses_defense(bot)
        ]
        if self.people == 1:
            defenders += people_in(self.players)
        return Game(seats, rules, seed, board, defenders)

    def take_from(self, game: Game, bots: Sequence[Bot], players: Players) -> None:
        """So that the next game is like one that has been loaded."""
        level = common_level(bots) or ("custom" if bots else self.traits.level)
        if level == "custom":
            self.own_bots = self.own_bots or bots
        self.board = game.board
        self.set_rules(game.rules)
        self.seat(players if self.players and players else self.players, game.seats)
        self._set_traits({"level": level})


def check_map_fits(seats: int, board: Board) -> None:
    """As a deal would, in the words of a map picker."""
    if seats > (size := len(board.territories)):
        raise ValueError(
            f"{board.name or 'This map'} has {size} territories, too few for {seats} seats. "
            "Pick a larger map, or play with fewer seats"
        )


def traits_for(rules: Rules) -> Json:
    basics = replace(rules, cards="incremental", card_cap=DEFAULTS["card_cap"], setup="random")
    ruleset = next((name for name in RULESETS if RULESETS[name] == basics), "custom")
    is_named = isinstance(rules.cards, str) and rules.card_cap == DEFAULTS["card_cap"]
    return {
        "ruleset": ruleset,
        "cards": rules.cards if is_named else "custom",
        "setup": rules.setup,
    }
