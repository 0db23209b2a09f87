"""The table in a notebook cell."""

import os
from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any, get_args

import anywidget
import msgspec
import traitlets

from ..bots.base import Bot, BotLike, checked_bots
from ..bots.search import LEVELS, STAND_IN_LEVEL, checked_level
from ..engine import record
from ..engine.actions import Action
from ..engine.board import WORLD, Board
from ..engine.collection import as_board
from ..engine.events import Event
from ..engine.game import Game, View, continued
from ..engine.observation import SPECTATOR
from ..engine.opening import check_setup
from ..engine.rules import MAX_SEATS, RULESETS, Rules, Schedule, Setup
from ..engine.seeds import checked_seed
from ..frontend import linked_module
from ..inputs import flag, instance, named, whole
from ..kernel.connection import Connection, Scene
from ..kernel.controller import Controller
from ..kernel.lineup import ALONE, Players, checked_players, people_in
from ..kernel.messages import HidePuzzles, ShowPuzzles, ToTable
from ..kernel.options import GameOptions, traits_for
from ..kernel.pages import Pages
from ..kernel.shorthand import BLANK_BOARD, small_or_blank
from ..online.messages import Chat, Notify, Rematch, Start
from ..online.timers import checked_timer
from ..scheduling import default_scheduler
from ..table.messages import Json, Request, Resign
from ..table.risk.positions import board_display, position_display
from ..table.risk.presets import fitting_seats
from .base import BoardWidget
from .puzzles import OpenedPuzzles

if TYPE_CHECKING:
    from ..online.mail import Letter

_SPEEDS = ("slow", "normal", "fast", "instant")


def _choice(*values: str, default: str) -> "traitlets.CaselessStrEnum[str]":
    return traitlets.CaselessStrEnum(list(values), default).tag(sync=True)


