"""A class: who is in it, what they predict and what they roll."""

import time
from dataclasses import dataclass, field
from itertools import count

from .. import odds
from ..inputs import folded
from ..odds.dice import generator, versus
from ..odds.tally import Tally, edits_display
from ..table.messages import Json
from .class_messages import (
    MOST_STUDENTS,
    Enroll,
    FromStudent,
    ListedStudent,
    Pooled,
    Predict,
    Question,
    RollInClass,
)
from .roster import typed_name

MOST_DICE, MOST_FACES = 5, 20  # a side, as in the dice lab


@dataclass(eq=False)
class Student:
    key: str  # a digest
    number: int
    name: str
    seen_at: float = field(default_factory=time.monotonic)
    table: int | None = None
    prediction: int | None = None  # in percent
    rolls: int = 0
    wins: int = 0
    last: Json | None = None

    def listed(self, is_present: bool) -> ListedStudent:
        return {
            "number": self.number,
            "name": self.name,
            "is_present": is_present,
            "prediction": self.prediction,
            "rolls": self.rolls,
            "wins": self.wins,
            "table": self.table,
        }


def checked_for_class(dice: odds.Dice) -> odds.Dice:
    """Built again, since decoding a message runs none of the checks."""
    sides = {side: odds.Die(**vars(getattr(dice, side))) for side in ("attack_die", "defense_die")}
    dice = odds.Dice(**{**vars(dice), **sides})
    faces = max(len(die.faces) for die in sides.values())
    if max(dice.attack, dice.defense) > MOST_DICE or faces > MOST_FACES:
        raise ValueError(
            f"A class rolls up to {MOST_DICE} dice a side, of up to {MOST_FACES} faces"
        )
    return dice


class Classroom:
    """The broker rolls the dice, so that nobody can send in rolls of their own making."""

    def __init__(self) -> None:
        self.students: dict[str, Student] = {}  # by key
        self._numbers, self._rng = count(1), generator(None)
        # From the clock, so that a page's late answer never fits the question of a later class.
        self._question = int(time.time())
        self.ask(odds.Dice(1, 1))  # as in the first lesson

    def ask(self, dice: odds.Dice) -> None:
        self.tally = Tally(odds.roll(dice=checked_for_class(dice)))
        self._question, self.is_rolling = self._question + 1, False
        for student in self.students.values():
            student.prediction, student.rolls, student.wins, student.last = None, 0, 0, None

    @property
    def question(self) -> Question:
        dice = self.tally.roll.dice
        return {
            "number": self._question,
            "title": versus(dice.attack, dice.defense),
            "dice": (dice.attack, dice.defense),
            "edits": edits_display(dice),
            "is_rolling": self.is_rolling,
        }

    @property
    def pooled(self) -> Pooled:
        tally = self.tally
        exact = float(tally.roll.win) if tally.rolls else None
        return {"rolls": tally.rolls, "wins": tally.wins, "exact": exact}

    def serve(self, key: str, request: FromStudent) -> None:
        if isinstance(request, Enroll):
            self._enroll(key, typed_name(request.name))
        elif not (student := self.students.get(key)):
            raise ValueError("Give your name first")
        elif request.question != self._question:
            raise ValueError("The class has gone on to another question")
        elif isinstance(request, Predict):
            if self.is_rolling:
                raise ValueError("The predictions are closed, because the rolling has begun")
            student.prediction = request.percent
        else:
            self._roll(student, request)

    def _enroll(self, key: str, name: str) -> None:
        if any(folded(s.name) == folded(name) and s.key != key for s in self.students.values()):
            raise ValueError(
                f"The name {name} is taken. Add an initial or, if that is you in another browser, "
                "ask the teacher to remove it"
            )
        if key in self.students:
            self.students[key].name = name
        elif len(self.students) >= MOST_STUDENTS:
            raise ValueError(f"This class has its limit of {MOST_STUDENTS} students")
        else:
            self.students[key] = Student(key, next(self._numbers), name)

    def _roll(self, student: Student, request: RollInClass) -> None:
        if not self.is_rolling:
            raise ValueError("The rolling begins once the class has predicted")
        before = self.tally.wins
        self.tally.add(self._rng, request.times)
        student.rolls += request.times
        student.wins += self.tally.wins - before
        student.last = self.tally.last
