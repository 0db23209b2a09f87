"""The broker's Axis & Allies campaigns. A change is stored before anyone is told of it."""

import asyncio
import lzma
import secrets
import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

import msgspec

from ..arms import Campaign
from ..arms.campaign import record
from ..arms.campaign.board import TURN_ORDER
from ..arms.campaign.campaign import record_of, restored
from ..online.campaign_messages import JoinCampaign
from ..online.messages import NO_GAME, Download, Share
from ..online.roster import digest, typed_name
from ..table.campaign.referee import Player, Seat
from ..table.messages import Goodbye, Hello, Ping, Query, Request
from ..table.router import request_key
from .campaign_store import CampaignBookmark, CampaignRoster, CampaignStore, replayed
from .classes import Network
from .open_campaign import OpenCampaign
from .open_room import Socket
from .stand_ins import CAMPAIGN_WORKER, LOG, result_from

_MOST_SOCKETS = 50  # of one campaign
_LZMA_MEMORY, _MOST_UNPACKED = 2**27, 2**21  # bytes
_NOT_SHARED = "The host has not opened this game to the local network"


class BrokerParts(Protocol):
    """What campaigns need of the broker."""

    network: Network
    public_url: str | None
    on_activity: Callable[[], None]

    def check_host(self, key: str) -> None: ...
    def mind_network(self) -> None: ...
    def commit(self) -> None: ...


def _uploaded(packed: bytes) -> Campaign:
    """With new dice, since the host has seen the old seed."""
    try:
        unpacker = lzma.LZMADecompressor(memlimit=_LZMA_MEMORY)
        content = unpacker.decompress(packed, _MOST_UNPACKED)
    except lzma.LZMAError as error:
        raise ValueError(f"The campaign did not arrive whole: {error}") from None
    if not unpacker.eof:
        raise ValueError(
            f"The campaign is cut short, or over the limit of {_MOST_UNPACKED >> 20} MB"
        )
    saved = record.decode(content, "The campaign")
    return restored(saved, "The campaign").copy(seed=secrets.randbits(128))


def _public_record(campaign: Campaign) -> str:
    """It tells nothing of the dice to come, or of anyone's standing orders."""
    saved = record_of(campaign.copy(seed=secrets.randbits(128)))
    return msgspec.json.encode(msgspec.structs.replace(saved, standing_orders={})).decode()


class Campaigns:
    def __init__(self, broker: BrokerParts, store: CampaignStore) -> None:
        self._broker, self._store = broker, store
        self._open: dict[str, OpenCampaign] = {}  # by the digest of each one's invite
        self._loading = asyncio.Lock()

    def _address(self, found: OpenCampaign) -> str | None:
        shared = self._broker.network.url if found.roster.network else None
        return shared or self._broker.public_url

    async def join(self, socket: Socket, join: JoinCampaign) -> tuple[OpenCampaign, Player]:
        invite, key = digest(join.invite), digest(join.key)
        if invite not in self._open:
            async with self._loading:
                if invite not in self._open:
                    self._open[invite] = await self._opened(invite, join)
        found = self._open[invite]
        if socket.is_on_network and not found.roster.network:
            raise ValueError(_NOT_SHARED)
        player = Player(key, key == found.roster.host)
        if len(found.sockets) >= _MOST_SOCKETS and not player.is_host:
            raise ValueError(f"This game has its limit of {_MOST_SOCKETS} connections")
        found.referee.enter(player)
        self._tell(found)
        found.sockets[player] = socket
        socket.send(found.update(player, self._address(found), is_first=True))
        found.bots.wake()
        self._broker.on_activity()
        return found, player

    async def _opened(self, invite: str, join: JoinCampaign) -> OpenCampaign:
        failure, new = "The server could not load the campaign", join.new_campaign
        if stored := self._store.read(invite):
            roster, head, changes = stored
            campaign = await result_from(CAMPAIGN_WORKER, failure, partial(replayed, head, changes))
            saved = record_of(campaign)
            bookmark = CampaignBookmark(invite, campaign.actions, len(saved.dice))
            return OpenCampaign(bookmark, roster, campaign, self._changed)
        if not new:
            raise ValueError(NO_GAME)
        self._broker.check_host(new.host_key)
        campaign = await result_from(CAMPAIGN_WORKER, failure, partial(_uploaded, new.game))
        host, name = digest(join.key), typed_name(join.name or "Host")
        seats = [Seat(True) if p in new.bots else Seat(False, host, name) for p in TURN_ORDER]
        found = OpenCampaign(
            CampaignBookmark(invite), CampaignRoster(host, seats), campaign, self._changed
        )
        self._store.check_space()
        self._write(found)
        return found

    def leave(self, found: OpenCampaign, player: Player) -> None:
        if found.sockets.pop(player, None):
            found.referee.leave(player)
            self._tell(found)

    def receive(self, found: OpenCampaign, player: Player, request: Request) -> None:
        if socket := found.sockets.get(player):
            serve = partial(self._serve, found, player)
            found.router.route(request, serve, socket.send, player.key[:16])

    def _serve(self, found: OpenCampaign, player: Player, request: Request) -> Any:
        match request:
            case Hello():
                return found.update(player, self._address(found), is_first=True)
            case Ping() | Goodbye():
                return None
            case Query():
                return found.questions.ask(player, request)
            case Download():
                return _public_record(found.referee.campaign)
            case Share(host_key=key, network=network):
                self._broker.check_host(key)
                if network:
                    self._broker.network.open()
                found.roster.network = network
                for socket in [
                    s for s in found.sockets.values() if s.is_on_network and not network
                ]:
                    socket.hang_up(_NOT_SHARED)
                self._changed(found)
                return self._broker.mind_network()
        found.referee.serve(player, request)
        found.note_request(request_key(request, player.key[:16]))
        self._broker.on_activity()
        return self._changed(found)

    def _write(self, found: OpenCampaign) -> None:
        self._broker.commit()  # the rooms' changes, which a failure here must not roll back
        self._store.write(found.bookmark, found.current_roster(), found.referee.campaign)

    def _changed(self, found: OpenCampaign) -> None:
        try:
            self._write(found)
        except sqlite3.Error as error:  # the players come back to the game as last stored
            LOG.error("A campaign could not be stored: %s", error)
            self._put_away(found, f"The server cannot store the game: {error}")
        self._tell(found)
        found.bots.wake()

    def _tell(self, found: OpenCampaign) -> None:
        for player, socket in list(found.sockets.items()):
            socket.send(found.update(player, self._address(found)))

    def _put_away(self, found: OpenCampaign, reason: str) -> None:
        self._open.pop(found.bookmark.invite, None)
        found.hang_up(reason, for_good=False)

    def attend(self) -> None:
        for found in self._open.values():
            found.bots.wake()

    def sweep(self) -> None:
        for found in [each for each in self._open.values() if not each.is_active]:
            self._put_away(found, "")
        self._store.delete_expired(but=self._open)

    def hang_up(self, reason: str) -> None:
        for found in list(self._open.values()):
            self._put_away(found, reason)