class RiskTable(BoardWidget):
    """A game against bots, or online with friends. Cells and clicks drive the same game.

    bots: how many `Search` bots of `level` to play (3 by default), or a list of bots.
    level: "hard" by default, or "medium" where there is no Numba.
    game: a game to play on from, in place of a new deal under `rules` on `board`.
    board: a `Board`, or the name of a built-in map.
    watch: give every seat to the bots (4 by default), and watch them play.
    players: the names of people who share the screen. They sit first, unless None leaves a seat
        between them to a bot. Several play without bots by default.

    The traits `opponents`, `level`, `ruleset`, `cards` and `setup` apply to the next game,
    as does `rules`.
    "custom" stands for the bots or the rules that the table was made with.
    """

    _esm = linked_module("table.js")
    _requests = ToTable

    opponents = traitlets.Int(3, min=0, max=MAX_SEATS).tag(sync=True)
    level = _choice(*LEVELS, "custom", default="hard")
    ruleset = _choice(*RULESETS, "custom", default="classic")
    cards = _choice(*get_args(Schedule), "custom", default="incremental")
    setup = _choice(*get_args(Setup), default="random")
    speed = _choice(*_SPEEDS, default="normal")
    always_defend_most = traitlets.Bool(False).tag(sync=True)
    show_chances = traitlets.Bool(False).tag(sync=True)
    _preview = traitlets.Dict().tag(sync=True)  # the position, for a page that has just opened
    _watch = traitlets.Bool().tag(sync=True)
    _custom = traitlets.List(traitlets.Unicode()).tag(sync=True)  # the traits that offer "custom"
    _puzzles = anywidget.WidgetTrait().tag(sync=True)  # while they take the table's place

    def __init__(
        self,
        bots: int | Sequence[BotLike] | None = None,
        level: str = STAND_IN_LEVEL,
        rules: Rules | None = None,
        seed: int | None = None,
        game: Game | None = None,
        *,
        board: Board | str | None = None,
        speed: str = "normal",
        always_defend_most: bool = False,
        watch: bool = False,
        show_chances: bool = False,
        players: Sequence[str | None] | None = None,
    ) -> None:
        speed, level = named(speed, _SPEEDS, "speed"), named(level, LEVELS, "level")
        board = None if board is None else as_board(board)
        if game is not None:
            game = continued(game, rules, board, seed)
            rules, board = game.rules, game.board
        if flag(watch, "watch") and players is not None:
            raise ValueError("A table that only watches has no players")
        seated = () if watch else ALONE if players is None else checked_players(players)
        rules, seed, people = rules or Rules(), checked_seed(seed), len(people_in(seated))
        instance(rules, Rules, "rules must be a Rules, such as Rules.club()")
        count, own_bots = _opponents(bots, game, seated, rules)
        check_setup(count + people, rules, board or WORLD)  # these errors belong in the cell
        choices = {**traits_for(rules), "level": "custom" if own_bots else checked_level(level)}
        scheduler = default_scheduler()
        options = GameOptions(self, self._set_options, own_bots, rules, board, seated)
        pages = Pages(scheduler, self._send_to_pages, self._show_position)
        self._opened_puzzles = OpenedPuzzles()
        self._controller = Controller(options, scheduler, pages, seed)
        super().__init__(
            scheduler,
            opponents=count,
            _watch=not people,
            speed=speed,
            always_defend_most=flag(always_defend_most, "always_defend_most"),
            show_chances=flag(show_chances, "show_chances"),
            _custom=[trait for trait, choice in choices.items() if choice == "custom"],
            _board=small_or_blank(msgspec.to_builtins(board_display(options.board))),
            **choices,
        )
        self._controller.start(game)

    @property
    def _connection(self) -> Connection:
        return self._controller.connection

    @property
    def game(self) -> Game | None:
        """A copy of the game. Online it is None until the end, since it has every hand."""
        return self._connection.game()

    @property
    def rules(self) -> Rules:
        """Those of the next game."""
        return self._controller.options.rules

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self._controller.options.set_rules(instance(rules, Rules, "rules must be a Rules"))

    def view(self) -> View | None:
        """What you may know now. None in a lobby, and for a spectator of an online game.

        At a shared screen it is the view of the person to move, for whom `play` plays too.
        """
        return self._connection.view()

    def play(self, action: Action) -> list[Event]:
        """Make your move, or raise IllegalAction. Steps without a choice follow by themselves."""
        return self._connection.play(action)

    def undo(self) -> None:
        """Take back a placement, while only placements have followed it."""
        self._connection.undo()

    def resign(self) -> None:
        """Give up. A bot plays your seat on."""
        self._connection.ask(Resign())

    def wait(self, timeout: float | None = None, *, for_turn: bool = False) -> None:
        """Return when the bots are done and a person must decide. It never waits for a click.

        Online, `for_turn` waits for the other people too, until your move or the game's end.
        """
        self._connection.wait(timeout, for_turn)

    def new_game(self, *, discard: bool = False) -> None:
        """Deal a new game with the table's options. The old one stays among the autosaves.

        If its last moves cannot be saved, it stays and OSError is raised, unless you `discard` it.
        """
        self._controller.new_game(flag(discard, "discard"), self._controller.options.board)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save the game with its bots and its clock. `Game.load` reads the file too."""
        self._connection.save(path)

    def load(self, path: str | os.PathLike[str]) -> None:
        """Put a saved game on the table, or raise BadRecord and keep the present one."""
        self._connection.load(record.read(path))

    def invite(
        self,
        name: str | None = None,
        *,
        network: bool = False,
        server: str | None = None,
        host_key: str | None = None,
        timer: int | str | None = None,
    ) -> str:
        """Open a lobby that has a seat for each opponent, and return its link.

        The game on the table waits until you `leave`.
        `network` opens it to the local network. `server` and `host_key` host it on a server
        that `risk-widget serve` runs. A table that is already hosting returns the same link.
        `timer` is the seconds for a turn (60, 90, 120, 180 or 300), or "correspondence".
        """
        network, online = flag(network, "network"), self._controller.online
        return online.invite(name, network, server, host_key, checked_timer(timer))

    def schedule(
        self,
        when: datetime | str,
        addresses: Sequence[str] | str,
        name: str | None = None,
        *,
        network: bool = False,
        server: str | None = None,
        host_key: str | None = None,
        timer: int | str | None = None,
    ) -> "list[Letter]":
        """Open a club game for you and 2 to 7 others, and email each a link to their own seat.

        A time without a zone is this computer's. The other arguments are those of `invite`.
        """
        return self._controller.online.schedule(
            when, addresses, name, flag(network, "network"), server, host_key, checked_timer(timer)
        )

    def send_letters(self) -> "list[Letter]":
        """Email a scheduled game's invitations again, with its links as they are now."""
        return self._controller.online.send_letters()

    def leave(self) -> None:
        """Leave the online game, which goes on without you, for the one that was here before."""
        self._controller.leave()

    def rejoin(self) -> str:
        """Return to the game that this notebook last hosted, and return its link."""
        return self._controller.online.rejoin(None)

    def start(self) -> None:
        """Start the game that you host. Open seats become bots."""
        self._connection.ask(Start())

    def rematch(self) -> None:
        """Ask for another online game. It begins once every person who is there has asked."""
        self._connection.ask(Rematch())

    def chat(self, text: str) -> None:
        """Say something to everyone at an online table."""
        self._connection.ask(Chat(str(text)))

    def notify(self, address: str | None) -> None:
        """Have the server email you whenever your turn comes in this online game. None stops it."""
        if address is not None:
            instance(address, str, "address must be an email address")
        self._connection.ask(Notify(address))

    def close(self) -> None:
        """Stop the bots and take the table off the page."""
        if hasattr(self, "_controller"):  # also called when a table that was refused is collected
            self._controller.close()
            self._opened_puzzles.close()
            super().close()

    @traitlets.validate("opponents")
    def _check_opponents(self, proposal: dict[str, Any]) -> Any:
        people = self._controller.options.people
        least, most = max(0, 2 - people), MAX_SEATS - people
        if not least <= proposal["value"] <= most:
            raise traitlets.TraitError(f"opponents must be from {least} to {most}")
        return proposal["value"]

    @traitlets.validate("level")
    def _check_level(self, proposal: dict[str, Any]) -> Any:
        if proposal["value"] == "custom" and not self._controller.options.own_bots:
            raise traitlets.TraitError('The level "custom" needs a table made with a list of bots')
        return proposal["value"]

    @traitlets.observe("always_defend_most")
    def _defend_if_asked(self, change: dict[str, Any]) -> None:
        self._connection.take_defaults(change["new"])

    @traitlets.observe("show_chances")
    def _tell_pages(self, _change: object) -> None:
        if self.position:
            self._controller.pages.post()

    def _set_options(self, choices: Json) -> None:
        with self.hold_sync():
            self._custom = sorted({*self._custom, *(n for n in choices if choices[n] == "custom")})
            for trait, choice in choices.items():
                self.set_trait(trait, choice)

    def _serve(self, request: Request) -> Any:
        match request:
            case ShowPuzzles(seat=seat):
                return self._show_puzzles(seat)
            case HidePuzzles():
                self._puzzles = None
                return None
        return self._controller.serve(request)

    def _show_puzzles(self, seat: int | None) -> bool:
        """Whether they are ready."""
        if self._puzzles:  # another page has opened some
            return True
        if seat is None:
            self._puzzles = self._opened_puzzles.built_in()
        elif (own := self._controller.coach.puzzles(seat)) is not None:
            self._puzzles = self._opened_puzzles.own(own)
        return bool(self._puzzles)

    def _reply(self, answer: Json) -> None:
        self._controller.pages.answer(answer)

    def _on_bug(self, error: BaseException) -> str:
        self._connection.failures.report("Something went wrong in the table.", error)
        return "Something went wrong."

    def _send_to_pages(self, message: Json) -> None:
        self.send(message)
        frames = message.get("frames")
        position = self._for_traits(frames[-1]["position"]) if frames else {}
        with self.hold_sync():  # a position must never be drawn on another game's board
            if "board" in message:
                self._board = small_or_blank(message["board"])
                self._puzzles = None  # a new game must not run behind them
            if position or "board" in message:
                self._preview = position if self._board != BLANK_BOARD else {}

    def _for_traits(self, position: Json) -> Json:
        """A notebook may save them, so at a shared screen they have nobody's sight."""
        scene = self._scene() if position["rules"].get("fog") else None
        if not scene or scene.view.me != SPECTATOR:
            return position
        public = position_display(scene.view, scene.names, position["stalemate"])
        return dict(msgspec.to_builtins(public))

    def _show_position(self, position: Json) -> None:
        self._redraw_soon()
        try:
            self.set_trait("position", self._for_traits(position))
        except Exception as error:  # perhaps on the bots' thread, where nobody would see it
            self._connection.failures.report("An observer of table.position failed.", error)

    def _may_have_reloaded(self) -> bool:
        return self._controller.pages.greetings > 1

    def _scene(self) -> Scene | None:
        return self._connection.scene()


