"""Each question's answer for given numbers, its working, and the mistakes that earn part marks."""

from collections.abc import Callable
from fractions import Fraction

from ... import odds
from ...odds.tails import chi_square_tail
from ..exercises import Exercise

_OPPOSITE = "That is the chance of the opposite."
_TIES = "That gives the ties to the attacker. They go to the defender."
_A_COUNT = "That is the right count. It has to be divided by the number of all outcomes."
_AT_HOME = "That takes off the army at home, which was not counted in the first place."


def _roll(attack: int, defense: int, ours: int, theirs: int, ties: str = "defender") -> odds.Roll:
    dice = odds.Dice(attack_die=ours, defense_die=theirs, ties=ties)
    return odds.roll(attack, defense, dice=dice)


def _one_pair(attack: int, ours: int, theirs: int) -> Exercise:
    roll, duel = _roll(attack, 1, ours, theirs), _roll(1, 1, ours, theirs).win
    wins = roll.counts[0, 1]
    return Exercise(
        roll.win,
        f"The attacker wins in {wins:,} of the {roll.total:,} equally likely outcomes.",
        {
            _roll(attack, 1, ours, theirs, "attacker").win: _TIES,
            1 - roll.win: _OPPOSITE,
            wins: _A_COUNT,
            1 - (1 - duel) ** attack: "Both dice meet the same die, so they are not independent.",
        },
    )


def _at_least_one(tries: int, chance: Fraction) -> Exercise:
    return Exercise(
        1 - (1 - chance) ** tries,
        f"Take the chance of none from 1: 1 - (1 - {chance}) ** {tries}.",
        {
            (1 - chance) ** tries: _OPPOSITE,
            tries * chance: "Adding the chances counts the cases with several more than once.",
            tries * chance * (1 - chance) ** (tries - 1): "That is the chance of exactly one.",
        },
    )


def _every_time(ours: int, theirs: int, rolls: int) -> Exercise:
    once = _roll(1, 1, ours, theirs).win
    return Exercise(
        once**rolls,
        f"One roll is won with chance {once}. The rolls are independent: ({once}) ** {rolls}.",
        {
            _roll(1, 1, ours, theirs, "attacker").win ** rolls: _TIES,
            once: "That is the chance of one roll.",
            rolls * once: "All must happen, so the chances are multiplied and not added.",
        },
    )


def _second_pair(ours: int, theirs: int) -> Exercise:
    roll = _roll(3, 2, ours, theirs)
    top, second = roll.pairs
    return Exercise(
        roll.win / top,
        f"Divide the chance of both pairs, {float(roll.win):.4g}, by that of the top pair, "
        f"{float(top):.4g}.",
        {
            roll.win: "That is the chance of both, before the top pair is known.",
            second: "That is the second pair's chance when nothing is known of the top one.",
            roll.win / second: "That is the top pair's chance, given the second.",
        },
    )


def _three_cards(infantry: int, others: int, wild: int) -> Exercise:
    def chance(deck: int) -> Fraction:
        return Fraction(infantry * (infantry - 1) * (infantry - 2), deck * (deck - 1) * (deck - 2))

    deck = infantry + others + wild
    return Exercise(
        chance(deck),
        " * ".join(f"{infantry - drawn}/{deck - drawn}" for drawn in range(3)) + ".",
        {
            Fraction(infantry, deck) ** 3: "That puts each card back before the next is drawn.",
            chance(deck - wild): "The wild cards are in the deck too.",
        },
    )


def _mean_loss(ours: int, theirs: int, rolls: int) -> Exercise:
    roll = _roll(3, 2, ours, theirs)
    once = roll.attacker_loses.mean
    return Exercise(
        rolls * once,
        f"The attacker loses {float(once):.4g} armies a roll on average, and means add up.",
        {
            rolls * roll.defender_loses.mean: "That is the defender's loss.",
            once: "That is the loss in one roll.",
            rolls * _roll(3, 2, ours, theirs, "attacker").attacker_loses.mean: _TIES,
        },
    )


