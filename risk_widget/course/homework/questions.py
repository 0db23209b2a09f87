"""The questions, and a student's numbers for them. solutions.py has their answers.

Notebooks that were handed out are marked by these numbers, so a range or its order never changes.
"""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...hand_ins.text import key_of

Numbers = dict[str, int]

_CODE_LENGTH, _STRETCHING = 12, 100_000
_TWO_DICE = {"ours": range(9, 21), "theirs": range(4, 9)}
_SIDES = "The attacker's dice have {ours} sides and the defender's {theirs}, numbered from 1."
_ARMIES = {"attackers": range(7, 17), "defenders": range(7, 13)}
_BATTLE = "{attackers} attackers, not counting the army at home, fight {defenders} defenders"
_COUNTS = {f"n{face}": range(12 + 2 * (face % 3), 29) for face in range(1, 6)} | {
    "n6": range(31, 40)
}
_ROLLED = "A die has shown the faces 1 to 6 so often: {n1}, {n2}, {n3}, {n4}, {n5} and {n6} times."


class Question(NamedTuple):
    wording: str
    ranges: Mapping[str, Sequence[int]]


class Sheet(NamedTuple):
    title: str
    questions: dict[str, Question]


SHEETS = {
    1: Sheet(
        "Counting outcomes",
        {
            "a": Question(
                f"One die attacks one die. {_SIDES} What is the chance that the attacker wins?",
                _TWO_DICE,
            ),
            "b": Question(
                "You roll {dice} dice with {sides} sides each, numbered from 1. What is the "
                "chance that at least one shows one of its {high} highest faces?",
                {"dice": range(3, 6), "sides": range(11, 21), "high": range(2, 5)},
            ),
            "c": Question(
                "Two dice attack one die. The attacker's dice have {ours} sides and the "
                "defender's {theirs}, numbered from 1. What is the chance that the attacker wins?",
                {"ours": range(5, 11), "theirs": range(11, 21)},
            ),
        },
    ),
    2: Sheet(
        "Independence",
        {
            "a": Question(
                f"One die attacks one die, {{rolls}} times. {_SIDES} What is the chance that the "
                "attacker wins every time?",
                {**_TWO_DICE, "rolls": range(3, 7)},
            ),
            "b": Question(
                "Three dice attack two. The attacker's dice have {ours} sides and the defender's "
                "{theirs}, numbered from 1. You see that the attacker has won the top pair. What "
                "is the chance that the attacker has won the second pair too?",
                {"ours": range(11, 21), "theirs": range(4, 11)},
            ),
            "c": Question(
                "A deck has {infantry} infantry cards, {others} cavalry and artillery cards, and "
                "{wild} wild cards. You draw three. What is the chance that all three are "
                "infantry cards, and none is wild?",
                {"infantry": range(8, 21), "others": range(20, 41), "wild": range(2, 6)},
            ),
        },
    ),
    3: Sheet(
        "Expectation",
        {
            "a": Question(
                f"Three dice attack two, {{rolls}} times. {_SIDES} How many armies does the "
                "attacker lose in all, on average?",
                {**_TWO_DICE, "rolls": range(20, 100)},
            ),
            "b": Question(
                "After {trials} trials, a simulation's band of error has a certain width. How "
                "many trials in all make the band {narrower} times narrower?",
                {"trials": range(110, 1000, 10), "narrower": range(3, 10)},
            ),
            "c": Question(
                "What is the smallest number of attackers, not counting the army at home, that "
                "beats {defenders} defenders with a chance of at least {percent}%?",
                {"defenders": range(10, 60), "percent": range(70, 96)},
            ),
        },
    ),
    4: Sheet(
        "Markov chains",
        {
            "a": Question(
                f"{_BATTLE} to the end. What is the chance that the attacker wins, with at least "
                "{left} of them left?",
                {**_ARMIES, "left": range(3, 7)},
            ),
            "b": Question(
                f"{_BATTLE}. What is the chance that the battle is over within {{rolls}} rolls?",
                {"attackers": range(9, 14), "defenders": range(7, 12), "rolls": range(6, 9)},
            ),
            "c": Question(
                f"{_BATTLE} to the end. How many rolls does that take, on average?",
                {"attackers": range(12, 26), "defenders": range(16, 30)},
            ),
        },
    ),
    5: Sheet(
        "Fair dice",
        {
            "a": Question(f"{_ROLLED} What is the chi-square statistic for a fair die?", _COUNTS),
            "b": Question(f"{_ROLLED} What is the p-value of the chi-square test?", _COUNTS),
            "c": Question(
                "You test {dice} fair dice, each at the level of {percent}%. What is the chance "
                "that at least one of them fails its test?",
                {"dice": range(8, 41), "percent": range(2, 7)},
            ),
        },
    ),
}


def sheet_code(secret: str, sheet: int) -> str:
    """It goes in the notebook. It tells nothing of the secret, or of the other sheets' numbers."""
    salt = f"risk-widget homework {sheet}".encode()
    stretched = hashlib.pbkdf2_hmac("sha256", secret.encode(errors="replace"), salt, _STRETCHING)
    return stretched.hex()[:_CODE_LENGTH]


def numbers_for(code: str, student: str, sheet: int, letter: str) -> Numbers:
    """From a hash, which is the same under every Python, as `random` is not."""

    def drawn(name: str, choices: Sequence[int]) -> int:
        digest = hashlib.sha256(f"{code} {key_of(student)} {sheet}{letter} {name}".encode())
        return choices[int.from_bytes(digest.digest()) % len(choices)]

    ranges = SHEETS[sheet].questions[letter].ranges
    return {name: drawn(name, choices) for name, choices in ranges.items()}


def wording_for(code: str, student: str, sheet: int, letter: str) -> str:
    wording = SHEETS[sheet].questions[letter].wording
    return wording.format(**numbers_for(code, student, sheet, letter))
