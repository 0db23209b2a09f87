"""From a request to its one answer, for every widget and for the broker."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import Any

import msgspec

from .messages import Json, Request

ANSWERS_KEPT = 500

Serve = Callable[[Any], Any]  # returns a request's result, or a Future of it
Reply = Callable[[Json], None]


def request_key(request: Request, sender: str = "") -> str:
    return f"{sender} {request.id}"


class Router:
    """A client that has reconnected sends its requests again, so results are kept for a while.

    `on_bug` hears of an error that is no refusal. `done` has keys from before a restart.
    """

    def __init__(self, on_bug: Callable[[BaseException], str], done: Iterable[str] = ()) -> None:
        self._on_bug, self._results = on_bug, dict.fromkeys(done)

    def receive(self, content: object, types: Any, serve: Serve, reply: Reply) -> None:
        """As `route`, for plain data that should be one of a union of request types."""
        if not isinstance(content, dict) or not isinstance(content.get("id"), str):
            return
        try:
            request = msgspec.convert(content, types)
        except msgspec.ValidationError as error:
            reply({"type": "answer", "id": content["id"], "error": str(error)})
        else:
            self.route(request, serve, reply)

    def route(self, request: Request, serve: Serve, reply: Reply, sender: str = "") -> None:
        key, known = request_key(request, sender), self._results
        self._answer(request, key, reply, lambda: known[key] if key in known else serve(request))

    def _answer(self, request: Request, key: str, reply: Reply, work: Callable[[], Any]) -> None:
        try:
            result = work()
        except Exception as error:
            reply({"type": "answer", "id": request.id, "error": self._explained(error)})
            return
        if isinstance(result, Future):
            result.add_done_callback(lambda done: self._answer(request, key, reply, done.result))
            return
        if not request.only_reads:
            self._results[key] = result
            if len(self._results) > ANSWERS_KEPT:
                del self._results[next(iter(self._results))]
        reply({"type": "answer", "id": request.id, "result": result})

    def _explained(self, error: Exception) -> str:
        if isinstance(error, OSError) and error.filename:
            return f"{error.filename}: {error.strerror}"
        is_refusal = isinstance(error, ValueError | OSError | msgspec.ValidationError)
        return str(error) if is_refusal else self._on_bug(error)
