"""A table apart from its widget: it holds the connection, and routes its pages' requests."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from ..engine.board import WORLD, Board
from ..engine.game import Game
from ..engine.opening import check_setup
from ..engine.rules import Rules, stored_rules
from ..engine.seeds import checked_seed, derived_seed
from ..scheduling import Scheduler, has_threads
from ..table.map_picker import AboutMaps, MapPicker
from ..table.messages import Goodbye, Hello, Request
from ..table.risk.messages import AskOutline, AskReview, AskStep, CheckMode, ListModes, ModeChoice
from ..table.risk.presets import mode_list, rules_from
from . import lineup, messages
from .coach import Coach
from .connection import NOT_FINISHED, NOT_ONLINE, Connection
from .options import GameOptions, check_map_fits
from .pages import Pages
from .saves import Saves
from .solo.connection import LocalConnection
from .ticket_offers import TicketOffers

if TYPE_CHECKING:
    from .remote.games import OnlineGames


def _checked_rules(mode: ModeChoice, board: Board) -> Rules:
    rules = rules_from(mode.rules)
    check_setup(mode.seats, rules, board)
    return rules


class Controller:
    """The local connection stays for the table's life, and its game waits during an online one."""

    def __init__(self, options: GameOptions, scheduler: Scheduler, pages: Pages, seed: int) -> None:
        self.options, self.pages, self._scheduler, self._seed = options, pages, scheduler, seed
        saves = Saves()
        self._tickets, self._maps = TicketOffers(saves), MapPicker()
        self.local = LocalConnection(pages, scheduler, options, saves, self._tickets)
        self.connection: Connection = self.local
        self.coach = Coach(scheduler, saves)
        self.local.on_finished = self.coach.keep

    def start(self, game: Game | None) -> None:
        options = self.options
        bots, rules = options.bots(options.traits.opponents), options.rules
        deal = partial(options.deal, bots, rules, self._seed, options.board)
        self.local.start(lambda: game or deal(), bots, is_practice=game is not None)

    def new_game(self, discard: bool, board: Board) -> None:
        with self.local.playing():
            options, seed = self.options, derived_seed(self._seed, "next game")
            bots = options.bots(options.traits.opponents)
            game = options.deal(bots, options.rules, seed, board)
            self.local.autosave.set_aside(discard)
            self._seed, options.board = seed, board
            self._go_offline()
            self.local.seat(game, bots)

    @cached_property
    def online(self) -> "OnlineGames":
        """It is imported late, since a solo table needs none of its libraries."""
        if not has_threads():
            raise ValueError("Online games need threads, and this Python has none")
        try:
            from .remote.games import OnlineGames
        except ModuleNotFoundError as error:
            raise ValueError(f"Online games need {error.name}, which is not installed") from None
        return OnlineGames(self.options, self.pages, self._tickets, self._go_online)

    def _go_online(self, connection: Connection) -> None:
        with self.local.playing():
            self.connection.close()
            self.connection, connection.on_finished = connection, self.coach.keep
            connection.open()
            connection.take_defaults(self.options.traits.always_defend_most)

    def _go_offline(self) -> None:
        if self.connection is not self.local:
            self.connection.close()
            self.connection = self.local
            self._tickets.find(afresh=True)

    def leave(self) -> None:
        with self.pages.lock:
            if self.connection is self.local:
                raise ValueError(NOT_ONLINE)
            self._go_offline()
            self.local.open()

    def close(self) -> None:
        with self.pages.lock:
            self.pages.open.clear()
            self._go_offline()
            self.local.close()
            self.coach.close()

    def _new_game_for_page(self, request: messages.NewGame) -> Any:
        options, mode = self.options, request.mode
        board = self._maps.board(request.map) if request.map else options.board
        check_map_fits(mode.seats if mode else options.traits.opponents + options.people, board)
        if mode:
            rules, players = _checked_rules(mode, board), options.players and lineup.ALONE
            if request.players and players:
                players = lineup.checked_players(request.players)
            if len(players) > mode.seats:
                raise ValueError("There are too few seats to put a bot between each two allies")
            options.set_rules(rules)
            options.seat(players, mode.seats)
        if not (waiting := self.local.prepare_for(board)):
            self.new_game(request.discard, board)
        return waiting

    def _retry(self, request: messages.Retry) -> None:
        if not (finished := self.connection.finished_game(afresh=False)):
            raise ValueError(NOT_FINISHED)
        game = self.coach.open(finished).until(request.step).copy(checked_seed(None))
        if game.phase == "over" or request.seat not in game.standing:
            raise ValueError("That seat has no move left to make from there")
        self.local.retry(game, request.seat, finished)
        self._go_offline()

    def serve(self, request: Request) -> Any:
        match request:
            case Hello():
                self.pages.greet(request)
                self.local.autosave.adopt(request.visitor)
                return self.connection.serve(request)
            case Goodbye(view=page):
                self.pages.open.discard(page)
                return None if self.pages.open else self.connection.serve(request)
            case messages.Poll(serial=serial):
                self._scheduler.run_due()
                return {"missed": self.pages.sent_since(serial)}
            case messages.Dismiss(what=what) if what != "failure":
                return self.connection.serve(request)
            case _ if not self.local.present:
                raise ValueError("The table is still getting ready")
            case messages.Dismiss():
                self.connection.failures.dismiss()
            case messages.NewGame():
                return self._new_game_for_page(request)
            case ListModes():
                present = stored_rules(self.options.rules)
                return {**mode_list(), "rules": present, "players": self.options.players}
            case CheckMode(mode=mode):
                _checked_rules(mode, WORLD)
            case messages.ChooseMode(mode=mode, timer=timer):
                rules = _checked_rules(mode, WORLD)
                return self.connection.choose_mode(rules, self.options.bots(mode.seats - 1), timer)
            case messages.ChooseMap(map=picked):
                return self.connection.choose_map(self._maps.board(picked))
            case _ if isinstance(request, AboutMaps):
                return self._maps.serve(request, self.connection.lobby_board or self.options.board)
            case messages.Invite() | messages.Schedule() | messages.Rejoin():
                self.online.serve(request)
            case AskOutline() | AskStep() | AskReview():
                finished = self.connection.finished_game(afresh=isinstance(request, AskOutline))
                return finished and self.coach.serve(request, finished)
            case messages.Retry():
                self._retry(request)
            case messages.AskCareer():
                return self.coach.career()
            case messages.Leave():
                self.leave()
            case _:
                return self.connection.serve(request)
        return None
