"""The bot that plays a whole campaign. docs/campaign-bots.md says how it decides."""

from collections.abc import Iterable

from ...names import one_or_more
from ...units import MOST_TYPES, STANDARD
from ..actions import Buy, Research
from ..campaign import Campaign
from ..picking import unit_named
from ..state import unit_types
from .attacks import Attacks
from .base import Orders, PhaseBot
from .buying import Purchasing, research_dice
from .directions import Directions
from .fleets import Fleets
from .guards import home_guard
from .marches import Marches
from .placement import place_purchases
from .raids import order_raids
from .survey import Survey
from .tactics import battle_step


class CampaignBot(PhaseBot):
    """It plays every phase, and a subclass can override any of them.

    `never_buys` names types of unit that it does without.
    """

    _never_buys: tuple[str, ...] = ()  # for a subclass whose __init__ does not call this one

    def __init__(self, *, never_buys: Iterable[str] | str = ()) -> None:
        types, given = unit_types(STANDARD, True), one_or_more(never_buys, "never_buys", MOST_TYPES)
        self._never_buys = tuple(unit_named(types, unit) for unit in given)

    def research(self, view: Campaign) -> Orders:
        dice = 0 if "bomber" in self._never_buys else research_dice(view)
        return Research(dice) if dice else None

    def purchase(self, view: Campaign) -> Orders:
        return Buy(Purchasing(view, self._never_buys).units())

    def combat_move(self, view: Campaign) -> Orders:
        Attacks(view).order()
        order_raids(view)
        return None

    def combat(self, view: Campaign) -> Orders:
        return battle_step(view)

    def noncombat_move(self, view: Campaign) -> Orders:
        survey = Survey(view)
        directions = Directions(survey)
        Fleets(view, survey, directions, home_guard(survey)).order()
        Marches(view, survey, directions).order()
        return None

    def placement(self, view: Campaign) -> Orders:
        place_purchases(view)
        return None

    def __repr__(self) -> str:
        shunned = f"never_buys={list(self._never_buys)}" if self._never_buys else ""
        return f"{type(self).__name__}({shunned})"
