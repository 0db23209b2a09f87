"""Dice of any kind, and who wins when they are compared."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..inputs import count, instance, listed, named, shown, whole
from .standard import FACES, MOST_ATTACK_DICE, MOST_DEFENSE_DICE

MOST_DICE = 20  # a side
MOST_FACES = 100
LARGEST_FACE = 1000
MOST_TRIALS = 10_000_000
_LARGEST_WEIGHT = 10**12


def unfloated(value: object) -> object:
    """A million is often written 1e6, and np.loadtxt reads 3 as 3.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def how_many(value: object, what: str, least: int, most: int) -> int:
    return whole(unfloated(value), what, least, most)


def dice_count(value: object, side: str) -> int:
    return whole(value, f"The number of {side} dice", 1, MOST_DICE)


def generator(seed: int | None) -> np.random.Generator:
    return np.random.default_rng(None if seed is None else whole(seed, "seed", 0, 2**64 - 1))


def _whole_weights(weights: list[Any]) -> list[int]:
    """The smallest whole numbers in the same proportions."""
    for weight in weights:
        is_number = isinstance(weight, Real) and not isinstance(weight, bool)
        if not is_number or not 0 <= weight <= _LARGEST_WEIGHT:
            raise ValueError(f"A weight must be from 0 to a trillion, not {shown(weight)}")
    if not any(weights):
        raise ValueError("At least one weight must be above 0")
    is_rational = all(isinstance(weight, Rational) for weight in weights)
    if is_rational:
        exact = [Fraction(int(weight.numerator), int(weight.denominator)) for weight in weights]
    else:  # 1 / 6 and 0.1 mean the fractions that they were typed as, not the nearest floats
        shares = [float(weight / max(weights)) for weight in weights]
        exact = [Fraction(share).limit_denominator(_LARGEST_WEIGHT // 1000) for share in shares]
    scale = Fraction(math.lcm(*(each.denominator for each in exact)))
    scale /= math.gcd(*(int(each * scale) for each in exact))
    if max(exact) * scale > _LARGEST_WEIGHT and not is_rational:  # as with random floats
        scale = Fraction(_LARGEST_WEIGHT)
    rounded = [round(each * scale) for each in exact]
    if max(rounded) > _LARGEST_WEIGHT or list(map(bool, rounded)) != list(map(bool, weights)):
        raise ValueError(f"The weights {shown(weights)} are too far apart, or too finely divided")
    return rounded


@dataclass(frozen=True, init=False, repr=False)
class Die:
    """`Die(8)` has the faces 1 to 8, and `Die([0, 0, 7])` those given. `weights` loads it."""

    faces: tuple[int, ...]
    weights: tuple[int, ...]

    def __init__(
        self, faces: int | Iterable[int] = FACES, weights: Iterable[float | Fraction] | None = None
    ) -> None:
        if isinstance(faces, Integral):
            faces = range(1, whole(faces, "The number of faces", 1, MOST_FACES) + 1)
        values = [
            whole(face, "A face", -LARGEST_FACE, LARGEST_FACE)
            for face in listed(faces, "faces", MOST_FACES)
        ]
        loads = [1] * len(values) if weights is None else listed(weights, "weights", MOST_FACES)
        if len(loads) != len(values):
            raise ValueError(f"There are {len(values)} faces but {len(loads)} weights")
        object.__setattr__(self, "faces", tuple(values))
        object.__setattr__(self, "weights", tuple(_whole_weights(loads)))

    @property
    def chances(self) -> dict[int, Fraction]:
        """The chance of each value that can come up, from the lowest."""
        total = sum(self.weights)
        return {face: Fraction(ways, total) for face, ways in face_weights(self).items()}

    def roll(self, times: int = 1, seed: int | None = None) -> list[int]:
        times = how_many(times, "times", 0, MOST_TRIALS)
        faces: list[int] = throw_die(self, generator(seed), (times,)).tolist()
        return faces

    def __repr__(self) -> str:
        if _is_plain(self):
            return f"Die({len(self.faces)})"
        weights = f", weights={list(self.weights)}" if is_loaded(self) else ""
        return f"Die({list(self.faces)}{weights})"


def face_weights(die: Die) -> dict[int, int]:
    """The total weight of each value that can come up, from the lowest."""
    ways: dict[int, int] = {}
    for face, weight in sorted(zip(die.faces, die.weights, strict=True)):
        if weight:
            ways[face] = ways.get(face, 0) + weight
    return ways


def is_loaded(die: Die) -> bool:
    return set(die.weights) != {1}


def _is_plain(die: Die) -> bool:
    return not is_loaded(die) and die.faces == tuple(range(1, len(die.faces) + 1))


def throw_die(die: Die, rng: np.random.Generator, shape: tuple[int, ...]) -> NDArray[np.int16]:
    if _is_plain(die):
        return rng.integers(1, len(die.faces) + 1, shape, np.int16)
    shares = np.divide(die.weights, sum(die.weights))
    return rng.choice(np.array(die.faces, np.int16), shape, p=shares)


DieLike = Die | int | Iterable[int]


def as_die(die: DieLike) -> Die:
    return die if isinstance(die, Die) else Die(die)


@dataclass(frozen=True, init=False, repr=False)
class Dice:
    """What each side rolls. The defaults are the board game's.

    `attack` and `defense` are the most dice of a roll. `ties` names the side that wins a tie. A
    bonus is added to that side's highest die once the dice are sorted.
    """

    attack: int
    defense: int
    attack_die: Die
    defense_die: Die
    ties: str
    attack_bonus: int
    defense_bonus: int

    def __init__(
        self,
        attack: int = MOST_ATTACK_DICE,
        defense: int = MOST_DEFENSE_DICE,
        *,
        attack_die: DieLike = FACES,
        defense_die: DieLike = FACES,
        ties: str = "defender",
        attack_bonus: int = 0,
        defense_bonus: int = 0,
    ) -> None:
        vars(self).update(
            attack=dice_count(attack, "attack"),
            defense=dice_count(defense, "defense"),
            attack_die=as_die(attack_die),
            defense_die=as_die(defense_die),
            ties=named(ties, ("defender", "attacker"), "winner of ties"),
            attack_bonus=whole(attack_bonus, "attack_bonus", -LARGEST_FACE, LARGEST_FACE),
            defense_bonus=whole(defense_bonus, "defense_bonus", -LARGEST_FACE, LARGEST_FACE),
        )

    def pairs_won(self, attack: Sequence[int], defense: Sequence[int]) -> list[bool]:
        """Whether the attacker wins each pair of these faces, the highest pair first."""
        pairs = zip(sorted(attack, reverse=True), sorted(defense, reverse=True), strict=False)
        return [beats(self, pair, ours, theirs) for pair, (ours, theirs) in enumerate(pairs)]

    def __hash__(self) -> int:
        """Caches ask at every roll, and the faces would take several times as long."""
        return hash((self.attack, self.defense, self.ties, self.attack_bonus, self.defense_bonus))

    def __repr__(self) -> str:
        return f"Dice({', '.join(f'{k}={value!r}' for k, value in _differences(self).items())})"


STANDARD = Dice()


def beats(dice: Dice, pair: int, ours: Any, theirs: Any) -> Any:
    """Whether the attacker wins a pair, for two faces or two arrays of them."""
    edge = (dice.ties == "attacker") + (0 if pair else dice.attack_bonus - dice.defense_bonus)
    return ours + edge > theirs


def _differences(dice: Dice) -> dict[str, object]:
    return {key: value for key, value in vars(dice).items() if value != getattr(STANDARD, key)}


def checked_dice(dice: object) -> Dice:
    return instance(dice, Dice, "dice must be an rw.odds.Dice, such as Dice(defense=3)")


def _die_in_words(die: Die) -> str:
    first, last = die.faces[0], die.faces[-1]
    is_run = last > first + 1 and die.faces == tuple(range(first, last + 1))
    faces = f"{first} to {last}" if is_run else ", ".join(map(str, die.faces))
    weights = f", weighted {', '.join(map(str, die.weights))}" if is_loaded(die) else ""
    return f"the face{'s' * (len(die.faces) > 1)} {faces}{weights}"


def edits_in_words(dice: Dice) -> dict[str, str]:
    """A sentence for each field that differs from the board game's."""
    sentences = {
        "attack": f"The attacker rolls at most {count(dice.attack, 'die', 'dice')}.",
        "defense": f"The defender rolls at most {count(dice.defense, 'die', 'dice')}.",
        "attack_die": f"An attack die has {_die_in_words(dice.attack_die)}.",
        "defense_die": f"A defense die has {_die_in_words(dice.defense_die)}.",
        "ties": f"Ties go to the {dice.ties}.",
        "attack_bonus": f"The attacker's highest die gets {dice.attack_bonus:+}.",
        "defense_bonus": f"The defender's highest die gets {dice.defense_bonus:+}.",
    }
    return {field: sentences[field] for field in _differences(dice)}


def dice_note(dice: Dice) -> str:
    return "".join(f" {sentence}" for sentence in edits_in_words(dice).values())


def versus(attack: int, defense: int) -> str:
    return f"{count(attack, 'die', 'dice')} against {defense}"
