"""The online games that a table offers to return to."""

from ..online.tickets import Ticket, Tickets
from .messages import TicketOffer
from .saves import Saves

_BANNERS = 2  # the Load game dialog lists them all


class TicketOffers:
    def __init__(self, saves: Saves) -> None:
        self._saves, self.tickets = saves, Tickets(saves.tickets)
        self.shown: list[TicketOffer] = []
        self._without_banner: set[str] = set()

    @property
    def owner(self) -> str | None:
        return self._saves.owner

    def own(self, for_cell: bool = False) -> list[Ticket]:
        """Where strangers share a folder, a page gets no ticket that is nobody's."""
        may_take_any = for_cell or self._saves.has_notebook
        owners = (self.owner, None) if may_take_any else (self.owner or "nobody",)
        return [each for each in self.tickets.newest_first() if each.owner in owners]

    def find(self, afresh: bool = False) -> None:
        tickets = self.own()
        wanted = [each.id for each in tickets if not each.is_dismissed]
        # A banner that is dismissed makes no room for the next, which would look just like it.
        self._without_banner = {*wanted[_BANNERS:], *(() if afresh else self._without_banner)}
        self.shown = [
            {
                "id": each.id,
                "made_at": each.made_at,
                "starts_at": each.starts_at,
                "is_finished": each.is_finished,
                "has_banner": each.id in wanted and each.id not in self._without_banner,
            }
            for each in tickets
        ]

    def dismiss(self, wanted: str) -> None:
        """Only its banner goes: the ticket is the host's one way back."""
        for ticket in self.own():
            if ticket.id == wanted:
                ticket.is_dismissed = True
                self.tickets.keep(ticket)
        self.find()
