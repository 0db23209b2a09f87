"""The lab's settings, and what a cell or a page can do with it."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
import traitlets

from .. import odds
from ..displays.dice_lab import pages
from ..displays.dice_lab.mystery import Mystery
from ..frontend import linked_module
from ..inputs import whole
from ..odds.chains import MOST_IN_A_CHAIN, Stepper
from ..odds.contest import Contest
from ..odds.counting import Losses
from ..odds.dice import LARGEST_FACE, STANDARD, as_die, checked_dice, generator, how_many
from ..odds.tally import Tally, edits_display
from ..table.messages import Json, Request
from .base import Panel

if TYPE_CHECKING:
    from ..drawing.sheet import Sheet

VIEWS = ("roll", "outcomes", "battle", "chain", "dice", "mystery")
MOST_DICE = 5  # a side
MOST_FACES = 20
MOST_AT_ONCE = 1_000_000  # rolls
_TALLIES_OFFERED = 3

_Numbers = Annotated[list[Any], msgspec.Meta(max_length=1000)]


class RollDice(Request):
    times: int
    is_mystery: bool = False


class StartAgain(Request):
    is_mystery: bool = False


class ReturnTo(Request):
    """The dice of an earlier tally."""

    tally: str


class Guess(Request):
    answer: Literal["fair", "loaded"]


class EditDie(Request):
    side: Literal["attack", "defense"]
    faces: _Numbers
    weights: _Numbers


class ResetDice(Request):
    pass


class _DieTrait(traitlets.TraitType):  # type: ignore[type-arg]  # not generic in traitlets 5.7
    default_value = STANDARD.attack_die

    def validate(self, _lab: object, value: Any) -> odds.Die:
        try:
            die = as_die(value)
            whole(len(die.faces), "In the lab, the number of faces", 1, MOST_FACES)
        except ValueError as error:
            raise traitlets.TraitError(f"{self.name}: {error}") from None
        return die


def _number(default: int, least: int, most: int) -> "traitlets.Int[int, int]":
    trait: traitlets.Int[int, int] = traitlets.Int(default, min=least, max=most)
    return trait.tag(sync=True, setting=True)


class DiceLab(Panel):
    """Experiments with dice. Every setting is a trait, which a cell or a link can drive.

    `attackers` does not count the army that stays at home. `dice` sets all seven traits of the
    dice at once, and `seed` makes the rolls and the mystery dice repeat.
    """

    _esm = linked_module("dice_lab.js")
    _requests = RollDice | StartAgain | ReturnTo | Guess | EditDie | ResetDice

    view = traitlets.CaselessStrEnum(VIEWS, "roll").tag(sync=True, setting=True)
    attackers = _number(10, 1, MOST_IN_A_CHAIN)
    defenders = _number(8, 1, MOST_IN_A_CHAIN)
    stop_at = _number(0, 0, MOST_IN_A_CHAIN)
    hold_back = _number(0, 0, MOST_IN_A_CHAIN)
    step = _number(0, 0, 2 * MOST_IN_A_CHAIN)
    prediction = _number(50, 0, 100)
    sort_grid = traitlets.Bool(False).tag(sync=True, setting=True)

    attack_dice = _number(STANDARD.attack, 1, MOST_DICE)
    defense_dice = _number(STANDARD.defense, 1, MOST_DICE)
    attack_die = _DieTrait().tag(setting=True)
    defense_die = _DieTrait().tag(setting=True)
    ties = traitlets.CaselessStrEnum(("defender", "attacker"), "defender").tag(
        sync=True, setting=True
    )
    attack_bonus = _number(0, -LARGEST_FACE, LARGEST_FACE)
    defense_bonus = _number(0, -LARGEST_FACE, LARGEST_FACE)

    def __init__(
        self,
        attackers: int = 10,
        defenders: int = 8,
        *,
        dice: odds.Dice = STANDARD,
        seed: int | None = None,
        **settings: Any,
    ) -> None:
        self._for_rolls, self._for_mysteries = generator(seed).spawn(2)
        super().__init__(attackers=attackers, defenders=defenders, **_traits_of(dice) | settings)
        self._tally = Tally(odds.roll(dice=self.dice))
        self._mystery = Mystery(*self._for_mysteries.spawn(1))
        self._set_aside: dict[odds.Dice, Tally] = {}  # the tallies of other dice, the latest last
        self._drawn_for: list[Any] = []
        self._chain: Stepper | None = None
        self.observe(self._follow_setting, self._settings())
        self.observe(lambda _: self._redraw_soon(), "prediction")
        self._show()

    @property
    def dice(self) -> odds.Dice:
        return odds.Dice(
            self.attack_dice,
            self.defense_dice,
            attack_die=self.attack_die,
            defense_die=self.defense_die,
            ties=self.ties,
            attack_bonus=self.attack_bonus,
            defense_bonus=self.defense_bonus,
        )

    @dice.setter
    def dice(self, dice: odds.Dice) -> None:
        with self.hold_sync(), self.hold_trait_notifications():
            for name, value in _traits_of(dice).items():
                setattr(self, name, value)

    @property
    def battle(self) -> odds.Battle:
        """The battle that the settings describe."""
        return odds.Battle(self.attackers, self.defenders, self._contest(), exact=False)

    @property
    def counts(self) -> dict[Losses, int]:
        """How often each (attacker loses, defender loses) has been rolled with these dice."""
        return self._tally.counts

    @property
    def mystery_counts(self) -> dict[int, int]:
        """How often the mystery die has shown each face, for `rw.odds.fairness`."""
        return dict(self._mystery.counts)

    def roll(self, times: int = 1) -> None:
        """Roll both sides' dice."""
        with self._lock:
            self._tally.add(self._for_rolls, how_many(times, "times", 1, MOST_AT_ONCE))
            self._show()

    def reset(self) -> None:
        """Forget the rolls of these dice. Other dice keep their own."""
        with self._lock:
            self._tally = Tally(odds.roll(dice=self.dice))
            self._show()

    def roll_mystery(self, times: int = 1) -> None:
        with self._lock:
            self._mystery.add(how_many(times, "times", 1, MOST_AT_ONCE))
            self._show()

    def new_mystery(self) -> None:
        with self._lock:
            self._mystery = Mystery(*self._for_mysteries.spawn(1))
            self._show()

    def _contest(self) -> Contest:
        return Contest(self.dice, self.stop_at, min(self.hold_back, self.attackers))

    def _follow_setting(self, _change: object) -> None:
        settings = [getattr(self, name) for name in self._settings() if name != "prediction"]
        if settings == self._drawn_for:
            return  # several traits were set at once
        self._drawn_for = settings
        with self._lock:
            if self.dice != self._tally.roll.dice:
                self._change_tally()
            self._show()

    def _change_tally(self) -> None:
        if self._tally.rolls:
            self._tally.prediction = self.prediction
            self._set_aside[self._tally.roll.dice] = self._tally
        self._tally = self._set_aside.pop(self.dice, Tally(odds.roll(dice=self.dice)))
        if self._tally.rolls:
            self.prediction = self._tally.prediction

    def _display(self) -> Json:
        return {"view": self.view, "page": self._page(), "dice": edits_display(self.dice)}

    def _sheet(self, shown: Json) -> "Sheet":
        from ..displays.dice_lab.pictures import sheet_of

        return sheet_of(shown, self.prediction)

    def _page(self) -> Json:
        match self.view:
            case "roll":
                latest = list(reversed(self._set_aside.items()))[:_TALLIES_OFFERED]
                others = [pages.tally_display(dice, tally.rolls) for dice, tally in latest]
                return {**self._tally.display(), "others": others}
            case "outcomes":
                return pages.grid_display(self._tally.roll, self.sort_grid)
            case "battle":
                contest = Contest(self.dice, self.stop_at, self.hold_back)
                return pages.heat_map_display(self.battle, contest)
            case "chain":
                terms = (self.attackers, self.defenders), self._contest()
                if not self._chain or (self._chain.start, self._chain.contest) != terms:
                    self._chain = Stepper(*terms, exact=False)
                return pages.chain_display(self._chain, min(self.step, self._chain.most_rolls))
            case "dice":
                return pages.dice_display(self.attackers, self.defenders, self._contest())
        return self._mystery.display()

    def _serve(self, request: Any) -> None:
        match request:
            case RollDice(times=times, is_mystery=is_mystery):
                (self.roll_mystery if is_mystery else self.roll)(times)
            case StartAgain(is_mystery=is_mystery):
                (self.new_mystery if is_mystery else self.reset)()
            case ReturnTo(tally=tally):
                self.dice = {repr(dice): dice for dice in self._set_aside}.get(tally, self.dice)
            case Guess(answer=answer):
                self._mystery.guess = self._mystery.guess or answer
                self._show()
            case EditDie(side=side):
                setattr(self, f"{side}_die", odds.Die(request.faces, request.weights))
            case ResetDice():
                self.dice = STANDARD

    def __repr__(self) -> str:
        return f"DiceLab({self.attackers}, {self.defenders}, view={self.view!r})"


def _traits_of(dice: odds.Dice) -> dict[str, Any]:
    fields = dict(vars(checked_dice(dice)))
    return {"attack_dice": fields.pop("attack"), "defense_dice": fields.pop("defense"), **fields}
