"""A campaign's referee, which adds seats that change hands, standing orders and the bots' pace."""

import time
from collections.abc import Sequence
from typing import Any

import msgspec

from ...arms import Campaign
from ...arms.campaign.board import TURN_ORDER
from ...arms.campaign.campaign import state_of
from ...inputs import one_line
from ..messages import Frame, Json, Play, Query, Request, Undo
from ..referee import Decision, Referee, Viewer
from .game import CampaignGame
from .messages import CampaignSeat, SetSeat, SetStandingOrders, TakeBack
from .orders import take_back

LONGEST_NAME = 24
LONGEST_WAIT = 3 * 24 * 60 * 60  # seconds, after which any player may give away the seat to move
_AFTER_A_BATTLE = 0.6  # of a pause
_WORTH_A_PAUSE = ("combat", "noncombat_move", "placement")  # each shows the moves before it


class Seat(msgspec.Struct):
    """One that has neither a key nor a bot is open."""

    is_bot: bool = False
    key: str | None = None  # its player's
    name: str = ""


class Player(Viewer):
    """A page or a kernel. It holds the seats that have its key."""

    def __init__(self, key: str, is_host: bool) -> None:
        super().__init__()
        self.key, self.is_host = key, is_host


class CampaignReferee(Referee[CampaignGame]):
    def __init__(self, campaign: Campaign, seats: Sequence[Seat], number: int = 0) -> None:
        self.seats = list(seats)
        self.players: list[Player] = []
        self.pause = 0.0  # seconds for which a bot's phase stays on show
        self.changed_at, self._resumes_at = time.time(), 0.0
        bots = [number for number, seat in enumerate(seats) if seat.is_bot]
        super().__init__(CampaignGame(campaign), range(len(seats)), number, away=bots)

    @property
    def campaign(self) -> Campaign:
        return self.game.campaign

    def enter(self, player: Player) -> None:
        self.players.append(player)
        self._admit(player)

    def _admit(self, player: Player) -> None:
        player.seats = tuple(n for n, seat in enumerate(self.seats) if seat.key == player.key)
        self.admit(player)

    def leave(self, player: Player) -> None:
        self.players.remove(player)
        self.dismiss(player)

    def serve(self, viewer: Viewer, request: Request) -> Any:
        assert isinstance(viewer, Player)
        match request:
            case Undo(at=at):
                seat = self._own_move(viewer, at)
                self.campaign.undo()
                self.follow_campaign(seat)
            case TakeBack(at=at, steps=steps):
                seat = self._own_move(viewer, at)
                take_back(self.campaign, steps)
                self.follow_campaign(seat)
            case SetStandingOrders(power=power, orders=orders):
                if TURN_ORDER.index(power) not in viewer.seats:
                    raise ValueError(f"Only the player of {power} can give its standing orders")
                before = state_of(self.campaign)
                self.campaign.set_standing_orders(power, orders)
                if state_of(self.campaign) is not before:
                    self.follow_campaign()
            case SetSeat():
                self._set_seat(viewer, request)
            case Play() | Query():
                return super().serve(viewer, request)
            case _:
                raise ValueError("That is no request for a campaign")
        return None

    def follow_campaign(self, mover: int | None = None, has_moved: bool = True) -> None:
        """After it has changed in any other way than by an action through the referee."""
        self.game.follow()
        self._changed(mover, has_moved)

    def _changed(self, mover: int | None, has_moved: bool = True) -> None:
        self.changed_at = time.time() if has_moved else self.changed_at
        super()._changed(mover, has_moved)

    def _may_change(self, player: Player, number: int) -> bool:
        seat = self.seats[number]
        is_overdue = number == self.game.to_move and time.time() > self.changed_at + LONGEST_WAIT
        return (
            player.is_host or seat.key in (None, player.key) or (is_overdue and bool(player.seats))
        )

    def _set_seat(self, player: Player, wanted: SetSeat) -> None:
        number = TURN_ORDER.index(wanted.power)
        if not self._may_change(player, number):
            raise ValueError(f"{self.seats[number].name} plays {wanted.power}")
        if wanted.player != "me" and not (player.seats or player.is_host):
            raise ValueError("You are watching this game. Take a power first")
        seat = Seat(is_bot=wanted.player == "bot")
        if wanted.player == "me":
            seat = Seat(False, player.key, one_line(wanted.name)[:LONGEST_NAME] or "Guest")
            for other in self.seats:
                other.name = seat.name if other.key == player.key else other.name
        if seat.key != self.seats[number].key:
            self.campaign.set_standing_orders(wanted.power, None)
        self.seats[number] = seat
        (self.stand_ins.add if seat.is_bot else self.stand_ins.discard)(number)
        for each in self.players:
            self.dismiss(each)
            self._admit(each)
        self.follow_campaign(None, has_moved=False)

    @property
    def wait(self) -> float:
        """Seconds until a bot may go on."""
        return max(self._resumes_at - time.monotonic(), 0) if self.players else 0

    def decision(self) -> Decision | None:
        return None if self.wait else super().decision()

    def play_bot(self, at: int, action: Any) -> None:
        """It is dropped if the game has moved on, or a person has taken the seat."""
        if self.is_current(at) and self.bot_to_move is not None:
            before = state_of(self.campaign)
            super().play_bot(at, action)
            now = state_of(self.campaign)
            is_new = (
                now.phase != before.phase and now.phase in _WORTH_A_PAUSE
            ) or now.power != before.power
            share = 1 if is_new else _AFTER_A_BATTLE * (now.battles != before.battles)
            self._resumes_at = time.monotonic() + share * self.pause

    def _seat_display(self, player: Player, number: int) -> CampaignSeat:
        seat, is_mine = self.seats[number], number in player.seats
        return {
            "name": seat.name,
            "player": "me"
            if is_mine
            else "bot"
            if seat.is_bot
            else "other"
            if seat.key
            else "open",
            "is_present": any(each.key == seat.key for each in self.players),
            "may_change": self._may_change(player, number),
            "orders": self.campaign.standing_orders.get(TURN_ORDER[number]) if is_mine else None,
        }

    def _update(self, viewer: Viewer, frames: list[Frame]) -> Json:
        assert isinstance(viewer, Player)
        seats = [self._seat_display(viewer, number) for number in range(len(self.seats))]
        return {**super()._update(viewer, frames[-1:]), "seats": seats}
