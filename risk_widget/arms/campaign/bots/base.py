"""How a bot is asked for its orders, and how bots play a campaign on."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from ....inputs import instance, named, shown, whole
from ..actions import Action, AnyAction, EndPhase, Finish, StandingOrders
from ..board import TEAM, TURN_ORDER
from ..campaign import Campaign, state_of, undo_key
from ..fighting import usual_choice

Orders = AnyAction | Iterable[AnyAction] | None
MOST_ROUNDS = 1000


class _View(Campaign):
    """A copy for a bot, with other dice. It notes what the bot plays on it."""

    given: list[AnyAction]
    counts: list[bool]  # for each of those: whether it was played before any dice or a new phase
    stage: object

    def _stage(self) -> object:
        return self.phase, undo_key(state_of(self))

    def play(self, action: AnyAction, dice: Iterable[int] = ()) -> None:
        counts = self._stage() == self.stage and not (self.phase == "combat" and self.given)
        super().play(action, dice)
        self.given.append(action)
        self.counts.append(counts)

    def undo(self) -> None:
        super().undo()
        del self.given[-1], self.counts[-1]

    def copy(self, seed: int | None = None) -> Self:
        twin = super().copy(seed)
        twin.given, twin.counts = self.given.copy(), self.counts.copy()
        return twin


def _view_of(campaign: Campaign) -> _View:
    """Its seed depends only on what everyone can see, so that a seeded game repeats."""
    state, view = state_of(campaign), _View.__new__(_View)
    vars(view).update(vars(campaign.copy(seed=state.dice_rolled << 32 | state.next_id)))
    view.given, view.counts, view.stage = [], [], view._stage()  # noqa: SLF001
    return view


class PhaseBot:
    """It has a method for each phase. These here only end the phase, and fight as usual.

    A method is given a view: a copy of the campaign that has other dice. It gives its orders with
    `view.play`, or returns or yields them. The phase then ends by itself.
    """

    def research(self, view: Campaign) -> Orders:
        return None

    def purchase(self, view: Campaign) -> Orders:
        return None

    def combat_move(self, view: Campaign) -> Orders:
        return None

    def combat(self, view: Campaign) -> Orders:
        """One step, as the attacker or as a defender. The bot is then asked again."""
        return None

    def noncombat_move(self, view: Campaign) -> Orders:
        return None

    def placement(self, view: Campaign) -> Orders:
        return None

    def act(self, campaign: Campaign) -> list[AnyAction]:
        """The actions of `campaign.to_move`, up to the end of the phase or the next dice."""
        if instance(campaign, Campaign, "act takes an rw.arms.Campaign").is_over:
            raise ValueError("The campaign is over")
        view, phase = _view_of(campaign), campaign.phase
        orders = getattr(self, phase)(view)
        if orders is not None and not isinstance(orders, Action | Iterable):
            raise ValueError(f"{phase} returned {shown(orders)}, which is not an action")
        actions: Any = [orders] if isinstance(orders, Action | Mapping) else orders or ()
        for action in actions:
            view.play(action)
        given = [action for action, counts in zip(view.given, view.counts, strict=True) if counts]
        if phase == "combat":
            is_attacker = campaign.to_move == campaign.power
            return given or [
                Finish() if is_attacker else usual_choice(state_of(view), StandingOrders())
            ]
        is_unfinished = view.stage == view._stage()  # noqa: SLF001
        return [*given, EndPhase()] if is_unfinished else given

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


def seated_bots(bots: Any) -> dict[str, PhaseBot]:
    """By power. From one bot for all, or a dict by power, "Allies" or "Axis"."""
    seats: dict[str, PhaseBot] = {}
    given = bots if isinstance(bots, Mapping) else dict.fromkeys(("Allies", "Axis"), bots)
    whose = {
        named(key, [*TURN_ORDER, "Allies", "Axis"], "power or side"): b for key, b in given.items()
    }
    for power in TURN_ORDER:
        if (key := power if power in whose else str(TEAM[power])) in whose:
            seats[power] = checked_bot(whose[key])
    return seats


def checked_bot(bot: object) -> PhaseBot:
    made = bot() if isinstance(bot, type) and issubclass(bot, PhaseBot) else bot
    return instance(made, PhaseBot, "A bot is an rw.arms.CampaignBot, or of a subclass of it")


def play_campaign(bots: Any, campaign: Campaign | None = None, max_rounds: int = 30) -> Campaign:
    """Play on until the game ends, a power without a bot is to act, or `max_rounds` are complete.

    `bots` is one bot for all, or a dict by power, "Allies" or "Axis".
    """
    seats, last = seated_bots(bots), whole(max_rounds, "max_rounds", 1, MOST_ROUNDS)
    game = (
        Campaign()
        if campaign is None
        else instance(campaign, Campaign, "campaign must be an rw.arms.Campaign")
    )
    while game.round <= last and (bot := seats.get(str(game.to_move))):
        for action in bot.act(game):
            game.play(action)
    return game
