"""What runs in a bot's process: it loads the bot, and answers the calls of a `BotProcess`."""

import os
import pickle
import signal
import sys
import traceback
import weakref
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

import msgspec

from ....bots.base import answer
from ....bots.effort import Effort
from ....bots.kinds import Entrant
from ....bots.move_log import LazyObservation
from ....engine.board import Board
from ....engine.events import Event
from ....engine.game import View
from ....engine.numbering import Numbering
from ....engine.pieces import Card
from ....engine.rules import is_classic
from ....engine.setting import Setting
from ....engine.translate import move_of
from ..compiling import compile_for_any_bot
from ..seeding import seed_shared_generators
from ..tracebacks import described, own_frames
from .channel import Channel
from .messages import Done, Failed, Moved, Reply, Stuck, WantsHistory

_LONGEST_PATH = 4096


class _History(list[Event]):
    """A seat's events, fetched when they are first read."""

    def __init__(self, ask: Callable[[Reply], Any], seat: int) -> None:
        self._ask, self._seat, self._lengths = ask, seat, list[int]()

    def fetch(self) -> None:
        events, lengths = self._ask(WantsHistory(self._seat, len(self._lengths)))
        self.extend(events)
        self._lengths += lengths

    def until(self, step: int) -> list[Event]:
        if step >= len(self._lengths):
            self.fetch()
        return self[: self._lengths[step]]


class _Player:
    """Its public methods are the calls that it answers."""

    def __init__(self, channel: Channel) -> None:
        self._channel, self._encode = channel, msgspec.msgpack.Encoder().encode
        self._acts: dict[int, Callable[[View], Any]] = {}
        self._histories: dict[int, Any] = {}
        self._hands: dict[int, tuple[Card, ...]] = {}
        self._has_searched = False

    def serve(self) -> None:
        if sys.platform != "win32":
            signal.signal(signal.SIGUSR1, self._say_where)
        exchange, encode, call = self._channel.exchange, self._encode, self._channel.receive()
        while True:
            name, arguments = pickle.loads(call)
            self._occasion: Hashable = name
            try:
                reply = getattr(self, name)(*arguments)
            except BaseException as error:  # a bot may even call sys.exit()
                reply = Failed(*described(error))
            call = exchange(encode(reply), self._occasion)

    def _say_where(self, _signal: int, frame: FrameType | None) -> None:
        self._channel.send(self._encode(Stuck(own_frames(traceback.extract_stack(frame)))))
        os._exit(1)

    def _ask(self, question: Reply) -> Any:
        return pickle.loads(self._channel.exchange(self._encode(question)))

    def prepare(self, board: Board, folder: Path, path: list[str], variables: Any) -> Reply:
        """Takes on the surroundings of the game's process, which a fork server may not have."""
        compile_for_any_bot(board)
        os.chdir(folder)
        sys.path[:] = path
        os.environ.update(variables, MPLBACKEND="agg")
        self._notice_searches()
        return Done(os.getpid())

    def _notice_searches(self) -> None:
        """Every use of the built-in search begins by fitting its effort to the board."""
        fit = Effort.on

        def noticed(effort: Effort, board: Numbering) -> Effort:
            self._has_searched = True
            return fit(effort, board)

        setattr(Effort, "on", noticed)  # noqa: B010

    def load(self, recipe: bytes) -> Reply:
        seed_shared_generators(0)
        bot, facts = pickle.loads(recipe)()
        self._entrant, self._has_searched = Entrant(bot), False
        return Done(facts)

    def begin_game(self, setting: Setting | None, seed: int) -> Reply:
        """`setting` is None if it is the last game's."""
        self._setting: Setting = setting or self._setting
        seed_shared_generators(seed)
        return Done()

    def start(self, seat: int, seed: int, *known: Any) -> Reply:
        bot, history = self._entrant.copied(), _History(self._ask, seat)
        self._histories[seat] = history
        bot.start(self._view(seat, *known), seed)
        self._acts[seat] = bot.act if is_classic(self._setting.rules, 0) else partial(answer, bot)
        return Done()

    def act(self, seat: int, *known: Any) -> Reply:
        view = self._view(seat, *known)
        move = move_of(self._acts[seat](view), self._setting.numbering)
        self._occasion = view.phase, move[0]  # after the last of a turn, its core is needed at once
        return Moved(move)

    def _view(
        self, seat: int, public: bytes, private: bytes, hand: list[int] | None, step: int
    ) -> View:
        """`hand` is None if it is as in the seat's last view."""
        if hand is not None:
            self._hands[seat] = tuple(self._setting.numbering.card_by_number[n] for n in hand)
        history, cards = self._histories[seat], self._hands[seat]
        return View(LazyObservation(self._setting, public, private, seat, cards, history, step))

    def end_game(self) -> Reply:
        """Fills the history of any view that the bot has kept, and says if it has searched."""
        histories = list(map(weakref.ref, self._histories.values()))
        self._acts, self._histories = {}, {}
        for reference in histories:
            if (history := reference()) is not None:
                history.fetch()
        has_searched, self._has_searched = self._has_searched, False
        return Done(has_searched)


def serve(reading: int, writing: int, log: int) -> NoReturn:
    """The pipe first names the channel's file. Prints go to the log, and there is no input."""
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for stream in 1, 2:
        os.dup2(log, stream)
    sys.stdout = sys.stderr = os.fdopen(1, "w", 1, "utf-8", "backslashreplace", closefd=False)
    try:
        with suppress(EOFError, BrokenPipeError):  # the game's process has gone
            shared = Path(os.fsdecode(os.read(reading, _LONGEST_PATH)))
            channel = Channel(reading, writing, shared, is_games_side=False)
            _Player(channel).serve()
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)
