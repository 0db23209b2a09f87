"""A table's connection to a broker: what it knows of the game, its own moves, and its bots'."""

import itertools
import os
import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import msgspec

from ...bots.base import Bot
from ...bots.compiling import compilation_for, compilations
from ...engine import record
from ...engine.actions import Action
from ...engine.board import WORLD, Board, numbering_of
from ...engine.errors import IllegalAction
from ...engine.events import Event
from ...engine.game import Game, View, game_of
from ...engine.translate import action_of, move_of
from ...engine.view import events_since
from ...files import write_whole
from ...online.client import Client, Refusal
from ...online.messages import BotPlay, Download, Join, Start, ToReferee, ToRoom
from ...scheduling import Scheduler
from ...table.bot_loop import BotLoop
from ...table.compiling import compiling_bots
from ...table.messages import Hello, Json, Ping, Play, Request, TakeDefaults, Undo
from ...table.referee import Decision
from ...table.risk.messages import Position
from ...table.risk.positions import is_over
from ...table.risk.views import Observed, ViewMessage, ViewReader
from ..career.games import ONLINE, Finished
from ..connection import NOT_FINISHED, Connection, Scene
from ..messages import Status
from ..pages import Pages
from ..seated_bots import SeatedBots

TIMEOUT = 60  # seconds that a cell waits for the broker
_ONLINE = "This table is online. Leave its game first, with leave()"


