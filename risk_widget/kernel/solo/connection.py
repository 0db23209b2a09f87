"""A table's connection to a referee in its own kernel."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

import msgspec

from ...bots.base import Bot
from ...bots.compiling import compilation_for, compilations
from ...engine import record
from ...engine.actions import Action
from ...engine.board import WORLD, Board
from ...engine.errors import BadRecord, IllegalAction
from ...engine.events import Event
from ...engine.game import Game, View, game_of, state_of
from ...engine.handovers import YOU
from ...engine.view import events_since
from ...files import write_whole
from ...online.messages import ToReferee
from ...scheduling import Scheduler
from ...table.compiling import Compiling, compiling_display, progress
from ...table.messages import Frame, Goodbye, Hello, Json, Request, TakeDefaults, Uncover, Undo
from ...table.risk.messages import AskChances, AskHint
from .. import lineup, messages
from ..career.games import Finished
from ..connection import NOT_FINISHED, NOT_ONLINE, Connection, Scene
from ..options import GameOptions
from ..pages import Pages
from ..saves import Saves, board_in
from ..ticket_offers import TicketOffers
from .autosave import Autosave
from .game import SoloGame

_LONGEST_PRELUDE = 5000 * len(WORLD.territories)  # frames, times the territories in each


class LocalConnection(Connection):
    def __init__(
        self,
        pages: Pages,
        scheduler: Scheduler,
        options: GameOptions,
        saves: Saves,
        tickets: TicketOffers,
    ) -> None:
        super().__init__(pages)
        self._scheduler, self._options, self._tickets = scheduler, options, tickets
        self._saves = saves
        self.present: SoloGame | None = None
        self.autosave = Autosave(saves, scheduler, pages, self.failures, bool(options.people))
        self._games = 0  # that have been seated
        self._paused: lineup.Stored | None = None
        self._awaited = compilations(options.board).rules  # for the game that a page wants next
        self._is_closed_early = False  # before the first game could be seated
        # Bots that move first are often done before a page has opened to show their moves.
        self._prelude: list[Frame] = []
        pages.follow(self.status)

    def start(self, first_game: Callable[[], Game], bots: Sequence[Bot], is_practice: bool) -> None:
        """Seat the first game: at once, or in the background if the rules must be compiled."""
        board = self._options.board
        rules = compilations(board).rules

        def prepare() -> Game:
            rules.wait()
            rules.load()
            return first_game()

        def seat(prepared: "Future[Game]") -> None:
            try:
                self.seat(prepared.result(), bots).is_practice = is_practice
            except Exception as error:
                self.failures.report("The game could not start.", error)
            if self._is_closed_early:
                self.close()

        for part in rules, *(compilation_for(bot, board) for bot in bots):
            part.start()
        if rules.is_busy:
            self._scheduler.background(prepare, seat)
        else:
            with self._pages.lock:
                self.seat(prepare(), bots).is_practice = is_practice

    def prepare_for(self, board: Board) -> Compiling | None:
        """A page must not wait for the compiler. It is told how far that is, and asks again."""
        self._awaited = compilations(board).rules
        self._awaited.start()
        return self._progress()

    def _progress(self) -> Compiling | None:
        return progress("rules", self._awaited) if self._awaited.is_busy else None

    def seat(
        self,
        game: Game,
        bots: Sequence[Bot],
        stored: lineup.Stored | None = None,
        has_moved: bool = False,
        retried: Finished | None = None,
    ) -> SoloGame:
        """Replace the game on the table."""
        players = stored.people(game.seats) if stored else self._options.players
        number = self.present.referee.number + 1 if self.present else 0
        solo = SoloGame(
            game, bots, players, stored, number, self._scheduler, self.failures, self._bot_moved
        )
        if self.present:
            self.present.close()
        self.present = self.autosave.game = solo
        solo.has_moved, self._paused, self._games = has_moved, None, self._games + 1
        solo.retried = retried
        self.failures.forget_all()
        for bot in bots:
            compilation_for(bot, game.board).start()
        solo.viewer.takes_defaults = self._options.traits.always_defend_most
        solo.referee.admit(solo.viewer)
        snapshot, solo.viewer.frames = solo.referee.snapshot(solo.viewer), []
        self._prelude = snapshot["frames"].copy()
        self._pages.follow(self.status)
        self._pages.post(snapshot)
        solo.bot_loop.wake()
        return solo

    def open(self) -> None:
        with self.playing() as solo:
            self.seat(solo.recorded(), solo.bots, self._paused, solo.has_moved, solo.retried)

    def close(self) -> None:
        """Stop the game and its clock."""
        if self.present:
            self.present.close()
            self._paused = self._paused or self.present.stored()
        self._is_closed_early, self.autosave.offers_resume = not self.present, False

    @contextmanager
    def playing(self) -> Iterator[SoloGame]:
        """The present game, once there is one, with the table's lock held."""
        with self._pages.lock:
            self._scheduler.wait_for(lambda: self.present or self.failures.shown)
            if not self.present:
                raise RuntimeError("{title}\n{detail}".format_map(self.failures.shown or {}))
            yield self.present

    @contextmanager
    def _changing(self, by_player: bool = True) -> Iterator[SoloGame]:
        with self.playing() as solo:
            if solo.is_closed:
                raise RuntimeError("This table has been closed")
            yield solo
            solo.has_moved |= by_player
            self._prelude = []
            self._tell(solo, can_wait=False)
            solo.bot_loop.wake()

    def _bot_moved(self) -> None:
        with self.playing() as solo:
            size = max(len(solo.board.territories), len(WORLD.territories))
            if self._prelude and len(self._prelude) * size < _LONGEST_PRELUDE:
                self._prelude += solo.viewer.frames
            else:
                self._prelude = []
            goes_on = solo.referee.bot_to_move is not None
            if solo.viewer.frames or not goes_on:  # an empty update would betray a hidden move
                self._tell(solo, can_wait=goes_on)

    def _tell(self, solo: SoloGame, can_wait: bool) -> None:
        self.autosave.request()
        if solo.has_result and not solo.is_in_career:
            solo.is_in_career = True
            self._report_finished(solo.finished())
        self._pages.post(solo.referee.update(solo.viewer), can_wait)

    def status(self, update: Json) -> Json:
        solo = self.present
        bots = solo.playing_bots if solo else []
        board = solo.board if solo else self._options.board
        if self._pages.open and solo and not compiling_display(bots, board):
            compilations(board).search.start()  # for hints, once nothing else needs the processor
        compiling = compiling_display(bots, board)
        status: messages.Status = {
            "is_busy": bool(compiling or not solo or solo.referee.bot_to_move is not None),
            "game": self._games,
            "has_moved": bool(solo and solo.has_moved),
            "chances": self._chances(),
            "styles": solo.styles if solo else [],
            "can_review": bool(solo and (solo.is_over_for_player or solo.retried)),
            "failure": self.failures.shown,
            "offer": self.autosave.offer,
            "tickets": self._tickets.shown,
        }
        return {**status, "compiling": compiling}

    def _chances(self) -> Any:
        solo, is_wanted = self.present, self._options.traits.show_chances
        return solo.referee.serve(solo.viewer, AskChances()) if solo and is_wanted else None

    def serve(self, request: Request) -> Any:
        match request:
            case Hello():
                return self._greeting()
            case Goodbye():
                return None
            case messages.AskProgress():
                return self._progress()
            case messages.Dismiss(what=what):
                self.autosave.decline_offer() if what == "offer" else self._tickets.dismiss(what)
                return self._pages.post()
        return self.ask(request)

    def _greeting(self) -> Json:
        self.autosave.find_offer(self._options.given_board)
        self._tickets.find()
        self._pages.post()  # the other pages learn of those offers too
        snapshot: Json = {"type": "update", "frames": [], "prompt": None, "abandoned": False}
        if solo := self.present:
            snapshot = solo.referee.snapshot(solo.viewer)
        if self._pages.greetings == 1 and self._prelude:
            snapshot["frames"] = self._prelude
        return self._pages.with_status(snapshot)

    def ask(self, request: Request) -> Any:
        if isinstance(request, messages.AboutFiles):
            return self._serve_files(request)
        if not isinstance(request, ToReferee | AskHint | Uncover):
            raise ValueError(NOT_ONLINE)
        with self.playing() if request.only_reads else self._changing() as solo:
            if isinstance(request, AskHint) and not solo.referee.is_own_move(
                solo.viewer, request.at
            ):
                raise ValueError("There is a hint only when it is your move.")
            return solo.referee.serve(solo.viewer, request)

    def _serve_files(self, request: messages.AboutFiles) -> Any:
        match request:
            case messages.ListSaves():
                return self._saves.listed(but=self.autosave.path)
            case messages.Save(name=name, overwrite=overwrite):
                path = self._saves.named(name)
                if is_free := overwrite or not path.exists():
                    self.save(path)
                return {"name": path.name, "saved": is_free}
            case messages.Load(key=key):
                path = self._saves.path_of(key)
                if (board := board_in(path)) and (waiting := self.prepare_for(board)):
                    return waiting
                self.load(record.read(path))
                self.autosave.take_over(path)
            case messages.Upload(name=name, buffer=content):
                if (board := board_in(content)) and (waiting := self.prepare_for(board)):
                    return waiting
                self.load(record.decode(content, name))
        return None

    def take_defaults(self, always: bool) -> None:
        if self.present and not self.present.is_closed:
            with self._changing(by_player=False) as solo:
                solo.referee.serve(solo.viewer, TakeDefaults(always))

    def scene(self) -> Scene | None:
        with self._pages.lock:
            if not (solo := self.present):
                return None
            seat = solo.viewer.shown if len(solo.viewer.seats) == 1 else None
            return Scene(solo.referee.game.observe(seat).view, solo.referee.names)

    def game(self) -> Game:
        with self.playing() as solo:
            return solo.recorded()

    def finished_game(self, afresh: bool) -> Finished:
        with self.playing() as solo:
            if not solo.is_over_for_player:
                if not solo.retried:
                    raise ValueError(NOT_FINISHED)
                return solo.retried
            shown = solo.to_review
            if not shown or (afresh and len(state_of(shown.game).moves) < solo.referee.game.steps):
                shown = solo.to_review = solo.finished()
            return shown

    def retry(self, game: Game, seat: int, finished: Finished) -> None:
        """The seats keep their players, unless the game was online or the seat was a bot's."""
        with self.playing() as solo:
            players, bots = solo.players, solo.bots
            if finished not in (solo.to_review, solo.retried) or seat not in solo.viewer.seats:
                players, bots = (*[None] * seat, YOU), self._options.bots(game.seats - 1)
            stored = lineup.Stored.of(bots, 0, False, "", players=players, is_practice=True)
            self.autosave.set_aside(discard=False)
            self.seat(game, bots, stored, retried=finished)

    def view(self) -> View:
        with self.playing() as solo:
            return solo.view()

    def play(self, action: Action) -> list[Event]:
        with self._changing() as solo:
            referee, before = solo.referee, solo.view()
            if not solo.viewer.seats:
                raise IllegalAction("You have no seat: bots are playing this game")
            if referee.bot_to_move is not None and not solo.is_over_for_player:
                name = referee.names[referee.bot_to_move]
                raise IllegalAction(f"It is {name}'s move. table.wait() returns at yours")
            if referee.next_player(solo.viewer) is not None:
                referee.uncover(solo.viewer, before.me)
            referee.play(solo.viewer, solo.number, action)
            return events_since(before, referee.game.observe(before.me).view)

    def undo(self) -> None:
        with self.playing() as solo:
            self.ask(Undo(solo.number))

    def wait(self, timeout: float | None, for_turn: bool) -> None:
        def is_idle() -> bool:
            return not (self.present or solo).bot_loop.is_running

        with self.playing() as solo:
            if not self._scheduler.wait_for(is_idle, timeout):
                raise TimeoutError(f"The bots were still thinking after {timeout} seconds")

    def save(self, path: str | os.PathLike[str]) -> None:
        with self.playing() as solo:
            content, number = solo.encoded(), solo.referee.number
        write_whole(path, content)
        self.autosave.saved_number = number

    def load(self, saved: record.Saved) -> None:
        game, options = game_of(saved.game), self._options
        stored, missing = _stored_table(saved), list[str]()
        with self.playing():
            if stored:
                bots, missing = lineup.restored(stored.kinds, options.own_bots)
            else:
                if len(options.players) > game.seats:
                    raise BadRecord("This game has too few seats for the table's players")
                bots = options.bots(game.seats - options.people)
            self.autosave.set_aside(discard=False)
            self.seat(game, bots, stored).is_practice |= not stored
            options.take_from(game, bots, stored.people(game.seats) if stored else options.players)
            if names := ", ".join(dict.fromkeys(missing)):
                self.failures.report(
                    f"This table has no bot of class {names}, so Search plays instead."
                )


def _stored_table(saved: record.Saved) -> lineup.Stored | None:
    try:
        stored: lineup.Stored | None = msgspec.convert(saved.table, lineup.Stored | None)
    except msgspec.ValidationError as error:
        raise BadRecord(f"The saved table is damaged: {error}") from None
    if not stored:
        return None
    seats = saved.game.seats
    try:
        stored.players = stored.players and lineup.checked_players(stored.players)
    except ValueError as error:
        raise BadRecord(f"The saved table is damaged: {error}") from None
    players = stored.people(seats)
    if len(stored.bots) + len(lineup.people_in(players)) != seats or len(players) > seats:
        raise BadRecord(f"The saved table has {len(stored.bots)} bots for {seats} seats")
    return stored
