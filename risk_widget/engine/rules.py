"""The rule options."""

from dataclasses import KW_ONLY, dataclass, fields, replace
from functools import lru_cache
from typing import Any, Literal, Self, get_args

import msgspec

from ..inputs import flag, folded, listed, named, whole
from ..odds.counting import roll_losses
from ..odds.dice import STANDARD, Dice, Die, checked_dice
from .core import land, layout
from .core.cards import MOST_SET_VALUE

MAX_SEATS, NEUTRAL = layout.MAX_SEATS, layout.NEUTRAL
FORTRESS_INCOME = land.FORTRESS_INCOME
CLASSIC_SEATS = 6  # the most in the boxed game, and in version 1 of every format
_MOST_FREE_ARMIES = 1000
_MOST_ROUNDS = 10_000
_MOST_OWN_VALUES = 100

Goal = Literal["world", "missions", "capitals", "fortress", "percent"]
Schedule = Literal["incremental", "fixed", "capped", "slow", "exponential", "none"]
Setup = Literal["random", "manual", "claim"]
Fortifying = Literal["connected", "adjacent", "unlimited"]
Score = Literal["territories", "armies"]

_OTHER_NAMES = {"progressive": "incremental", "chained": "connected"}  # as other games have them
_FLAGS = (
    *("trade_on_elimination", "any_elimination", "short_game", "fog", "through_allies"),
    *("fair_deal", "neutral", "blizzards", "balanced_blitz"),
)


@dataclass(frozen=True, slots=True, repr=False)
class Rules:
    """The classic game by default. The options combine, and docs/modes.md explains each."""

    cards: Schedule | tuple[int, ...] = "incremental"
    setup: Setup = "random"
    fortify: Fortifying = "connected"
    trade_on_elimination: bool = False
    min_reinforcements: int = 3
    territory_bonus: int = 2
    _: KW_ONLY
    goal: Goal = "world"
    percent: int = 70
    short_game: bool = False  # of capitals
    any_elimination: bool = False  # whether a mission's target may fall to someone else
    round_limit: int | None = None
    score: Score = "territories"  # at the round limit
    fog: bool = False
    teams: int | None = None
    through_allies: bool = False
    fair_deal: bool = False
    neutral: bool = True
    blizzards: bool = False
    card_cap: int = 20
    balanced_blitz: bool = False
    dice: Dice = STANDARD

    def __post_init__(self) -> None:
        limit, teams = self.round_limit, self.teams
        checked = {
            "cards": _checked_cards(self.cards),
            "setup": _choice(self.setup, Setup, "setup rule"),
            "fortify": _choice(self.fortify, Fortifying, "fortify rule"),
            "goal": _choice(self.goal, Goal, "goal"),
            "score": _choice(self.score, Score, "score"),
            "min_reinforcements": whole(
                self.min_reinforcements, "min_reinforcements", most=_MOST_FREE_ARMIES
            ),
            "territory_bonus": whole(
                self.territory_bonus, "territory_bonus", most=_MOST_FREE_ARMIES
            ),
            "percent": whole(self.percent, "percent", 51, 100),
            "round_limit": None if limit is None else whole(limit, "round_limit", 1, _MOST_ROUNDS),
            "teams": None if teams is None else whole(teams, "The number of teams", 2, 4),
            "card_cap": whole(self.card_cap, "card_cap", 4, MOST_SET_VALUE),
            "dice": self.dice if self.dice is STANDARD else _checked_dice(self.dice),
            **{name: flag(getattr(self, name), name) for name in _FLAGS},
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        _check_combination(self)

    @classmethod
    def club(cls, **changes: Any) -> Self:
        """The club game, with any of its options changed."""
        club = cls(
            fortify="adjacent", trade_on_elimination=True, min_reinforcements=0, territory_bonus=0
        )
        return replace(club, **changes)

    @classmethod
    def hasbro(cls, **changes: Any) -> Self:
        """The boxed game, with any of its options changed."""
        return replace(cls(setup="claim", fortify="adjacent", trade_on_elimination=True), **changes)

    def __setstate__(self, values: list[Any]) -> None:
        """A pickle from before the modes has only the first six."""
        for name, value in {**DEFAULTS, **dict(zip(DEFAULTS, values, strict=False))}.items():
            object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in _stated(self))})"


