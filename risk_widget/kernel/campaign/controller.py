"""A campaign's table apart from its widget: its game, here or online, and its files."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...arms import Campaign, CampaignBot
from ...arms.campaign import record
from ...arms.campaign.bots.base import PhaseBot
from ...arms.campaign.campaign import restored
from ...files import write_whole
from ...online.access import Access
from ...online.campaign_messages import NewCampaign
from ...online.messages import Download
from ...online.tickets import Ticket, Tickets
from ...scheduling import Scheduler, has_threads
from ...table.messages import Goodbye, Hello, Json, Ping, Request
from .. import messages
from ..connection import NOT_ONLINE
from ..failures import Failures
from ..pages import Pages
from ..saves import Saves
from ..solo.autosave import Autosave
from .messages import CampaignTableUpdate, StartCampaign
from .solo import SoloCampaign, stored_bots

if TYPE_CHECKING:
    from .remote import RemoteCampaign


class CampaignController:
    """The game at this screen waits during an online one."""

    def __init__(
        self, campaign: Campaign, bots: Mapping[str, PhaseBot], scheduler: Scheduler, pages: Pages
    ) -> None:
        self.pages, self._scheduler, self._saves = (
            pages,
            scheduler,
            Saves(record.FORMAT, "campaigns"),
        )
        self._tickets = Tickets(self._saves.tickets / "campaigns")
        self._offered: list[Ticket] = []
        self.failures, self.pause = Failures(pages.post), 0.0
        self._autosave = Autosave(
            self._saves, scheduler, pages, self.failures, not campaign.actions
        )
        self.remote: RemoteCampaign | None = None
        pages.follow(self._status)
        self._seat(campaign, bots)

    def _seat(self, campaign: Campaign, bots: Mapping[str, PhaseBot]) -> None:
        self._bots = bots
        self.solo = SoloCampaign(campaign, bots, self._scheduler, self.failures, self._tell)
        self._autosave.game, self._autosave.saved_number = self.solo, None

    def start(self) -> None:
        with self.pages.lock:
            self.set_pause(self.pause)
            self.pages.post(self.solo.snapshot())
            self.solo.run()

    def set_pause(self, seconds: float) -> None:
        self.pause = seconds
        self.solo.referee.pause = seconds if self.pages.open else 0

    def _tell(self, update: Json) -> None:
        self._autosave.request()
        if not self.remote:
            self.pages.post(update, can_wait=self.solo.is_busy)

    def _status(self, _update: Json) -> CampaignTableUpdate:
        status: CampaignTableUpdate = {"failure": self.failures.shown}
        if remote := self.remote:
            status["invitation"] = remote.invitation(self.pages.origin)
            return {**status, "outage": remote.outage, "is_final": remote.has_ended}
        status["tickets"] = [
            {
                "id": ticket.id,
                "made_at": ticket.made_at,
                "starts_at": None,
                "is_finished": False,
                "has_banner": not ticket.is_dismissed and not self.solo.has_moved,
            }
            for ticket in self._offered
        ]
        return {**status, "is_busy": self.solo.is_busy, "offer": self._autosave.offer}

    def replace(self, campaign: Campaign, bots: list[str]) -> None:
        """The game that was here stays among the autosaves. A user's own bots keep their powers."""
        with self.pages.lock:
            try:
                self._autosave.set_aside(discard=False)
            except OSError as error:
                raise OSError(
                    f"The game on the table could not be autosaved ({error.__cause__}), so it "
                    "stays. Save it to a file first"
                ) from error
            self._go_offline()
            self.solo.close()
            self._seat(campaign, {power: self._bots.get(power) or CampaignBot() for power in bots})
            self.start()

    def save(self, path: Path) -> None:
        with self.pages.lock:
            write_whole(path, self.solo.encoded())
            self._autosave.saved_number = self.solo.referee.number

    def load(self, content: bytes, name: str, path: Path | None = None) -> None:
        saved = record.decode(content, name)
        bots = stored_bots(saved.table)
        self.replace(restored(saved, name), self.solo.bots if bots is None else bots)
        if path:
            self._autosave.take_over(path)

    def invite(
        self, name: str | None, server: str | None, host_key: str | None
    ) -> "RemoteCampaign":
        """A table that is online already stays so."""
        _check_threads()
        from ..remote.links import broker_access, check_host_key, chosen_server
        from .remote import new_campaign

        if not self.remote or self.remote.has_ended:
            ticket = Ticket(chosen_server(server), [], owner=self._saves.owner)
            access = broker_access(ticket.server, host_key, Tickets(self._saves.tickets))
            check_host_key(access)
            with self.pages.lock:
                new = new_campaign(access, self.solo.campaign, self.solo.bots)
            return self._connect(access, ticket, name, new)
        return self.remote

    def join(self, link: str) -> None:
        """The same link from the same notebook leads back to the same seats."""
        _check_threads()
        from ..remote.links import CAMPAIGN_LINK, link_parts

        url, invite, key = link_parts(link, CAMPAIGN_LINK)
        known = [each for each in self._tickets.newest_first() if each.invite == invite]
        ticket = known[0] if known else Ticket(url, [], invite=invite, owner=self._saves.owner)
        ticket.key = key or ticket.key
        self._rejoin(ticket)

    def _rejoin(self, ticket: Ticket) -> None:
        from ..remote.links import broker_access

        self._connect(broker_access(ticket.server, None, Tickets(self._saves.tickets)), ticket)

    def _connect(
        self,
        access: Access,
        ticket: Ticket,
        name: str | None = None,
        new: NewCampaign | None = None,
    ) -> "RemoteCampaign":
        from .remote import RemoteCampaign

        remote = RemoteCampaign(access, ticket, name, new)
        with self.pages.lock:
            self._tickets.keep(ticket)
            self._go_offline()
            self.remote, self.solo.is_running = remote, False
            remote.open(self.pages.post)
            self.pages.post(remote.snapshot())
        return remote

    def _go_offline(self) -> None:
        if self.remote:
            self.remote.close()
            self.remote = None
            self.pages.follow(self._status)
            self._find_tickets()

    def _find_tickets(self) -> None:
        self._offered = [t for t in self._tickets.newest_first() if t.owner == self._saves.owner]

    def leave(self) -> None:
        with self.pages.lock:
            if not self.remote:
                raise ValueError(NOT_ONLINE)
            self._go_offline()
            self.start()

    def close(self) -> None:
        with self.pages.lock:
            self.pages.open.clear()
            self._go_offline()
            self.solo.close()

    def serve(self, request: Request) -> Any:
        match request:
            case Hello():
                self.pages.greet(request)
                self._autosave.adopt(request.visitor)
                self._autosave.find_offer(None)
                self._find_tickets()
                self.set_pause(self.pause)
                return self.pages.with_status((self.remote or self.solo).snapshot())
            case Goodbye(view=page):
                self.pages.open.discard(page)
                self.set_pause(self.pause)
            case messages.Poll(serial=serial):
                self._scheduler.run_due()
                return {"missed": self.pages.sent_since(serial)}
            case messages.Dismiss(what=what):
                self._dismiss(what)
            case StartCampaign(expansion=expansion, bots=bots):
                self.replace(Campaign(expansion), list(bots))
            case messages.Invite():
                self.invite(None, None, None)
            case messages.Rejoin(ticket=wanted):
                self._rejoin(self._ticket(wanted))
            case messages.Leave():
                self.leave()
            case messages.AllowNetwork(network=network) if self.remote:
                return self.remote.share(network)
            case Download() if not self.remote:
                return self.solo.encoded().decode()
            case _ if isinstance(request, messages.AboutFiles):
                return self._serve_files(request)
            case _ if not isinstance(request, Ping):
                return (self.remote or self.solo).serve(request)
        return None

    def _ticket(self, wanted: str) -> Ticket:
        if not (found := [ticket for ticket in self._offered if ticket.id == wanted]):
            raise ValueError("That online game is no longer on offer")
        return found[0]

    def _dismiss(self, what: str) -> None:
        if what == "failure":
            self.failures.dismiss()
        elif what == "offer":
            self._autosave.decline_offer()
        else:
            (ticket := self._ticket(what)).is_dismissed = True
            self._tickets.keep(ticket)
        self.pages.post()

    def _serve_files(self, request: messages.AboutFiles) -> Any:
        match request:
            case messages.ListSaves():
                return self._saves.listed(but=self._autosave.path)
            case messages.Save(name=name, overwrite=overwrite):
                if self.remote:
                    raise ValueError("The server keeps an online game. Download it for a copy")
                path = self._saves.named(name)
                if is_free := overwrite or not path.exists():
                    self.save(path)
                return {"name": path.name, "saved": is_free}
            case messages.Load(key=key):
                path = self._saves.path_of(key)
                self.load(record.read(path), path.name, path)
            case messages.Upload(name=name, buffer=content):
                self.load(content, name)
        return None


def _check_threads() -> None:
    if not has_threads():
        raise ValueError("Online games need threads, and this Python has none")
