"""Between an online table's pages and its broker. The bots' views never pass this way."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, Protocol

import msgspec

from ...online import messages
from ...scheduling import Later
from ...table import requests
from ...table.compiling import REPORT_DELAY, compiling_display
from ...table.risk.positions import Json
from ..solo.games import Host
from .connection import Remote
from .hosting import Hosting

_BATCH_DELAY = 0.02


class Leave(requests.Request):
    pass


class AllowNetwork(requests.Request):
    network: bool


class SendLetters(requests.Request):
    pass


_Request = messages.FromPage | Leave | AllowNetwork | SendLetters | requests.Dismiss


class Widget(Protocol):
    _board: Any
    _preview: Any

    def send(self, content: Json) -> None: ...
    def leave(self) -> None: ...
    def _show_position(self, position: Json) -> None: ...


def _without_secrets(request: requests.Request) -> requests.Request:
    if isinstance(request, requests.Hello):
        return requests.Hello(request.id, request.view)
    return request


class Relay:
    def __init__(self, remote: Remote, hosting: Hosting | None, host: Host, widget: Widget) -> None:
        self.remote, self.hosting, self._host, self._widget = remote, hosting, host, widget
        self._is_closed, self._sent_at = False, 0.0
        self._unsent: Json | None = None
        self._batch = Later(_BATCH_DELAY, lambda: remote.soon(self._flush))
        self._progress = Later(REPORT_DELAY, remote.repeat_state)
        self._latest: Json = {"prompt": None, "compiling": None, "abandoned": False}

    def open(self) -> None:
        self.remote.on_update = self._publish
        self._forward(requests.Hello("relay", "relay"), lambda done: self._publish(done.result()))

    def close(self) -> None:
        self._is_closed = True
        self.remote.client.close()
        self._mind_hosting()

    def _mind_hosting(self) -> None:
        if not self.hosting:
            return
        with suppress(OSError):  # on a full disk, the ticket that is there still leads back
            self.hosting.note_game()
            if self.remote.client.ending == messages.CALLED_OFF:  # perhaps from the host's own link
                self.hosting.post_cancellations()

    def _compiling(self) -> Json | None:
        """This kernel's bots, or else the broker's."""
        own = compiling_display(self.remote.bots.values())
        if not own or own["what"] != "bots":
            return self._latest["compiling"] or None
        if self._host.pages:
            self._progress.request()
        return own

    def _dressed(self, update: Json) -> Json:
        """With what only the kernel knows. An empty update repeats the last one's state."""
        remote, hosting = self.remote, self.hosting
        self._latest = {name: update.get(name, old) for name, old in self._latest.items()}
        room = update.get("room", remote.room)
        is_inviting = hosting and not room["started"]
        return {
            "type": "update",
            "frames": [],
            "chat": [],
            **self._latest,
            **update,
            "room": room,
            "compiling": self._compiling(),
            "link": hosting.link(self._host.origin) if hosting else None,
            "trouble": remote.trouble,
            "outage": remote.outage,
            "is_final": remote.client.ending is not None,
            "invitation": hosting.invitation(self._host.origin)
            if hosting and is_inviting
            else None,
        }

    def _publish(self, update: Json) -> None:
        """At once, or with others in a moment: Jupyter drops messages above 1,000 a second."""
        unsent = {} if "board" in update else self._unsent or {}
        joined = {
            name: [*unsent.get(name, ()), *update.get(name, ())] for name in ("frames", "chat")
        }
        self._unsent = {**unsent, **update, **joined}
        if time.monotonic() - self._sent_at > _BATCH_DELAY:
            self._flush()
        else:
            self._batch.request()

    def _flush(self) -> None:
        update, self._unsent = self._unsent, None
        with self._host.lock:  # so that no update follows the game that `leave` brings back
            if self._is_closed or update is None:
                return
            self._sent_at = time.monotonic()
            self._widget.send(self._dressed(update))
            if "board" in update:
                self._widget._board = update["board"]
            if frames := update["frames"]:
                self._widget._preview = frames[-1]["position"]
                self._widget._show_position(frames[-1]["position"])
        self._mind_hosting()

    def _forward(self, request: requests.Request, then: Callable[["Future[Any]"], None]) -> None:
        answer = self.remote.client.request(request)
        answer.add_done_callback(lambda done: self.remote.soon(then, done))

    def receive(self, content: Json) -> None:
        def answer(**fields: Any) -> None:
            self._widget.send({"type": "answer", "id": content["id"], **fields})

        def pass_on(done: "Future[Any]") -> None:
            self._flush()
            is_called_off = self.remote.client.ending == messages.CALLED_OFF
            if content["type"] == "Cancel" and is_called_off:  # the room closes before it answers
                answer(result=self.hosting.post_cancellations() if self.hosting else [])
            elif error := done.exception():
                answer(error=str(error))
            elif content["type"] == "Hello":
                answer(result=self._dressed(done.result()))
            else:
                answer(result=done.result())

        try:
            request = msgspec.convert(content, _Request)
            if self._serve(request):
                answer(result=None)
            else:
                self._forward(_without_secrets(request), pass_on)
        except (ValueError, OSError, msgspec.ValidationError) as error:
            answer(error=str(error))

    def _serve(self, request: requests.Request) -> bool:
        """Returns False if the request is for the broker."""
        match request:
            case Leave():
                self._widget.leave()
            case AllowNetwork(network=network) if self.hosting:
                self.hosting.share(network)
            case SendLetters() if self.hosting:
                self.hosting.post_letters(self._host.origin)
                self.remote.repeat_state()
            case requests.Dismiss():
                self.remote.troubles.dismiss()
                self.remote.repeat_state()
            case requests.Goodbye(view=page):
                self._host.pages.discard(page)
                return bool(self._host.pages)  # the broker hears when the last has closed
            case requests.Hello():
                with self._host.lock:
                    self._host.greet(request)
                if self.hosting and not self.hosting.ticket.owner:  # a cell invited before any page
                    self.hosting.ticket.owner = self._host.saves.owner
                    self._mind_hosting()
                self.remote.repeat_state()  # the page learns of an outage at once
                return False
            case _:
                return False
        return True
