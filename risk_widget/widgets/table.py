"""The table in a notebook cell."""

import os
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

import traitlets

from ..arena.match import continued
from ..bots.base import Bot, BotLike, checked_bots
from ..bots.kinds import built_in_kind, chooses_defense
from ..bots.search import LEVELS
from ..engine import record
from ..engine.actions import Action
from ..engine.board import WORLD, Board
from ..engine.core.layout import MAX_SEATS
from ..engine.events import Event
from ..engine.game import Game
from ..engine.position import empty_memory
from ..engine.rules import Rules
from ..engine.seeds import checked_seed, derived_seed
from ..engine.view import View
from ..frontend import linked_module
from ..inputs import flag, named, whole
from ..kernel import lineup
from ..kernel.failures import trouble
from ..kernel.outbox import Desk
from ..kernel.remote.games import Portal
from ..kernel.solo.games import Host
from ..online.mail import Letter
from ..online.messages import Chat, Download, Rematch, Start
from ..table.requests import Resign
from ..table.risk.positions import Json, board_display
from .base import BoardWidget, Scene

_SPEEDS = ("slow", "normal", "fast", "instant")
_RULESETS = {"classic": Rules(), "club": Rules.club()}


def _choice(*values: str, default: str) -> "traitlets.CaselessStrEnum[str]":
    return traitlets.CaselessStrEnum(list(values), default).tag(sync=True)


