"""The chance that a hand of cards holds a set."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import product
from typing import Any

import numpy as np

from ..drawing.charts import BLUE, RED, Bar, Chart
from ..drawing.report import DataFrame, Facts, Number, Report, chance_in_words, data_frame
from ..inputs import count, flag, named, shown, whole
from .simulation import Columns, Question, Simulation

DECK = {"infantry": 14, "cavalry": 14, "artillery": 14, "wild": 2}
_SET = 3
_ALWAYS_ENOUGH = 5
_MOST_OF_A_KIND = 1000


def holds_set(infantry: Any, cavalry: Any, artillery: Any, wild: Any) -> Any:
    """For numbers of cards, or arrays of them."""
    alike = (infantry >= _SET) | (cavalry >= _SET) | (artillery >= _SET)
    different = (infantry > 0) & (cavalry > 0) & (artillery > 0)
    return alike | different | ((wild > 0) & (infantry + cavalry + artillery + wild >= _SET))


class Hand(Report):
    def __init__(self, size: int, held: list[int], rest: list[int], exact: bool) -> None:
        self.size, self._held, self._rest, self._is_exact = size, held, rest, exact

    def _chance(self, size: int) -> Number:
        drawn, misses = size - sum(self._held), 0
        for draw in product(range(_ALWAYS_ENOUGH), repeat=len(DECK)):
            if sum(draw) == drawn and not holds_set(*np.add(draw, self._held)):
                misses += math.prod(map(math.comb, self._rest, draw))
        chance = 1 - Fraction(misses, math.comb(sum(self._rest), drawn))
        return chance if self._is_exact else float(chance)

    @property
    def chance(self) -> Number:
        """The chance that some three of the cards are a set."""
        return self._chance(self.size)

    def _by_size(self) -> dict[int, Number]:
        most = min(_ALWAYS_ENOUGH, sum(self._held) + sum(self._rest))
        sizes = {*range(max(_SET, sum(self._held)), most + 1), self.size}
        return {size: self._chance(size) for size in sorted(sizes)}

    def frame(self) -> DataFrame:
        return data_frame(self._by_size().items(), "cards", "chance")

    def simulate(self, trials: int = 10_000, seed: int | None = None) -> Simulation:
        """Deal the hand `trials` times."""
        exact = float(self.chance)

        def play(rng: np.random.Generator, size: int) -> Columns:
            drawn = rng.multivariate_hypergeometric(self._rest, self.size - sum(self._held), size)
            return {"holds_set": holds_set(*(drawn + self._held).T).astype(np.int16)}

        return Question(
            title=self._title(),
            note=self._note(),
            event="Holds a set",
            happens=lambda hand: hand[0] == 1,
            outcomes={(1,): exact, (0,): 1 - exact},
            means={},
            play=play,
            dice_a_trial=len(DECK),
            chart=Chart([Bar("A set", exact, BLUE), Bar("None", 1 - exact, RED)], "Hand"),
        ).simulate(trials, seed)

    def _title(self) -> str:
        return f"A set in {count(self.size, 'card', 'cards')}"

    def _note(self) -> str:
        held, rest = (
            ", ".join(f"{n} {symbol}" for symbol, n in zip(DECK, cards, strict=True) if n)
            for cards in (self._held, self._rest)
        )
        return (f"In hand already: {held}. " if held else "") + f"Drawn from {rest or 'nothing'}."

    def _facts(self) -> Facts:
        return [("Chance of a set", chance_in_words(self.chance))]

    def _chart(self) -> Chart:
        return Chart([Bar(str(n), float(p)) for n, p in self._by_size().items()], "Cards in hand")


def _by_symbol(cards: Any, what: str) -> list[int]:
    if isinstance(cards, str) or not isinstance(cards, Iterable):
        raise ValueError(
            f"{what} must be a list of symbols or a dict of counts, not {shown(cards)}"
        )
    counts: Counter[str] = Counter()
    for card, copies in cards.items() if isinstance(cards, Mapping) else ((c, 1) for c in cards):
        symbol = named(getattr(card, "symbol", card), DECK, "symbol")
        counts[symbol] += whole(copies, f"The number of {symbol} cards")
        whole(counts[symbol], f"The number of {symbol} cards", 0, _MOST_OF_A_KIND)
    return [counts[symbol] for symbol in DECK]


def cards(
    size: int,
    *,
    holding: Iterable[Any] = (),
    deck: Mapping[str, int] | Iterable[Any] | None = None,
    exact: bool = False,
) -> Hand:
    """A hand of `size` cards, of which `holding` are known and the rest are drawn at random.

    `deck` is the whole deck, by default the world board's. Both take symbols or Cards.
    """
    held = _by_symbol(holding, "holding")
    in_deck = _by_symbol(DECK if deck is None else deck, "deck")
    for symbol, ours, all_of_them in zip(DECK, held, in_deck, strict=True):
        if ours > all_of_them:
            raise ValueError(f"holding has {ours} {symbol} cards, but the deck has {all_of_them}")
    size = whole(size, "The number of cards", sum(held), sum(in_deck))
    return Hand(size, held, np.subtract(in_deck, held).tolist(), flag(exact, "exact"))
