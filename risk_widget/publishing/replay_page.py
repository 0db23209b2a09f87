"""A game as a page that js/saved_replay.js shows. The page knows no rules, so it has every step."""

import base64
import gzip
import io
from collections.abc import Iterable

import msgspec

from ..engine.board import Board
from ..engine.game import Game
from ..frontend import linked_module, stylesheet
from ..table.risk.messages import Review, SavedReplay
from ..table.risk.positions import board_display
from ..table.risk.walkthrough import Walkthrough
from .markup import Content, document, tag


def _for_a_script(value: object) -> str:
    """JSON that no text in it can end its element."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")


def _packed(steps: Iterable[object]) -> str:
    """A line of JSON each. One step is much like the last, so they shrink about fifty times."""
    file = io.BytesIO()
    with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0) as packing:
        for step in steps:
            packing.write(msgspec.json.encode(step) + b"\n")
    return base64.b64encode(file.getvalue()).decode()


def replay_script(board: Board) -> str:
    """No module, since a browser lets a page on disk import none from the files beside it."""
    source, shown = map(_for_a_script, (linked_module("saved_replay.js"), board_display(board)))
    return (
        f'import(URL.createObjectURL(new Blob([{source}], {{ type: "text/javascript" }})))'
        '.then((module) => module.default.render({ el: document.querySelector("main"), '
        f"signal: new AbortController().signal, board: {shown} }}));\n"
    )


def saved_replay(
    game: Game, step: int = 0, seat: int = 0, eyes: int | None = None, review: Review | None = None
) -> SavedReplay:
    walkthrough = Walkthrough(game, eyes)
    has_secrets = game.rules.fog or game.rules.goal == "missions" or eyes is not None
    views = [None, *range(game.seats)] if has_secrets else [None]
    return {
        "outline": walkthrough.outline,
        "views": [_packed(walkthrough.steps(each)) for each in views],
        "step": step,
        "seat": seat,
        "eyes": eyes,
        "review": review,
    }


def replay_page(
    title: str, replay: SavedReplay, style: Content, script: Content, above: Content = None
) -> bytes:
    body = tag(
        "body",
        above,
        tag("main"),
        tag("noscript", "This replay needs JavaScript."),
        tag("script", _for_a_script(replay), type="application/json", id="replay"),
        script,
        class_="rw-guest",
    )
    return document(title, [style], body)


def whole_page(game: Game, replay: SavedReplay) -> bytes:
    """With its style, its code and its map inside it."""
    style, script = tag("style", stylesheet()), tag("script", replay_script(game.board))
    return replay_page(f"Risk: {', '.join(game.names)}", replay, style, script)
