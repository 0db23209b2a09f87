"""The host's connection: it makes the room, keeps the ticket, and has the links and letters."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

import msgspec

from ...bots.base import Bot
from ...engine import map_file
from ...engine.board import Board, stored_board
from ...engine.rules import Rules
from ...online import mail, messages
from ...online.roster import HOST
from ...online.tickets import Invitee, Ticket
from ...online.timers import Timer
from ...table.messages import Json, Request
from ...table.risk.positions import is_over
from .. import lineup
from ..messages import AllowNetwork, Invitation, LetterDisplay, SendLetters
from ..options import check_map_fits
from ..pages import Pages
from ..ticket_offers import TicketOffers
from .connection import RemoteConnection
from .links import GuestPage, broker_access, check_can_share, check_host_key, qr_rows

_GONE = messages.NO_GAME, messages.CALLED_OFF


class HostConnection(RemoteConnection):
    """Returns to the ticket's room or, given `settings`, makes it."""

    def __init__(
        self,
        pages: Pages,
        ticket: Ticket,
        offers: TicketOffers,
        bots: Sequence[Bot],
        settings: messages.Settings | None = None,
        name: str | None = None,
        host_key: str | None = None,
    ) -> None:
        self.ticket, self._offers = ticket, offers
        self._access = broker_access(ticket.server, host_key, offers.tickets)
        self._sending_map = threading.Lock()  # the parts of two maps must not mix
        self._kept: bytes | None = None
        self._cancellations: list[LetterDisplay] | None = None
        join = messages.Join(ticket.invite, ticket.key, name, wants_views=True)
        join.bot_key = ticket.bot_key
        if settings:
            check_host_key(self._access)
            guests = [(guest.key, guest.name) for guest in ticket.invitees]
            join.new_room = messages.NewRoom(self._access.host_key, settings, guests)
        super().__init__(pages, self._access.url, join, dict(enumerate(bots, HOST + 1)))
        try:
            self._keep_ticket()
        except OSError:
            self.client.close()
            raise

    def _keep_ticket(self) -> None:
        """There is a ticket for as long as there is something to return to."""
        with self._pages.lock:
            if self.client.ending in _GONE:
                self._offers.tickets.forget(self.ticket)
                return
            self.ticket.is_finished = is_over(self.position)
            self.ticket.owner = self.ticket.owner or self._offers.owner  # a page may bring one
            if (content := msgspec.json.encode(self.ticket)) != self._kept:
                self._offers.tickets.keep(self.ticket)
                self._kept = content

    def _note_change(self) -> None:
        with suppress(OSError):  # on a full disk, the ticket that is there still leads back
            self._keep_ticket()
            if self.client.ending == messages.CALLED_OFF:  # perhaps from the host's own link
                self._post_cancellations()

    def _show(self, update: Json) -> None:
        if self._is_open:
            super()._show(update)
            self._note_change()

    def close(self) -> None:
        super().close()
        self._note_change()

    def status(self, update: Json) -> Json:
        is_inviting = not update.get("room", self.room)["started"]
        invitation = self.invitation() if is_inviting else None
        return {**super().status(update), "link": self.link(), "invitation": invitation}

    def serve(self, request: Request) -> Any:
        if isinstance(request, AllowNetwork):
            return self.share(request.network)
        return self.post_letters() if isinstance(request, SendLetters) else super().serve(request)

    def _result_for_page(self, request: Request, asked: "Future[Any]") -> Any:
        if isinstance(request, messages.Cancel) and self.client.ending == messages.CALLED_OFF:
            return self._post_cancellations()  # the room closes before it answers
        return super()._result_for_page(request, asked)

    def choose_map(self, board: Board) -> "Future[None]":
        answer: Future[None] = Future()
        self._scheduler.background(lambda: self.send_map(board), self._passing(answer))
        return answer

    def _passing(self, answer: "Future[None]") -> Callable[["Future[Any]"], None]:
        """What settles an answer for a page, in order, once the broker has given its own."""

        def pass_on(sent: "Future[Any]") -> None:
            error = sent.exception()
            self._soon(lambda: answer.set_exception(error) if error else answer.set_result(None))

        return pass_on

    def choose_mode(self, rules: Rules, bots: Sequence[Bot], timer: Timer) -> "Future[Any]":
        def seat_bots(asked: "Future[Any]") -> None:
            if not asked.exception():
                self.ticket.bots = [lineup.kind_of(bot) for bot in bots]
                self._bots.clear()
                self._bots.update(enumerate(bots, HOST + 1))
                self._note_change()

        self.check_modes()
        answer: Future[Any] = Future()
        answer.add_done_callback(seat_bots)
        names = lineup.seat_names(bots, lineup.ALONE)[1:]
        self._send(messages.SetRules(rules, names, timer)).add_done_callback(self._passing(answer))
        return answer

    def check_modes(self) -> None:
        """An older broker would leave out the options that it does not know."""
        if "timer" not in self.room:
            raise ValueError("This server is too old for that game. Upgrade its risk-widget")

    def send_map(self, board: Board) -> None:
        """Returns once the lobby has it."""
        if "is_starting" not in self.room:
            raise ValueError("This server is too old for that map. Upgrade its risk-widget")
        check_map_fits(len(self.room["seats"]), board)
        content = map_file.encode(stored_board(board))
        starts = range(0, len(content), messages.PART_BYTES)
        with self._sending_map:
            for number, start in enumerate(starts):
                self.ask(messages.MapPart(number, content[start : start + messages.PART_BYTES]))
            self.ask(messages.SetMap(len(starts)))
            self.lobby_board = board
        self._compile_for(board)

    def share(self, network: bool) -> None:
        check_can_share(self.ticket.server)
        self.ask(messages.Share(self._access.host_key, network))

    @property
    def _guest_page(self) -> GuestPage:
        room = self.room
        return GuestPage(self._access, self._pages.origin, room["address"], room["network"])

    def link(self, key: str | None = None) -> str:
        return f"{self._guest_page.url}#{self.ticket.invite}{f'.{key}' if key else ''}"

    @property
    def reaches_others(self) -> bool:
        return self._guest_page.reaches_others

    def _letter(self, guest: Invitee) -> mail.Letter:
        return mail.letter(self.ticket, guest, self._name_of(HOST), self.link(guest.key))

    def letters(self) -> list[mail.Letter]:
        return list(map(self._letter, self.ticket.invitees))

    def post_letters(self) -> None:
        """Not with links that nobody else can open. A server that the user named is trusted."""
        is_useless = not self.ticket.server and not self.reaches_others
        for guest in self.ticket.invitees:
            if is_useless and mail.is_set_up():
                outcome: str | None = f"Not sent. {self._guest_page.reach}"
            else:
                outcome = mail.post(self._letter(guest).message)
            guest.was_sent |= mail.SENT in (guest.outcome, outcome)
            guest.outcome = outcome
        self._keep_ticket()
        self.repeat_status()

    def _post_cancellations(self) -> list[LetterDisplay]:
        """Once, to those who were mailed an invitation. The others' are drafts."""
        if self._cancellations is None:
            self._cancellations = list(map(self._cancellation, self.ticket.invitees))
        return self._cancellations

    def _cancellation(self, guest: Invitee) -> LetterDisplay:
        message = mail.cancellation(self.ticket, guest, self._name_of(HOST))
        outcome = mail.post(message) if guest.was_sent or guest.outcome == mail.SENT else None
        is_sent = outcome == mail.SENT
        problem = None if is_sent else outcome
        return _letter_display(mail.Letter(guest.address, is_sent, problem, "", message))

    def invitation(self) -> Invitation:
        """For the host's lobby. It has secrets, so it goes in a message and never in a trait."""
        link, letters = self.link(), self.letters()
        return {
            "link": link,
            "own_link": self.link(self.ticket.key),
            "qr": qr_rows(link),
            "reach": self._guest_page.reach,
            "can_share": not self.ticket.server,
            "can_send": bool(letters) and mail.is_set_up(),
            "letters": list(map(_letter_display, letters)),
        }


def _letter_display(letter: mail.Letter) -> LetterDisplay:
    return {
        "address": letter.address,
        "sent": letter.sent,
        "problem": letter.problem,
        "link": letter.link,
        "draft": letter.message.as_string(),
    }