DEFAULTS: dict[str, Any] = {field.name: field.default for field in fields(Rules)}
_CLASSIC_FIELDS = tuple(field.name for field in fields(Rules) if not field.kw_only)


def _choice(value: object, choices: Any, what: str) -> Any:
    other_name = _OTHER_NAMES.get(folded(value)) if isinstance(value, str) else None
    return other_name if other_name in get_args(choices) else named(value, get_args(choices), what)


def _checked_cards(cards: Any) -> Any:
    if isinstance(cards, str) or not hasattr(cards, "__iter__"):
        return _choice(cards, Schedule, "cards rule")
    values = listed(cards, "The values of cards", _MOST_OWN_VALUES)
    return tuple(whole(value, "A set's value", 1, MOST_SET_VALUE) for value in values)


def _checked_dice(given: object) -> Dice:
    """They are built again, since dice that were read from a file have had no check."""
    if isinstance(given, dict):  # as `dataclasses.asdict` or JSON leaves them
        given = msgspec.convert(given, Dice)
    parts = vars(checked_dice(given)).items()
    sides: dict[str, Any] = {k: Die(v.faces, v.weights) if type(v) is Die else v for k, v in parts}
    dice = Dice(**sides)
    if (most := max(dice.attack, dice.defense)) > layout.MOST_DICE:
        raise ValueError(f"A game takes up to {layout.MOST_DICE} dice a side, not {most}")
    if not roll_losses(1, 1, dice).get((0, 1)):
        raise ValueError("With these dice no attack could ever take a territory")
    return STANDARD if dice == STANDARD else dice


def _check_combination(rules: Rules) -> None:
    if rules.goal == "missions" and rules.teams:
        raise ValueError("Missions cannot be played in teams: a mission could be to kill an ally")
    if rules.fair_deal and rules.setup == "claim":
        raise ValueError("A fair deal cannot be combined with claiming, in which nothing is dealt")
    for name, needs, is_met in (
        ("percent", 'goal="percent"', rules.goal == "percent"),
        ("short_game", 'goal="capitals"', rules.goal == "capitals"),
        ("any_elimination", 'goal="missions"', rules.goal == "missions"),
        ("score", "a round_limit", rules.round_limit),
        ("through_allies", "teams", rules.teams),
        ("through_allies", "fortifying that has routes", rules.fortify != "adjacent"),
        ("card_cap", 'cards="capped"', rules.cards == "capped"),
    ):
        if not is_met and (value := getattr(rules, name)) != DEFAULTS[name]:
            raise ValueError(f"{name}={value!r} has no meaning without {needs}")


def check_seats(rules: Rules, seats: int) -> None:
    """Raise ValueError if these rules cannot be played by so many."""
    if rules.goal == "missions" and seats < 3:
        raise ValueError("Missions need at least 3 seats: two would know each other's target")
    if rules.short_game and seats < 4:
        raise ValueError("The short game of capitals needs at least 4 seats")
    if rules.teams and seats not in (fitting := team_seats(rules.teams)):
        raise ValueError(
            f"{rules.teams} teams need {' or '.join(map(str, fitting))} seats, not {seats}: "
            "they are equal, with at least two seats each"
        )


def team_seats(teams: int) -> range:
    return range(2 * teams, MAX_SEATS + 1, teams)


def _stated(rules: Rules) -> list[str]:
    changed = (name for name, default in DEFAULTS.items() if getattr(rules, name) != default)
    return list(dict.fromkeys([*_CLASSIC_FIELDS, *changed]))


@lru_cache(maxsize=64)
def stored_rules(rules: Rules) -> dict[str, Any]:
    """As plain data: the six classic options, and any other that is not at its default."""
    return {name: msgspec.to_builtins(getattr(rules, name)) for name in _stated(rules)}


def is_classic(rules: Rules, seats: int) -> bool:
    """Whether release 3f841b9 could play such a game."""
    return (
        seats <= CLASSIC_SEATS
        and len(stored_rules(rules)) == len(_CLASSIC_FIELDS)
        and rules.cards in ("incremental", "fixed")
        and rules.setup != "claim"
        and rules.fortify != "unlimited"
    )


RULESETS = {"classic": Rules(), "club": Rules.club()}