class RemoteConnection(Connection):
    """`bots` has the host's bots by seat, or under None a bot for this kernel's own seat.

    The client's thread never waits for the table's lock, so an observer of the table may ask
    the broker something. Whatever needs that lock runs, in order, on a thread of its own.
    """

    def __init__(self, pages: Pages, url: str, join: Join, bots: dict[int | None, Bot]) -> None:
        super().__init__(pages)
        self.failures.on_change = self.repeat_status
        self.room: Json = {}
        self.position: Position | None = None
        self._bots, self._is_abandoned = bots, False
        self._board = WORLD  # once it is known, that of the game
        self._artwork: Json = {}
        self._outage: str | None = None
        self._is_open = self._has_shown = self._takes_defaults = False
        self._readers: dict[int, ViewReader] = {}
        self._views: list[ViewMessage] = []  # which count once the update behind them has come
        self._own: Decision | None = None
        self._owed: Decision | None = None
        self._answered, self._bots_game = -1, 0
        self._finished: dict[int, Future[Finished]] = {}  # the last game, by its number
        self._id_prefix, self._ids = secrets.token_hex(6), itertools.count()
        self._scheduler, self._in_order = Scheduler(), ThreadPoolExecutor(1, "risk updates")
        self._seated = SeatedBots(
            bots, self._name_of, lambda _: secrets.randbits(32), self.failures
        )
        self._bot_loop = BotLoop(self._scheduler, self._seated, self._next_decision, self._play_bot)
        self.client = Client(url, self._with_id(join), self._receive, self._note_outage)
        self.client.start()
        try:
            self.client.joined.result(2 * TIMEOUT)  # a new server compiles the rules first
        except BaseException:
            self.client.close()
            raise

    def _with_id(self, request: Any) -> Any:
        return msgspec.structs.replace(request, id=f"{self._id_prefix}-{next(self._ids)}")

    def _send(self, request: Request) -> "Future[Any]":
        return self.client.request(request if request.id else self._with_id(request))

    def _soon(self, job: Callable[[], object]) -> None:
        def run() -> None:
            with self._pages.lock:
                job()

        with suppress(RuntimeError):  # the interpreter is exiting
            self._in_order.submit(run)

    def open(self) -> None:
        self._is_open = True
        self._pages.follow(self.status)
        self._pages.post()
        snapshot = self._send(Hello("kernel"))
        snapshot.add_done_callback(lambda _: self._soon(lambda: self._show(snapshot.result())))

    def close(self) -> None:
        self._is_open, self._seated.is_dismissed = False, True
        self.client.close()

    def _show(self, update: Json) -> None:
        if self._is_open and (self._has_shown or "board" in update or not update):
            self._has_shown |= "board" in update
            self._pages.post(update)

    def repeat_status(self) -> None:
        self._soon(lambda: self._show({}))

    def status(self, update: Json) -> Json:
        status: Status = {
            "is_busy": not self._has_shown and not self.client.ending,
            "failure": self.failures.shown,
            "outage": self._outage,
            "is_final": self.client.ending is not None,
        }
        own = compiling_bots(self._bots.values(), self._board)
        return {**status, "compiling": update["compiling"] or own}

    def _compile_for(self, board: Board) -> None:
        self._board = board
        compilations(board).rules.start()
        for bot in self._bots.values():
            compilation_for(bot, board).start()

    def _receive(self, message: Json) -> None:
        if message["type"] == "view":
            self._views.append(msgspec.convert(message, ViewMessage))
            return
        with self._scheduler.lock:
            self.room, self._is_abandoned = message["room"], message["abandoned"]
            if "board" in message:
                self._artwork = message["board"]["artwork"]
            if message["frames"]:
                self.position = message["frames"][-1]["position"]
            views, self._views, self._owed = self._views, [], None
            for each in views:
                self._read_view(each)
            self._bot_loop.wake()
            self._scheduler.lock.notify_all()
        self._soon(lambda: self._show(message))
        me = self.room["me"]
        if is_over(self.position) and me is not None and not self.room["seats"][me]["is_program"]:
            self._soon(self._fetch_finished)

    def _fetch_finished(self) -> "Future[Finished]":
        """Once for each game, unless that fails."""
        number, seat = self.room["games"], self.room["me"]
        if number not in self._finished or self._has_failed_to_fetch():
            fetched, asked = Future[Finished](), self._send(Download())
            self._finished = {number: fetched}
            asked.add_done_callback(
                lambda _: self._soon(lambda: self._arrive(asked, fetched, seat))
            )
        return self._finished[number]

    def _has_failed_to_fetch(self) -> bool:
        return any(each.done() and each.exception() for each in self._finished.values())

    def _arrive(self, asked: "Future[Any]", fetched: "Future[Finished]", seat: int | None) -> None:
        try:
            game = game_of(record.decode(asked.result().encode(), "the game").game)
        except Exception as error:
            fetched.set_exception(error)
            return
        fetched.set_result(Finished(game, None if None in self._bots else seat, ONLINE))
        self._report_finished(fetched.result())

    def finished_game(self, afresh: bool) -> Finished | None:
        if not is_over(self.position):
            raise ValueError(NOT_FINISHED)
        if self._has_failed_to_fetch():  # which is said once, and then tried again
            raise ValueError(
                f"The game could not be fetched: {self._finished.popitem()[1].exception()}"
            )
        if self.client.ending and not self._finished:
            raise ValueError(self.client.ending)
        fetched = self._fetch_finished()
        return fetched.result() if fetched.done() else None

    def _read_view(self, message: ViewMessage) -> None:
        if message.setting:
            self._readers[message.seat] = reader = ViewReader(message.setting, self._artwork)
            self._compile_for(reader.board)
        view = self._readers[message.seat].view(message)
        seen, is_own = (
            Decision(message.at, message.seat, Observed(view)),
            view.me == self.room["me"],
        )
        self._own = seen if is_own else self._own
        if message.is_owed and (None if is_own else message.seat) in self._bots:
            self._owed = seen

    def _note_outage(self, outage: str | None) -> None:
        with self._scheduler.lock:
            self._outage, self._views = outage, []
            self._scheduler.lock.notify_all()
        if not outage:  # a new socket has no standing order
            self.take_defaults(self._takes_defaults)
        self.repeat_status()

    def take_defaults(self, always: bool) -> None:
        if always or self._takes_defaults:
            self._takes_defaults = always
            self._send(TakeDefaults(always))

    def serve(self, request: Request) -> "Future[Any]":
        if not isinstance(request, ToReferee | ToRoom):
            raise ValueError(_ONLINE)
        if isinstance(request, Hello):
            self._show({})  # the page learns of an outage at once
            request = Hello(request.view, id=request.id)  # the rest is not the broker's business
        answer: Future[Any] = Future()

        def pass_on() -> None:
            try:
                answer.set_result(self._result_for_page(request, asked))
            except Exception as error:
                answer.set_exception(error)

        asked = self._send(request)
        asked.add_done_callback(lambda _: self._soon(pass_on))
        return answer

    def _result_for_page(self, request: Request, asked: "Future[Any]") -> Any:
        if isinstance(request, Hello) and not self._is_open:
            raise ValueError("This table has left the game")
        result = asked.result()
        return self._pages.with_status(result) if isinstance(request, Hello) else result

    def ask(self, request: Request) -> Any:
        try:
            result = self._send(request).result(TIMEOUT)
        except Refusal as refusal:
            raise IllegalAction(str(refusal)) from None
        except TimeoutError:
            raise TimeoutError(
                f"No answer in {TIMEOUT} seconds. The request goes again when the server is back"
            ) from None
        if isinstance(request, Start):  # the broker may have rules to compile first
            self._scheduler.wait_for(lambda: self.client.ending or not self.room.get("is_starting"))
        return result

    def scene(self) -> Scene | None:
        names, colors = ([seat[part] for seat in self.room["seats"]] for part in ("name", "color"))
        return Scene(self._own.observation.view, names, colors) if self._own else None

    def view(self) -> View | None:
        self.ask(Ping())  # whatever anyone has been told is done arrives before its answer
        return self._own.observation.view if self._own else None

    def game(self) -> Game | None:
        self.ask(Ping())
        if not is_over(self.position):
            return None
        return game_of(record.decode(self.ask(Download()).encode(), "the game").game)

    def _own_seat(self) -> Decision:
        if not self.view() or not self._own:
            has_seat = self.room["me"] is not None
            raise IllegalAction("The game has not started" if has_seat else "You have no seat")
        return self._own

    def play(self, action: Action) -> list[Event]:
        at, _, (before, _) = own = self._own_seat()
        self.ask(Play(at, _checked(action, before)))
        after = (self._own or own).observation.view
        return events_since(before, after)

    def undo(self) -> None:
        self.ask(Undo(self._own_seat().at))

    def save(self, path: str | os.PathLike[str]) -> None:
        write_whole(path, self.ask(Download()).encode())

    def load(self, saved: record.Saved) -> None:
        raise ValueError(_ONLINE)

    def wait(self, timeout: float | None, for_turn: bool) -> None:
        self.ask(Ping())
        is_done = self._is_own_turn if for_turn else self._no_bot_owes
        with self._scheduler.lock:
            if not self._scheduler.wait_for(lambda: self.client.ending or is_done(), timeout):
                raise TimeoutError(f"The others were still moving after {timeout} seconds")
            if not is_done():
                raise ConnectionError(self.client.ending)

    def _has_ended(self) -> bool:
        return self._is_abandoned or is_over(self.position)

    def _is_own_turn(self) -> bool:
        is_own = self.position and self.position["to_move"] == self.room["me"]
        return self._has_ended() or bool(is_own and self._no_bot_owes())

    def _no_bot_owes(self) -> bool:
        if not self.position or self._has_ended():
            return True
        seat = self.room["seats"][self.position["to_move"]]
        is_bots = seat["is_program"] or seat["is_away"] or seat["has_resigned"]
        return bool(seat["is_taken"] and not is_bots)

    def _name_of(self, seat: int) -> str:
        return str(self.room["seats"][seat]["name"])

    def _next_decision(self) -> Decision | None:
        if self.client.ending or not self._owed or self._owed.at == self._answered:
            return None
        if self._bots_game != self.room["games"]:
            self._bots_game = self.room["games"]
            self._seated.begin_game()
        return self._owed

    def _play_bot(self, decision: Decision, action: Any) -> None:
        """Even a move that is too late is sent: it tells the broker that this kernel is back."""
        view = decision.observation.view
        action = _checked(action, view)
        view.sample(0).play(action)  # so that a refusal can only mean that the game moved on
        self._answered = decision.at
        self._send((Play if decision.seat == self.room["me"] else BotPlay)(decision.at, action))


def _checked(action: Action, view: View) -> Action:
    """With names as the board spells them, and plain numbers."""
    numbering = numbering_of(view.board)
    return action_of(move_of(action, numbering), numbering)