class RiskTable(BoardWidget):
    """A game against bots, or online with friends. Cells and clicks drive the same game.

    bots: how many `Search` bots of `level` to play (3 by default), or a list of bots.
    game: a game to play on from, in place of a new deal under `rules` on `board`.
    watch: give every seat to the bots (4 by default), and watch them play.

    The traits `opponents`, `level`, `ruleset`, `cards` and `setup` apply to the next game.
    "custom" stands for the bots or the rules that the table was made with.
    """

    _esm = linked_module("table.js")

    opponents = traitlets.Int(3, min=1, max=MAX_SEATS).tag(sync=True)
    level = _choice(*LEVELS, "custom", default="hard")
    ruleset = _choice(*_RULESETS, "custom", default="classic")
    cards = _choice("incremental", "fixed", default="incremental")
    setup = _choice("random", "manual", default="random")
    speed = _choice(*_SPEEDS, default="normal")
    always_defend_most = traitlets.Bool(False).tag(sync=True)
    show_chances = traitlets.Bool(False).tag(sync=True)
    _preview = traitlets.Dict().tag(sync=True)  # the position, for a view that has just opened
    _watch = traitlets.Bool().tag(sync=True)
    _custom = traitlets.List(traitlets.Unicode()).tag(sync=True)  # the traits that offer "custom"

    def __init__(
        self,
        bots: int | Sequence[BotLike] | None = None,
        level: str = "hard",
        rules: Rules | None = None,
        seed: int | None = None,
        game: Game | None = None,
        *,
        board: Board | None = None,
        speed: str = "normal",
        always_defend_most: bool = False,
        watch: bool = False,
        show_chances: bool = False,
    ) -> None:
        speed = named(speed, _SPEEDS, "speed")
        level = named(level, LEVELS, "level")
        if game is not None:
            game = continued(game, rules, board, seed)
            rules, board = game.rules, game.board
        self._humans = 0 if flag(watch, "watch") else 1
        count, own_bots = _opponents(bots, game, self._humans)
        seats = count + self._humans
        rules, self._next_board = rules or Rules(), board or WORLD
        empty_memory(seats, rules, self._next_board, ())  # these errors belong in the cell
        self._seed = checked_seed(seed)
        self._rulesets = {**_RULESETS, "custom": rules}
        choices = {"level": "custom" if own_bots else level, "ruleset": _ruleset_of(rules)}
        self._host = Host(own_bots, offers_resume=not watch)
        self._portal = Portal(self._host, self)
        super().__init__(
            opponents=count,
            _watch=not self._humans,
            speed=speed,
            always_defend_most=flag(always_defend_most, "always_defend_most"),
            show_chances=flag(show_chances, "show_chances"),
            cards=rules.cards,
            setup=rules.setup,
            _custom=[trait for trait, choice in choices.items() if choice == "custom"],
            _board=board_display(self._next_board),
            **choices,
        )
        self.on_msg(Desk(self._host, self).receive)
        seated = self._next_bots(seats)
        self._host.open(lambda: game or self._dealt(seated, rules, self._seed), seated)

    @property
    def game(self) -> Game | None:
        """A copy of the game. Online it is None until the end, since it has every hand."""
        if remote := self._portal.remote:
            return remote.game()
        with self._host.seated() as sitting:
            return sitting.table.recorded_game()

    def view(self) -> View | None:
        """What you may know now. None in a lobby, and for a spectator of an online game."""
        if remote := self._portal.remote:
            return remote.view()
        with self._host.seated() as sitting:
            return sitting.table.view()

    def play(self, action: Action) -> list[Event]:
        """Make your move, or raise IllegalAction. Steps without a choice follow by themselves."""
        if remote := self._portal.remote:
            return remote.play(action)
        with self._host.changing() as table:
            return table.play(action)

    def undo(self) -> None:
        """Take back a placement, while only placements have followed it."""
        if remote := self._portal.remote:
            remote.undo()
            return
        with self._host.changing() as table:
            table.undo()

    def resign(self) -> None:
        """Give up. A bot plays your seat on."""
        if remote := self._portal.remote:
            remote.ask(Resign)
            return
        with self._host.changing() as table:
            table.resign()

    def wait(self, timeout: float | None = None, *, for_turn: bool = False) -> None:
        """Return when the bots are done and a person must decide. It never waits for a click.

        Online, `for_turn` waits for the other people too, until your move or the game's end.
        """
        if remote := self._portal.remote:
            remote.wait(timeout, for_turn)
        else:
            self._host.wait(timeout)

    def new_game(self, *, discard: bool = False) -> None:
        """Deal a new game with the table's options. The old one stays among the autosaves.

        If its last moves cannot be saved, it stays and OSError is raised, unless you `discard` it.
        """
        with self._host.seated():
            seed, (count, rules, _) = derived_seed(self._seed, "next game"), self._next_game()
            bots = self._next_bots(count + self._humans)
            game = self._dealt(bots, rules, seed)
            self._host.set_aside(flag(discard, "discard"))
            self._seed = seed
            self._portal.leave()
            self._host.seat(game, bots)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save the game with its bots and its clock. `Game.load` reads the file too."""
        if remote := self._portal.remote:
            record.write(path, remote.ask(Download).encode())
        else:
            self._host.save(path)

    def load(self, path: str | os.PathLike[str]) -> None:
        """Put a saved game on the table, or raise BadRecord and keep the present one."""
        if self._portal.relay:
            raise ValueError("This table is online. Leave its game first, with leave()")
        self._load(record.read(path))

    def invite(
        self,
        name: str | None = None,
        *,
        network: bool = False,
        server: str | None = None,
        host_key: str | None = None,
    ) -> str:
        """Open a lobby that has a seat for each opponent, and return its link.

        The game on the table waits until you `leave`.
        `network` opens it to the local network. `server` and `host_key` host it on a server
        that `risk-widget serve` runs. A table that is already hosting returns the same link.
        """
        return self._portal.invite(name, flag(network, "network"), server, host_key)

    def schedule(
        self,
        when: datetime | str,
        addresses: Sequence[str] | str,
        name: str | None = None,
        *,
        network: bool = False,
        server: str | None = None,
        host_key: str | None = None,
    ) -> list[Letter]:
        """Open a club game for you and 2 to 5 others, and email each a link to their own seat.

        A time without a zone is this computer's. The other arguments are those of `invite`.
        """
        return self._portal.schedule(
            when, addresses, name, flag(network, "network"), server, host_key
        )

    def send_letters(self) -> list[Letter]:
        """Email a scheduled game's invitations again, with its links as they are now."""
        return self._portal.send_letters()

    def leave(self) -> None:
        """Leave the online game, which goes on without you, for the one that was here before."""
        with self._host.seated():
            self._portal.online()
            self._portal.leave()
            self._host.resume()

    def rejoin(self) -> str:
        """Return to the game that this notebook last hosted, and return its link."""
        return self._portal.rejoin(None)

    def start(self) -> None:
        """Start the game that you host. Open seats become bots."""
        self._portal.online().ask(Start)

    def rematch(self) -> None:
        """Ask for another online game. It begins once every person who is there has asked."""
        self._portal.online().ask(Rematch)

    def chat(self, text: str) -> None:
        """Say something to everyone at an online table."""
        self._portal.online().ask(Chat, str(text))

    def close(self) -> None:
        """Stop the bots and take the table off the page."""
        if hasattr(self, "_host"):  # also called when a table that was refused is collected
            self._portal.leave()
            self._host.close()
            super().close()

    @traitlets.validate("opponents")
    def _check_opponents(self, proposal: dict[str, Any]) -> Any:
        least, most = 2 - self._humans, MAX_SEATS - self._humans
        if not least <= proposal["value"] <= most:
            raise traitlets.TraitError(f"opponents must be from {least} to {most}")
        return proposal["value"]

    @traitlets.validate("level")
    def _check_level(self, proposal: dict[str, Any]) -> Any:
        if proposal["value"] == "custom" and not self._host.own_bots:
            raise traitlets.TraitError('The level "custom" needs a table made with a list of bots')
        return proposal["value"]

    @traitlets.observe("always_defend_most")
    def _defend_if_asked(self, change: dict[str, Any]) -> None:
        self._host.always_defend_most = change["new"]
        if self._host.sitting and not self._portal.relay:
            with self._host.changing() as table:
                table.set_always_defend_most(change["new"])

    @traitlets.observe("show_chances")
    def _tell_pages(self, _change: object) -> None:
        with self._host.lock:
            self._host.on_change()

    def _load(self, saved: record.Saved) -> None:
        with self._host.seated():
            self._host.load(saved, self._next_bots)
            assert self._host.sitting
            self._take_options_of(saved.game, self._host.sitting.bots)

    def _take_options_of(self, game: Game, bots: Sequence[Bot]) -> None:
        """So that the next game is like one that has been loaded."""
        kinds, ruleset = {built_in_kind(bot) for bot in bots}, _ruleset_of(game.rules)
        level = next((level for level in LEVELS if kinds == {level}), "custom")
        if level == "custom":
            self._host.own_bots = self._host.own_bots or bots
        if ruleset == "custom":
            self._rulesets["custom"] = game.rules
        choices = {"level": level, "ruleset": ruleset}
        custom = {*self._custom, *(name for name in choices if choices[name] == "custom")}
        self._next_board = game.board
        with self.hold_sync():
            self._custom, self.level, self.ruleset = sorted(custom), level, ruleset
            self.opponents = game.seats - self._humans
            self.cards, self.setup = game.rules.cards, game.rules.setup

    def _dealt(self, bots: Sequence[Bot], rules: Rules, seed: int) -> Game:
        asked = [True] * self._humans + [chooses_defense(bot) for bot in bots]
        defenders = [seat for seat, is_asked in enumerate(asked) if is_asked]
        return Game(len(asked), rules, seed, self._next_board, defenders)

    def _next_game(self) -> tuple[int, Rules, Board]:
        """The number of bots, the rules and the board that the table's options come to."""
        options: dict[str, Any] = {"cards": self.cards, "setup": self.setup}
        return self.opponents, replace(self._rulesets[self.ruleset], **options), self._next_board

    def _next_bots(self, seats: int) -> list[Bot]:
        return lineup.opponents(seats - self._humans, self.level, self._host.own_bots)

    def _show_position(self, position: Json) -> None:
        self._redraw_soon()
        try:
            self.set_trait("position", position)
        except Exception as error:  # perhaps on the bots' thread, where nobody would see it
            self._host.report(trouble("An observer of table.position failed.", error))

    def _may_have_reloaded(self) -> bool:
        return self._host.greetings > 1

    def _scene(self) -> Scene | None:
        if remote := self._portal.remote:
            view, seats = remote.known_view, remote.room["seats"]
            names, colors = ([seat[part] for seat in seats] for part in ("name", "color"))
            return Scene(view, names, colors) if view else None
        with self._host.lock:
            sitting = self._host.sitting
            return Scene(sitting.table.view(), list(sitting.table.names)) if sitting else None


def _ruleset_of(rules: Rules) -> str:
    basics = replace(rules, cards="incremental", setup="random")
    return next((name for name in _RULESETS if _RULESETS[name] == basics), "custom")


def _opponents(bots: object, game: Game | None, humans: int) -> tuple[int, list[Bot]]:
    """How many bots were asked for, and the user's own if a list was given."""
    own = (
        checked_bots(bots)
        if isinstance(bots, list | tuple | dict | Bot) or callable(bots)
        else None
    )
    if bots is None:
        bots = (game.seats if game else 4) - humans
    asked = bots if own is None else len(own)
    count = whole(asked, "The number of bots", 2 - humans, MAX_SEATS - humans)
    if game and count != game.seats - humans:
        raise ValueError(f"This game has seats for {game.seats - humans} bots, not {count}")
    return count, own or []
