"""Each exercise's answer, its hint, and what to say about its usual mistakes."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from .. import odds
from .answers import Answer

_A_COUNT = "That is the right count. Divide it by the number of all outcomes."


class Exercise(NamedTuple):
    answer: Answer  # an int must be met exactly
    hint: str
    mistakes: Mapping[Answer, str] = {}

    @property
    def is_chance(self) -> bool:
        return not isinstance(self.answer, str) and 0 < self.answer < 1


@cache
def exercises() -> dict[str, Exercise]:
    return _counting() | _independence() | _expectation() | _chains() | _fairness()


def _counting() -> dict[str, Exercise]:
    duel, two, full = odds.roll(1, 1), odds.roll(2, 1), odds.roll()
    generous = odds.roll(dice=odds.Dice(ties="attacker"))
    high = Fraction(2, 6)  # that one die shows 5 or 6
    return {
        "1a": Exercise(
            duel.counts[0, 1],
            "An attacker's 1 beats nothing, a 2 beats one face, a 3 beats two. Add them up.",
            {
                duel.counts[1, 0]: "That counts the ties, which go to the defender.",
                duel.win: "That is the chance. How many cells is it?",
            },
        ),
        "1b": Exercise(
            two.total,
            "Each of the three dice has six faces, whatever the others show.",
            {
                6 + 6 + 6: "Every face of one die goes with every face of the next, so multiply.",
                21 * 6: "That treats 5, 6 and 6, 5 as one outcome, which makes them unequal.",
            },
        ),
        "1c": Exercise(
            1 - (1 - high) ** 2,
            "Count the opposite: in how many of the 36 outcomes are both dice 4 or less?",
            {
                Fraction(16, 36): "That is the chance of the opposite.",
                20: _A_COUNT,
                high + high: "Adding the two chances counts twice the rolls where both are high.",
            },
        ),
        "1d": Exercise(
            two.win,
            "Against a defender's d, the attacker loses in d * d of 36 ways. Sum over d.",
            {two.counts[0, 1]: _A_COUNT, 1 - two.win: "That is the defender's chance."},
        ),
        "1e": Exercise(
            generous.win,
            "Put >= for each > in the loop. What share of all its outcomes wins two pairs?",
            {
                generous.counts[0, 2]: _A_COUNT,
                full.win: "That is with ties to the defender.",
                full.counts[0, 2]: "That is a count, and with ties to the defender.",
            },
        ),
    }


def _independence() -> dict[str, Exercise]:
    duel, full, even = odds.roll(1, 1).win, odds.roll(3, 2), odds.roll(2, 2)
    product = even.pairs[0] * even.pairs[1]
    return {
        "2a": Exercise(
            duel**2,
            "The second roll uses fresh dice, so the two chances can be multiplied.",
            {
                2 * duel: "Both must happen, so the answer is smaller than either chance.",
                15 * 15: _A_COUNT,
            },
        ),
        "2b": Exercise(
            full.win / full.pairs[0],
            "Divide the chance of winning both pairs by the chance of winning the top one.",
            {
                full.win: "That is the chance of both, before the top pair is known.",
                full.pairs[1]: "That is the second pair's chance when nothing is known.",
                full.win / full.pairs[1]: "That is the top pair's chance, given the second.",
                full.counts[0, 2]: "That is the right count. Divide it by its row's total.",
            },
        ),
        "2c": Exercise(
            even.win - product,
            "rw.odds.roll(2, 2) has both .win and .pairs.",
            {product - even.win: "The size is right. Which of the two is larger?"},
        ),
        "2d": Exercise(
            Fraction(14, 44) * Fraction(13, 43) * Fraction(12, 42),
            "After one infantry card, 13 are left among 43.",
            {
                Fraction(14 * 13 * 12, 42 * 41 * 40): "The two wild cards are in the deck too.",
                Fraction(14, 44) ** 3: "That puts each card back. Draws from a deck are dependent.",
                14 * 13 * 12: _A_COUNT,
            },
        ),
    }


def _expectation() -> dict[str, Exercise]:
    full = odds.roll(3, 2)
    return {
        "3a": Exercise(
            full.defender_loses.mean,
            "Multiply 0, 1 and 2 each by the chance that the defender loses that many, and add.",
            {
                full.attacker_loses.mean: "That is the attacker's mean loss.",
                2 * full.counts[0, 2] + full.counts[1, 1]: _A_COUNT,
            },
        ),
        "3b": Exercise(
            100 * full.attacker_loses.mean,
            "Means add up. Two armies fall in each roll, and you know the defender's share.",
            {100 * full.defender_loses.mean: "That is the defender's loss."},
        ),
        "3c": Exercise(
            10**2,
            "The error falls as one over the square root of the number of trials.",
            {
                10: "Ten times the trials makes the band only about three times narrower.",
                100 * 10**2: "That is the number of trials, if there were 100. How many times "
                "as many is it?",
            },
        ),
        "3d": Exercise(
            next(size for size in range(1, 100) if odds.battle(size, size).win > 0.5),
            "Print rw.odds.battle(n, n).win for n from 1 to 10.",
        ),
    }


def _chains() -> dict[str, Exercise]:
    first, longer = odds.roll(2, 1).win, odds.chain(5, 4)
    return {
        "4a": Exercise(
            odds.battle(2, 1).win,
            "Win at once, or lose one army and then win from (1, 1). Add the two routes.",
            {
                first + odds.roll(1, 1).win: "The second roll happens only if the first is lost.",
                first: "That is the first roll alone. A loss leaves one attacker, who rolls again.",
            },
        ),
        "4b": Exercise(
            len(longer.absorbing),
            "A battle ends with one side at 0. How many armies can the other side have?",
            {len(longer.states): "That counts every state. Keep only those that end the battle."},
        ),
        "4c": Exercise(
            1 - longer.after(3).undecided,
            "rw.odds.chain(5, 4).after(3) has .won, .lost and .undecided.",
            {
                longer.after(3).undecided: "That is the chance that it goes on.",
                longer.after(3).won: "The battle is also over when the attacker has lost.",
            },
        ),
        "4d": Exercise(
            odds.battle(5, 4).rolls.mean,
            "Copy the cell that works out N, and begin the copy with "
            "chain = rw.odds.chain(5, 4). Add up the first row of N.",
            {odds.battle(3, 2).rolls.mean: "That is for three against two."},
        ),
    }


def _fairness() -> dict[str, Exercise]:
    test = odds.fairness(dict(enumerate([15, 22, 18, 17, 19, 29], start=1)))
    return {
        "5a": Exercise(
            test.statistic,
            "Each face is expected 20 times. Add (count - 20) ** 2 / 20 over the six faces.",
            {20 * test.statistic: "Divide each square by the count that was expected."},
        ),
        "5b": Exercise(
            "yes" if test.is_suspicious else "no",
            "Give rw.odds.fairness a dict from face to count, and compare its p-value with 0.05.",
            {"yes": "The 29 sixes catch the eye, but some face is nearly always ahead."},
        ),
        "5c": Exercise(
            200 // 20,
            "A fair die has a p-value below 0.05 about 5% of the time.",
            {
                0: "Fair dice fail the test too: that is what its level means.",
                **dict.fromkeys((0.05, 5), "That is the share. How many of the 200 dice is it?"),
            },
        ),
        "5d": Exercise(
            "no",
            "The p-value is worked out by supposing that the die is fair.",
            {"yes": "A slightly loaded die passes a short test too. See the chart of power."},
        ),
    }