def join(
    link: str, name: str | None = None, bot: BotLike | None = None, *, color: str | None = None
) -> RiskTable:
    """A table for the next open seat of an online game, or for watching once it has begun.

    With a `bot`, the bot plays the seat. Joining again under the same `name` returns to the seat.
    """
    table = RiskTable(1, STAND_IN_LEVEL)
    try:
        table._controller.online.join(link, name, bot, color)  # noqa: SLF001
    except BaseException:
        table.close()
        raise
    return table


def _opponents(
    bots: object, game: Game | None, players: Players, rules: Rules
) -> tuple[int, list[Bot]]:
    """How many bots were asked for, and the user's own if a list was given."""
    are_given = isinstance(bots, list | tuple | dict | Bot) or callable(bots)
    own = checked_bots(bots) if are_given else []
    people = len(people_in(players))
    if bots is None:
        least = max(len(players), 2 if people > 1 else 4)
        seats = next((seats for seats in fitting_seats(rules) if seats >= least), least)
        bots = (game.seats if game else seats) - people
    asked = len(own) if are_given else bots
    count = whole(asked, "The number of bots", max(len(players), 2) - people, MAX_SEATS - people)
    if game and count != game.seats - people:
        raise ValueError(f"This game has seats for {game.seats - people} bots, not {count}")
    return count, own
