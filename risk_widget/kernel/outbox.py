"""The conversation with a table's pages: their requests in, updates out."""

import threading
import time
from collections import deque
from collections.abc import Sequence
from typing import Any, Protocol

import msgspec

from ..bots.analysis import chances_to_win
from ..bots.compiling import SEARCH
from ..engine import record
from ..scheduling import Later
from ..table import requests
from ..table.compiling import REPORT_DELAY, compiling_display
from ..table.risk.hints import hint_for
from ..table.risk.positions import Json, board_display
from ..table.risk.prompts import asked_odds
from ..table.solo import SoloTable
from .failures import trouble
from .remote.games import Portal
from .solo.games import Host

_BATCH_DELAY = 0.05
_MOST_UPDATES_A_SECOND = 100  # Jupyter drops a kernel's messages above 1,000 a second
_ANSWERS_KEPT = 200


class Widget(Protocol):
    _board: Any
    _preview: Any
    _portal: Portal
    show_chances: Any

    def send(self, content: Json) -> None: ...
    def new_game(self, *, discard: bool) -> None: ...
    def _load(self, saved: record.Saved) -> None: ...
    def _show_position(self, position: Json) -> None: ...


class Desk:
    def __init__(self, host: Host, widget: Widget) -> None:
        self._host, self._widget = host, widget
        self._batch = Later(_BATCH_DELAY, self._publish)
        self._progress = Later(REPORT_DELAY, self._publish)
        self._published = deque([float("-inf")], maxlen=_MOST_UPDATES_A_SECOND)
        self._answers: dict[str, Json] = {}
        host.on_new_game, host.on_change = self._announce_game, self._announce_change

    def _announce_game(self) -> None:
        snapshot = self._snapshot()
        position = snapshot["frames"][0]["position"]
        self._widget.send({"type": "update", **snapshot})
        self._widget._board, self._widget._preview = snapshot["board"], position
        self._widget._show_position(position)

    def _announce_change(self) -> None:
        """Tell the page now, unless a bot has more moves coming or a cell is moving very fast."""
        sitting = self._host.sitting
        position = sitting.table.uncollected_position if sitting else None
        bots_go_on = sitting and sitting.thread is threading.current_thread()
        is_full = len(self._published) == _MOST_UPDATES_A_SECOND
        if bots_go_on or (is_full and time.monotonic() - self._published[0] < 1):
            self._batch.request()
        else:
            self._publish()
        if position:
            self._widget._show_position(position)

    def _publish(self) -> None:
        with self._host.lock:
            if self._widget._portal.relay:
                return
            self._published.append(time.monotonic())
            sitting = self._host.sitting
            frames = sitting.table.collect_frames() if sitting else []
            self._widget.send({"type": "update", "frames": frames, **self._status()})
            if frames:
                self._widget._preview = frames[-1]["position"]

    def _status(self) -> Json:
        host, sitting = self._host, self._host.sitting
        return {
            "prompt": sitting.table.prompt() if sitting else None,
            "game": host.games,
            "has_moved": bool(sitting and sitting.table.human_has_moved),
            "compiling": self._compiling(),
            "abandoned": bool(sitting and sitting.table.is_abandoned),
            "chances": self._chances(),
            "trouble": host.trouble,
            "offer": host.offer,
            "tickets": self._widget._portal.offers,
        }

    def _compiling(self) -> Json | None:
        host = self._host
        bots = host.sitting.playing_bots if host.sitting else []
        if host.pages and host.sitting and not compiling_display(bots):
            SEARCH.start()  # for hints, once nothing else needs the processor
        compiling = compiling_display(bots)
        if compiling and host.pages:
            self._progress.request()
        return compiling

    def _chances(self) -> tuple[float, ...] | None:
        sitting = self._host.sitting
        if not sitting or not self._widget.show_chances or not SEARCH.wait(0):
            return None
        return chances_to_win(sitting.table.view())

    def _snapshot(self, with_prelude: bool = False) -> Json:
        """All that a page needs to start from. It alone has a board."""
        if not self._host.sitting:
            return {"frames": [], **self._status()}
        table = self._host.sitting.table
        frames = table.prelude if with_prelude and table.prelude else [table.frame()]
        return {"board": board_display(table.game.board), "frames": frames, **self._status()}

    def receive(self, _widget: object, content: Any, buffers: Sequence[bytes]) -> None:
        """Answer a request, whatever goes wrong: Jupyter shows no error that is raised here."""
        request_id = content.get("id") if isinstance(content, dict) else None
        if not isinstance(request_id, str):
            return
        if (relay := self._widget._portal.relay) and request_id not in self._answers:
            relay.receive(content)
            return
        with self._host.lock:
            answer = self._answers.get(request_id) or self._answer(content, buffers)
            if content.get("type") not in ("Hello", "ListSaves"):  # large, and they only read
                self._answers[request_id] = answer
            if len(self._answers) > _ANSWERS_KEPT:
                del self._answers[next(iter(self._answers))]
            self._widget.send({"type": "answer", "id": request_id, **answer})

    def _answer(self, content: Any, buffers: Sequence[bytes]) -> Json:
        try:
            return {"result": self._serve(msgspec.convert(content, requests.AnyRequest), buffers)}
        except OSError as error:
            return {
                "error": f"{error.filename}: {error.strerror}" if error.filename else str(error)
            }
        except (ValueError, msgspec.ValidationError) as error:
            return {"error": str(error)}
        except Exception as error:
            self._host.report(trouble("Something went wrong in the table.", error))
            return {"error": "Something went wrong."}

    def _serve(self, request: requests.AnyRequest, buffers: Sequence[bytes]) -> Any:
        host = self._host
        match request:
            case requests.Hello():
                host.greet(request)
                host.find_offer()
                self._widget._portal.find_offers()
                self._publish()  # so that no earlier frame follows the snapshot
                return self._snapshot(with_prelude=host.greetings == 1)
            case requests.Goodbye(view=page):
                host.pages.discard(page)
            case requests.Dismiss(what="offer"):
                host.decline_offer()
                self._publish()
            case requests.Dismiss(what=ticket) if ticket != "trouble":
                self._widget._portal.dismiss(ticket)
                self._publish()
            case _ if not host.sitting:
                raise ValueError("The table is still getting ready")
            case requests.Dismiss():
                host.troubles.dismiss()
                self._publish()
            case requests.Play(at=number, action=action):
                with host.changing() as table:
                    table.check_number(number)
                    table.play(action)
            case requests.Undo(at=number):
                with host.changing() as table:
                    table.check_number(number)
                    table.undo()
            case requests.Resign():
                with host.changing() as table:
                    table.resign()
            case requests.NewGame(discard=discard):
                self._widget.new_game(discard=discard)
            case requests.Invite() | requests.Schedule() | requests.Rejoin():
                self._widget._portal.serve(request)
            case requests.Hint(at=number):
                with host.seated() as sitting:
                    return _hint(sitting.table, number)
            case requests.Odds():
                with host.seated() as sitting:
                    return asked_odds(sitting.table.view(), request)
            case _:
                return self._serve_files(request, buffers)
        return None

    def _serve_files(self, request: requests.AnyRequest, buffers: Sequence[bytes]) -> Any:
        host = self._host
        match request:
            case requests.ListSaves():
                return host.saves.listed(but=host.autosave_path)
            case requests.Save(name=name, overwrite=overwrite):
                path = host.saves.named(name)
                if path.exists() and not overwrite:
                    return {"name": path.name, "saved": False}
                host.save(path)
                return {"name": path.name, "saved": True}
            case requests.Load(key=key):
                path = host.saves.path_of(key)
                self._widget._load(record.read(path))
                host.take_over_autosave(path)
            case requests.Upload(name=name):
                self._widget._load(record.decode(b"".join(buffers), name))
        return None


def _hint(table: SoloTable, number: int) -> Json | None:
    """None while the search is being compiled."""
    if not SEARCH.wait(0):
        return None
    if number != table.number or not table.prompt()["asks"]:
        raise ValueError("There is a hint only when it is your move.")
    return hint_for(table.view(), table.names)
