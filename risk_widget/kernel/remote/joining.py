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
from ...widgets.table import RiskTable
from ..solo.saves import Saves
from .connection import Remote

_SECRETS = re.compile(rf"({messages.SECRET})(?:\.({messages.SECRET}))?")


def _parts(link: object) -> tuple[str, str, str | None]:
    """The server, the invite and any seat key, however a mail program has wrapped the link."""
    text = "".join(link.split()).strip("<>()\"',.") if isinstance(link, str) else ""
    page, _, fragment = text.replace("%23", "#").partition("#")
    url = checked_url(page, "An invite link")
    if not (found := _SECRETS.fullmatch(unquote(fragment))):
        raise ValueError("The invite link is incomplete: copy all of it, with the part after the #")
    return url, found[1], found[2]


def _key(invite: str, name: str | None) -> str:
    """The same name from the same notebook has the same seat, after a restart too."""
    if name is None:
        return new_secret()
    secret = kept_secret(data_folder() / "guest-key")
    subject = f"{Saves().tickets} {invite} {folded(name)}"
    return hmac.new(secret.encode(), subject.encode(errors="replace"), "sha256").hexdigest()


def join(
    link: str, name: str | None = None, bot: BotLike | None = None, *, color: str | None = None
) -> RiskTable:
    """A table for the next open seat of an online game, or for watching once it has begun.

    With a `bot`, the bot plays the seat. Joining again under the same `name` returns to the seat.
    """
    if callable(name) or isinstance(name, Bot):
        raise ValueError("The second argument is a name. Give a bot as bot=")
    (url, invite, key), name = _parts(link), None if name is None else typed_name(name)
    player = None if bot is None else checked_bot(bot)
    request = messages.Join(
        "join",
        invite,
        key or _key(invite, name),
        name or (name_of(player) if player else None),
        None if color is None else named(color, COLORS, "color"),
        wants_views=True,
        is_program=player is not None,
    )
    table = RiskTable(1)
    try:
        table._portal.enter(Remote(url, request, {None: player} if player else {}))
    except BaseException:
        table.close()
        raise
    room = table._portal.online().room
    if room["me"] is None and player:
        warnings.warn("There is no open seat, so the bot is only watching", stacklevel=2)
    elif (
        room["me"] is not None
        and name
        and folded(room["seats"][room["me"]]["name"]) != folded(name)
    ):
        called = room["seats"][room["me"]]["name"]
        warnings.warn(f"You are seated as {called}. To return, join as {name} again", stacklevel=2)
    return table
