"""The interface of a bot."""

import inspect
import warnings
from collections.abc import Callable
from functools import partial

from ..engine.actions import Action, EndPhase, Place, Trade
from ..engine.core.layout import Boxed, State
from ..engine.core.moves import Move
from ..engine.core.streams import LOW_32_BITS
from ..engine.errors import IllegalAction
from ..engine.game import View
from ..engine.observation import holds_set
from ..engine.public_state import CLASSIC_PHASES, summary
from ..engine.setting import Setting
from ..engine.translate import action_of, move_of
from ..engine.view import observation_of
from ..inputs import MAX_NAME_LENGTH, one_line, shown
from .core.greedy import choose_greedily

# The methods that `Bot.act` calls in each phase.
PHASE_METHODS = {
    "setup": ("setup",),
    "reinforce": ("trade", "reinforce"),
    "attack": ("attack",),
    "defend": ("defend",),
    "occupy": ("occupy",),
    "fortify": ("fortify",),
    "claim": ("claim",),
    "capital": ("capital",),
    "deferred": (),
}


def _no_move(view: View) -> ValueError:
    return ValueError(f"Seat {view.me} has no move to make: {summary(view)}")


class Bot:
    """A player. Override the phases that you care about: the rest are played as by `Greedy`.

    Each method is called again until its phase ends. `None` declines to trade, attack or fortify.
    Where a move must be made, `None` leaves it to the default. Or override `act` for all of them.
    """

    _has_helpers = False

    def start(self, view: View, seed: int) -> None:
        """Called before the first `act` of a new or resumed game. Draw randomness from `seed`."""

    def act(self, view: View) -> Action:
        """The action for the position in `view`, in which this bot is to move."""
        phase = view.phase
        if view.me != view.to_move or phase == "over":
            raise _no_move(view)
        if self._has_helpers or phase == "deferred":
            return self._default(view)
        method = getattr(self, phase)
        if not callable(method):  # an older bot may keep a territory's name in `self.capital`
            return self._default(view)
        if phase == "reinforce":
            trade = self.trade(view) if holds_set(view.hand) else None
            if trade is not None:
                return trade
            if view.must_trade:
                return self._default(view)
            if not view.reserve:
                return EndPhase()
        action: Action | None = method(view)
        if action is None and phase not in ("attack", "fortify"):
            action = getattr(Bot, phase)(self, view)
        return EndPhase() if action is None else action

    def claim(self, view: View) -> Action | None:
        """A `Place` of one army on an empty territory, under `setup="claim"`."""
        return self._default(view)

    def capital(self, view: View) -> Action | None:
        """A `PickCapital`, where capitals are the goal."""
        return self._default(view)

    def setup(self, view: View) -> Action | None:
        """A `Place` or `AutoPlace`, under manual set-up."""
        return self._default(view)

    def trade(self, view: View) -> Action | None:
        """A `Trade`, or None to hold the cards. Asked before placing, while a set is held."""
        action = self._default(view)
        return action if isinstance(action, Trade) else None

    def reinforce(self, view: View) -> Action | None:
        """A `Place` of up to `view.reserve` armies."""
        action = self._default(view)
        if isinstance(action, Trade):  # it has been declined, so choose as if there were no cards
            return self._default(View(observation_of(view).without_cards()))
        return action

    def attack(self, view: View) -> Action | None:
        """A `Blitz` or an `Attack`, or None to stop."""
        return self._default(view)

    def defend(self, view: View) -> Action | None:
        """A `Defend`. Only seats in a game's `choose_defense` are asked."""
        return self._default(view)

    def occupy(self, view: View) -> Action | None:
        """An `Occupy`, from `view.battle.dice` armies to all but one of the source's."""
        return self._default(view)

    def fortify(self, view: View) -> Action | None:
        """A `Fortify`, or None to end the turn without one."""
        return self._default(view)

    def _default(self, view: View) -> Action:
        if view.phase == "over":  # the core would search for ever for a front
            raise _no_move(view)
        seen = observation_of(view)
        return action_of(
            self._default_move(seen.known_state(), seen.setting), seen.setting.numbering
        )

    def _default_move(self, state: Boxed[State], setting: Setting) -> Move:
        return choose_greedily(state, setting.data)


class BuiltIn(Bot):
    """Keeps nothing from turn to turn, so that a game repeats from the start of any turn."""

    _seed = 0

    def __init_subclass__(cls, **options: object) -> None:
        """A subclass with its own `act` may have helpers that happen to be named after phases."""
        super().__init_subclass__(**options)
        cls._has_helpers = cls.act is not Bot.act

    def start(self, view: View, seed: int) -> None:
        self._seed = int(seed) & LOW_32_BITS

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


BotFunction = Callable[[View], Action | None]
BotLike = Bot | BotFunction


class FunctionBot(Bot):
    """A function of the view. None stops an attack, and leaves any other phase to the default."""

    def __init__(self, function: BotFunction) -> None:
        self.function = function

    def act(self, view: View) -> Action:
        action = self.function(view)
        if action is None:
            return EndPhase() if view.phase == "attack" else self._default(view)
        is_placing = type(action) is Place and view.phase == "reinforce"
        if is_placing and (view.must_trade or not view.reserve):
            return self._default(view)  # the trade that has to come first
        return action

    def __repr__(self) -> str:
        return name_of(self)


def answer(bot: Bot, view: View) -> Action:
    """`bot.act(view)`. An `act` that does not know a phase of the modes gets the default there."""
    if view.phase in CLASSIC_PHASES or not overrides(bot, "act"):
        return bot.act(view)
    try:
        action = bot.act(view)
    except Exception as error:
        problem = f"{name_of(bot)} raised {type(error).__name__} in the {view.phase} phase"
        warnings.warn(f"{problem}, so the default is played there", stacklevel=2)
        return Bot().act(view)
    return action if _is_legal(action, view) else Bot().act(view)


def _is_legal(action: object, view: View) -> bool:
    numbering = observation_of(view).setting.numbering
    try:
        spelled = action_of(move_of(action, numbering), numbering)
    except IllegalAction:
        return False
    if isinstance(spelled, Place) and 0 < spelled.armies <= view.reserve:
        spelled = Place(spelled.territory)
    return spelled in view.legal_actions()


def overrides(bot: Bot, method: str) -> bool:
    return getattr(getattr(bot, method), "__func__", None) is not getattr(Bot, method)


def name_of(bot: Bot) -> str:
    """What a bot is called when it has been given no name."""
    source: object = bot.function if isinstance(bot, FunctionBot) else bot
    while isinstance(source, partial):
        source = source.func
    name = source.__name__ if inspect.isroutine(source) else type(source).__name__
    return one_line(name.strip("<>"))[:MAX_NAME_LENGTH] or "Bot"


def checked_bot(bot: object) -> Bot:
    if isinstance(bot, Bot):
        return bot
    if isinstance(bot, type) and not issubclass(bot, Bot):
        raise ValueError(f"{bot.__name__} is no bot: begin it with class {bot.__name__}(rw.Bot)")
    if isinstance(bot, type):
        raise ValueError(f"{bot.__name__} is a class: make a bot with {bot.__name__}()")
    if not callable(bot):
        raise ValueError(
            "A bot is an instance of a subclass of Bot, or a function of the view, "
            f"not {shown(bot)}"
        )
    return FunctionBot(bot)


def checked_bots(bots: object) -> list[Bot]:
    if not isinstance(bots, list | tuple):
        raise ValueError(f"bots must be a list of bots, not {shown(bots)}")
    return [checked_bot(bot) for bot in bots]
