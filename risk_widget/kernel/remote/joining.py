"""Taking a seat from a notebook, by an invite link."""

import hmac
import re
import warnings
from urllib.parse import unquote

from ...bots.base import Bot, BotLike, checked_bot, name_of
from ...inputs import folded, named
from ...online import messages
from ...online.access import checked_url, data_folder, kept_secret, new_secret
from ...online.roster import COLORS, typed_name
from ...online.tickets import Tickets
from ..pages import Pages
from .connection import RemoteConnection

_SECRETS = re.compile(rf"({messages.SECRET})(?:\.({messages.SECRET}))?")


def _parts(link: object) -> tuple[str, str, str | None]:
    """The server, the invite and any seat key, however a mail program has wrapped the link."""
    text = "".join(link.split()).strip("<>()\"',.") if isinstance(link, str) else ""
    page, _, fragment = text.replace("%23", "#").partition("#")
    url = checked_url(page, "An invite link")
    if not (found := _SECRETS.fullmatch(unquote(fragment))):
        raise ValueError("The invite link is incomplete: copy all of it, with the part after the #")
    return url, found[1], found[2]


def _key(tickets: Tickets, invite: str, name: str | None) -> str:
    """The same name from the same notebook has the same seat, after a restart too."""
    if name is None:
        return new_secret()
    secret = kept_secret(data_folder() / "guest-key")
    subject = f"{tickets.folder} {invite} {folded(name)}"
    return hmac.new(secret.encode(), subject.encode(errors="replace"), "sha256").hexdigest()


def joined(
    pages: Pages,
    tickets: Tickets,
    link: str,
    name: str | None,
    bot: BotLike | None,
    color: str | None,
) -> RemoteConnection:
    if callable(name) or isinstance(name, Bot):
        raise ValueError("The second argument is a name. Give a bot as bot=")
    (url, invite, key), name = _parts(link), None if name is None else typed_name(name)
    player = None if bot is None else checked_bot(bot)
    request = messages.Join(
        invite,
        key or _key(tickets, invite, name),
        name or (name_of(player) if player else None),
        None if color is None else named(color, COLORS, "color"),
        wants_views=True,
        is_program=player is not None,
    )
    connection = RemoteConnection(pages, url, request, {None: player} if player else {})
    seat, seats = connection.room["me"], connection.room["seats"]
    if seat is None and player:
        warnings.warn("There is no open seat, so the bot is only watching", stacklevel=4)
    elif seat is not None and name and folded(called := seats[seat]["name"]) != folded(name):
        warnings.warn(f"You are seated as {called}. To return, join as {name} again", stacklevel=4)
    return connection
