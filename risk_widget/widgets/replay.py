"""Stepping through a game that has been played."""

import os
from typing import Any, cast

import msgspec
import traitlets

from ..engine.game import Game
from ..files import write_whole
from ..frontend import linked_module
from ..inputs import file_path, instance, whole
from ..kernel.connection import Scene
from ..kernel.reviewer import Reviewer
from ..publishing.replay_page import saved_replay, whole_page
from ..scheduling import default_scheduler
from ..table.messages import Hello, Ping, Request
from ..table.risk.messages import Review
from ..table.risk.positions import board_display
from ..table.risk.walkthrough import Walkthrough
from .base import BoardWidget


def played_game(given: object, user: str) -> Game:
    """A copy of a game, or the one in a file."""
    game = Game.load(given) if isinstance(given, str | os.PathLike) else given
    return instance(
        game, Game, f"{user} takes a Game, such as table.game or results.game(0)"
    ).copy()


class Replay(BoardWidget):
    """Steps and scrubs through a game, or a saved game's file. It shows no hand.

    `step` is the number of actions played, from 0 to `last_step`. Once it is on show, it
    reviews the game for `seat`. With `eyes`, it shows only what that seat knew at each step.
    """

    _esm = linked_module("replay.js")
    _requests = Hello | Ping

    step = traitlets.Int(0).tag(sync=True)
    last_step = traitlets.Int(read_only=True).tag(sync=True)
    seat = traitlets.Int(0).tag(sync=True)
    eyes = traitlets.Int(None, allow_none=True).tag(sync=True)
    _review = traitlets.Dict().tag(sync=True)
    _turn_steps = traitlets.List(traitlets.Int()).tag(sync=True)
    _seat_names = traitlets.List(traitlets.Unicode()).tag(sync=True)
    _moment = traitlets.Dict().tag(sync=True)

    def __init__(
        self, game: Game | str | os.PathLike[str], seat: int = 0, *, eyes: int | None = None
    ) -> None:
        game, scheduler = played_game(game, "Replay"), default_scheduler()
        seat = whole(seat, "seat", 0, game.seats - 1)
        eyes = None if eyes is None else whole(eyes, "eyes", 0, game.seats - 1)
        self._reviewer = Reviewer(game, scheduler, lambda shown: self.set_trait("_review", shown))
        self._game, self._walkthrough = game, Walkthrough(game, eyes)
        super().__init__(
            scheduler,
            _board=msgspec.to_builtins(board_display(game.board)),
            _turn_steps=self._walkthrough.outline["turn_steps"],
            _seat_names=list(game.names),
            seat=seat,
            eyes=eyes,
        )

    def open(self) -> None:
        """A slow page may draw from the opening state alone: see js/loader.js."""
        self.set_trait("last_step", self._walkthrough.outline["last_step"])
        self._show_step()
        super().open()

    def close(self) -> None:
        if hasattr(self, "_reviewer"):  # also called when a replay that was refused is collected
            self._reviewer.stop()
        super().close()

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Write one page that opens at this step in any browser, with no kernel and no network.

        It has the review, if that has finished. It has the whole board too, whatever `eyes` is.
        """
        review = cast(Review, self._review) if "moments" in self._review else None
        saved = saved_replay(self._game, self.step, self.seat, self.eyes, review)
        write_whole(file_path(path, "path"), whole_page(self._game, saved))

    def _serve(self, request: Request) -> None:
        if isinstance(request, Hello):
            self._reviewer.start(self.seat)
        self._scheduler.run_due()
        self.send_state("_review")  # Colab has dropped what the review's thread sent

    @traitlets.validate("step")
    def _check_step(self, proposal: dict[str, Any]) -> Any:
        if not 0 <= proposal["value"] <= (last := self._walkthrough.outline["last_step"]):
            raise traitlets.TraitError(f"step must be from 0 to {last}")
        return proposal["value"]

    @traitlets.validate("seat", "eyes")
    def _check_seat(self, proposal: dict[str, Any]) -> Any:
        if not 0 <= (proposal["value"] or 0) < (seats := len(self._walkthrough.outline["names"])):
            raise traitlets.TraitError(f"{proposal['trait'].name} must be from 0 to {seats - 1}")
        return proposal["value"]

    @traitlets.observe("seat")
    def _review_seat(self, _change: object) -> None:
        if self._review:
            self._reviewer.start(self.seat)

    @traitlets.observe("step", "eyes")
    def _show_step(self, _change: object = None) -> None:
        moment = msgspec.json.decode(
            msgspec.json.encode(self._walkthrough.shown(self.step, self.eyes))
        )
        with self.hold_sync():  # a scrubbing page gets one message a step
            self.set_trait("position", moment["position"])
            self._moment = moment
        self._redraw_soon()

    def _scene(self) -> Scene:
        walkthrough = self._walkthrough
        return Scene(walkthrough.view(self.step, self.eyes), walkthrough.names_at(self.step))
