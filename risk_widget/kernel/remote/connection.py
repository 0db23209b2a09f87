"""A kernel's seat in a room: what it knows of the game, its own moves, and its bots' moves."""

import itertools
import secrets
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from ...bots.base import Bot
from ...engine import record
from ...engine.actions import Action
from ...engine.errors import IllegalAction
from ...engine.events import Event
from ...engine.game import Game
from ...engine.translate import action_of, move_of
from ...engine.view import View
from ...online import messages
from ...online.client import Client, Refusal
from ...online.views import Glimpse, Viewer
from ...table import requests
from ...table.risk.positions import Json, is_over
from ..failures import Troubles
from ..seated_bots import Crew

PATIENCE = 60  # seconds that a cell waits for the broker


class _Sight(NamedTuple):
    game: int
    at: int
    view: View


class Remote:
    """`bots` has the host's bots by seat, or under None a bot for this kernel's own seat."""

    def __init__(self, url: str, join: messages.Join, bots: Mapping[int | None, Bot]) -> None:
        self.on_update: Callable[[Json], None] = lambda _update: None
        self.room: Json = {}
        self.position: Json | None = None
        self.is_abandoned = False
        self.troubles = Troubles()
        self.outage: str | None = None
        self.bots, self._changed = bots, threading.Condition()
        self._viewers: dict[int, Viewer] = {}
        self._own: _Sight | None = None
        self._errand: _Sight | None = None
        self._glimpses: list[Glimpse] = []
        self._ids = (
            f"{prefix}-{n}" for prefix in [secrets.token_hex(6)] for n in itertools.count()
        )
        # Observers run here, so that one which asks the broker something does not block its answer.
        self.callbacks = ThreadPoolExecutor(1, "risk updates")
        join.id = next(self._ids)
        self.client = Client(url, join, self._receive, self._note_status)
        self.client.start()
        try:
            self.client.joined.result(2 * PATIENCE)  # a new server compiles the rules first
        except BaseException:
            self.client.close()
            raise
        if bots:
            threading.Thread(target=self._run_bots, name="risk bots", daemon=True).start()

    def soon(self, job: Callable[..., object], *arguments: Any) -> None:
        with suppress(RuntimeError):  # the interpreter is exiting
            self.callbacks.submit(job, *arguments)

    def _receive(self, message: Json) -> None:
        if message["type"] == "view":
            self._glimpses.append(msgspec.convert(message, Glimpse))
            return
        with self._changed:
            self.room, self.is_abandoned = message["room"], message["abandoned"]
            self.position = (
                message["frames"][-1]["position"] if message["frames"] else self.position
            )
            glimpses, self._glimpses, self._errand = self._glimpses, [], None
            for glimpse in glimpses:
                self._see(glimpse)
            self._changed.notify_all()
        self.soon(lambda: self.on_update(message))

    def _see(self, glimpse: Glimpse) -> None:
        if glimpse.setting:
            self._viewers[glimpse.seat] = Viewer(glimpse.setting)
        sight = _Sight(self.room["games"], glimpse.at, self._viewers[glimpse.seat].view(glimpse))
        is_own = glimpse.seat == self.room["me"]
        self._own = sight if is_own else self._own
        if glimpse.is_owed and (None if is_own else glimpse.seat) in self.bots:
            self._errand = sight

    def _note_status(self, outage: str | None) -> None:
        with self._changed:
            self.outage, self._glimpses = outage, []
            self._changed.notify_all()
        self.repeat_state()

    @property
    def trouble(self) -> Json | None:
        return self.troubles.shown

    def report(self, problem: Json) -> None:
        self.troubles.report(problem)
        self.repeat_state()

    def repeat_state(self) -> None:
        self.soon(lambda: self.on_update({}))

    def ask(self, kind: Callable[..., requests.Request], *fields: Any) -> Any:
        with self._changed:
            request = kind(next(self._ids), *fields)
        try:
            return self.client.request(request).result(PATIENCE)
        except Refusal as refusal:
            raise IllegalAction(str(refusal)) from None
        except TimeoutError:
            raise TimeoutError(
                f"No answer in {PATIENCE} seconds. The request goes again when the server is back"
            ) from None

    def view(self) -> View | None:
        self.ask(messages.Ping)  # whatever anyone has been told is done arrives before its answer
        return self.known_view

    @property
    def known_view(self) -> View | None:
        return self._own.view if self._own else None

    def game(self) -> Game | None:
        self.ask(messages.Ping)
        if not is_over(self.position):
            return None
        return record.decode(self.ask(messages.Download).encode(), "the game").game

    def _seated(self) -> _Sight:
        if not self.view() or not self._own:
            has_seat = self.room["me"] is not None
            raise IllegalAction("The game has not started" if has_seat else "You have no seat")
        return self._own

    def play(self, action: Action) -> list[Event]:
        before = self._seated()
        self.ask(requests.Play, before.at, _checked(action, before.view))
        return list((self._own or before).view._told[before.view._told_count :])

    def undo(self) -> None:
        self.ask(requests.Undo, self._seated().at)

    def wait(self, timeout: float | None, for_turn: bool) -> None:
        self.ask(messages.Ping)
        is_done = self._is_own_turn if for_turn else self._no_bot_owes
        with self._changed:
            if not self._changed.wait_for(lambda: self.client.ending or is_done(), timeout):
                raise TimeoutError(f"The others were still moving after {timeout} seconds")
            if not is_done():
                raise ConnectionError(self.client.ending)

    def _has_ended(self) -> bool:
        return self.is_abandoned or is_over(self.position)

    def _is_own_turn(self) -> bool:
        is_own = self.position and self.position["to_move"] == self.room["me"]
        return self._has_ended() or bool(is_own and self._no_bot_owes())

    def _no_bot_owes(self) -> bool:
        if not self.position or self._has_ended():
            return True
        seat = self.room["seats"][self.position["to_move"]]
        is_bots = seat["is_program"] or seat["is_away"] or seat["has_resigned"]
        return bool(seat["is_taken"] and not is_bots)

    def _run_bots(self) -> None:
        crews: dict[int, Crew] = {}
        answered = None
        while True:
            with self._changed:
                while not self.client.ending and (not self._errand or self._errand.at == answered):
                    self._changed.wait()
                if self.client.ending or not (errand := self._errand):
                    return
            if errand.game not in crews:
                seated = {self.room["me"] if s is None else s: bot for s, bot in self.bots.items()}
                crews = {errand.game: Crew(seated, lambda _: secrets.randbits(32), self.report)}
            self._move(crews[errand.game], errand)
            answered = errand.at

    def _move(self, crew: Crew, errand: _Sight) -> None:
        """Even a move that is too late is sent: it tells the broker that this kernel is back."""
        view = errand.view
        kind = requests.Play if view.me == self.room["me"] else messages.BotPlay
        try:
            action = _checked(crew.decide(view), view)
            view.sample(0).play(action)  # so that a refusal can only mean that the game moved on
        except BaseException as error:  # a user's bot may even call sys.exit()
            if crew.hand_to_stand_in(view, self.room["seats"][view.me]["name"], error):
                self._move(crew, errand)
            return
        with suppress(IllegalAction, ConnectionError, TimeoutError):
            self.ask(kind, errand.at, action)


def _checked(action: Action, view: View) -> Action:
    """With names as the board spells them, and plain numbers."""
    try:
        return action_of(move_of(action, view.board), view.board)
    except ValueError as error:
        raise IllegalAction(str(error)) from None
