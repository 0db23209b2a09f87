"""A class that is open on the broker, with its sockets and its tables."""

import time
from typing import NamedTuple

from ..frontend import build
from ..online.class_messages import OwnTable, StudentUpdate, TableOverview, TeacherUpdate
from ..online.classroom import Classroom, Student
from ..table.router import Router
from .open_room import Socket, logged


class Attendee(NamedTuple):
    socket: Socket
    key: str  # a digest
    is_teacher: bool


class OpenClass:
    def __init__(self, title: str, teacher: str) -> None:
        self.title, self.teacher, self.classroom = title, teacher, Classroom()
        self.router, self.network = Router(logged), False
        self.tables: dict[str, TableOverview] = {}  # by the digest of each one's invite
        self.told: dict[Attendee, object] = {}  # everyone who is connected, with their last update
        self.has_news, self.teacher_seen_at = True, time.monotonic()

    def student_update(self, key: str) -> StudentUpdate:
        known = self.classroom.students.get(key)
        student = known or Student(key, 0, "")
        return {
            "type": "update",
            "build": build(),
            "title": self.title,
            "name": known.name if known else None,
            "question": self.classroom.question,
            "prediction": student.prediction,
            "rolls": student.rolls,
            "wins": student.wins,
            "last": student.last,
            "pooled": self.classroom.pooled,
            "table": self._table_of(student),
        }

    def _table_of(self, student: Student) -> OwnTable | None:
        if student.table is None:
            return None
        table = list(self.tables.values())[student.table - 1]
        names = [seat["name"] for seat in table["seats"]]
        return {"number": table["number"], "invite": table["invite"], "names": names}

    def teacher_update(self, address: str | None) -> TeacherUpdate:
        present = {each.key for each in self.told}
        return {
            "type": "update",
            "address": address,
            "network": self.network,
            "question": self.classroom.question,
            "run": self.classroom.tally.display(),
            "students": [s.listed(s.key in present) for s in self.classroom.students.values()],
            "tables": list(self.tables.values()),
        }

    def tell(self, attendee: Attendee, address: str | None) -> None:
        """Unless they know it all already."""
        if attendee in self.told:
            is_teacher, key = attendee.is_teacher, attendee.key
            update = self.teacher_update(address) if is_teacher else self.student_update(key)
            if update != self.told[attendee]:
                self.told[attendee] = update
                attendee.socket.send(update)

    def note_seen(self, attendee: Attendee) -> None:
        if attendee.is_teacher:
            self.teacher_seen_at = time.monotonic()
        elif student := self.classroom.students.get(attendee.key):
            student.seen_at = time.monotonic()