def _more_trials(trials: int, narrower: int) -> Exercise:
    return Exercise(
        trials * narrower**2,
        f"The width falls as one over the root of the trials: {trials} * {narrower} ** 2.",
        {
            trials * narrower: "The width falls only as the square root of the number of trials.",
            narrower**2: "That is how many times as many trials it takes.",
            trials * (narrower**2 - 1): "That is the number of further trials, not of all.",
        },
    )


def _fewest_attackers(defenders: int, percent: int) -> Exercise:
    needed = odds.needed(defenders, percent / 100)
    return Exercise(
        needed,
        f"rw.odds.battle(n, {defenders}).win first reaches {percent}% at n = {needed}.",
        {needed + 1: "That counts the army at home too.", needed - 1: "That is just too few."},
    )


def _win_with(attackers: int, defenders: int, left: int) -> Exercise:
    def chance(armies: int, fewest: int, most: int) -> float:
        ends = odds.battle(armies, defenders).outcomes.items()
        return float(sum(p for (ours, theirs), p in ends if not theirs and fewest <= ours <= most))

    return Exercise(
        chance(attackers, left, attackers),
        f"Add the chances of the end states from ({left}, 0) to ({attackers}, 0).",
        {
            chance(attackers, 1, attackers): "That is the chance to win with any number left.",
            chance(attackers, left + 1, attackers): f"That leaves out exactly {left}.",
            chance(attackers, left, left): f"That is the chance of exactly {left}.",
            chance(attackers - 1, left, attackers): _AT_HOME,
        },
    )


def _over_within(attackers: int, defenders: int, rolls: int) -> Exercise:
    after = odds.chain(attackers, defenders).after(rolls)
    return Exercise(
        1 - after.undecided,
        f"1 - rw.odds.chain({attackers}, {defenders}).after({rolls}).undecided.",
        {
            after.undecided: _OPPOSITE,
            after.won: "A battle is also over when the attacker has lost.",
        },
    )


def _mean_rolls(attackers: int, defenders: int) -> Exercise:
    return Exercise(
        odds.battle(attackers, defenders).rolls.mean,
        f"Add up the first row of N for rw.odds.chain({attackers}, {defenders}).",
        {odds.battle(attackers - 1, defenders).rolls.mean: _AT_HOME},
    )


def _statistic(**counts: int) -> Exercise:
    expected = Fraction(sum(counts.values()), len(counts))
    squares = [(seen - expected) ** 2 for seen in counts.values()]
    by_seen = sum(square / seen for square, seen in zip(squares, counts.values(), strict=True))
    return Exercise(
        sum(squares) / expected,
        f"Each face is expected e = {expected} times. Add (count - e) ** 2 / e over the faces.",
        {
            sum(squares): "Each square has to be divided by the count that was expected.",
            by_seen: "That divides by the count that was seen, not by the one that was expected.",
        },
    )


def _p_value(**counts: int) -> Exercise:
    test = odds.fairness(dict(enumerate(counts.values(), 1)))
    return Exercise(
        test.p_value,
        f"The statistic is {float(test.statistic):.4g}, with 5 degrees of freedom.",
        {
            1 - test.p_value: "That is the chance of a smaller statistic.",
            chi_square_tail(
                float(test.statistic), 6
            ): "Six faces have 5 degrees of freedom, not 6.",
            test.statistic: "That is the statistic.",
        },
    )


# Each takes the numbers of its question. The `hint` of what it returns is the working.
SOLUTIONS: dict[str, Callable[..., Exercise]] = {
    "1a": lambda ours, theirs: _one_pair(1, ours, theirs),
    "1b": lambda dice, sides, high: _at_least_one(dice, Fraction(high, sides)),
    "1c": lambda ours, theirs: _one_pair(2, ours, theirs),
    "2a": _every_time,
    "2b": _second_pair,
    "2c": _three_cards,
    "3a": _mean_loss,
    "3b": _more_trials,
    "3c": _fewest_attackers,
    "4a": _win_with,
    "4b": _over_within,
    "4c": _mean_rolls,
    "5a": _statistic,
    "5b": _p_value,
    "5c": lambda dice, percent: _at_least_one(dice, Fraction(percent, 100)),
}
