"""The garrisons that capitals and complexes can count on, with this turn's purchases."""

from collections.abc import Sequence

from ..board import LAND_NEAR, distances
from ..economy import room_at
from ..state import FIXTURES, SHIPS, Piece
from .estimates import Force, Kind, chance
from .survey import STRONGHOLD, Survey, is_capital, is_idle, is_troop

# The chances of losing a place, if the enemy sends all that it can, at which it counts as held.
_CAPITAL_RISK = 0.05
USUAL_RISK = 0.35
_DARING_RISK = 0.3  # more, late in the war
_TURNS_OF_WARNING = 1.5  # of purchases, before an army on the way arrives
_LATER_SHARE = 0.5  # of the capital's worth, for a danger that is a turn further off
_ALLYS_SHARE = 0.6  # of the worth of a place that an ally guards too


def recruits(survey: Survey) -> list[Kind]:
    """The troops and planes that have been bought, the cheapest first."""
    bought = survey.state.purchases
    units = [u for u, n in bought.items() if u not in SHIPS and u not in FIXTURES for _ in range(n)]
    return sorted(map(survey.defending, units))


def _recruits_for(survey: Survey, place: str) -> list[Kind]:
    return recruits(survey)[: room_at(survey.state, place)]


def within_call(survey: Survey, place: str) -> list[Piece]:
    """The units there, and ours that can get there in the non-combat move."""
    state, ways = survey.state, distances(frozenset([place]), survey.state.neutrals)
    near = [p for there in LAND_NEAR[place] for p in state.own(there) if is_troop(p) and is_idle(p)]
    fighters = [p for p in survey.own if p.unit == "fighter" and not p.is_done]
    near += [p for p in fighters if 0 < ways.get(p.place, 0) < state.steps_left(p)]
    return survey.friends(place) + near


def fewest(survey: Survey, place: str, base: Force, line: Sequence[Kind]) -> int | None:
    """How many of the line it takes to hold the place, if they are enough."""
    risk = (_CAPITAL_RISK if is_capital(place) else USUAL_RISK) + _DARING_RISK * survey.daring
    if survey.fall(place, base) <= risk:
        return 0
    if survey.fall(place, base.plus(line)) > risk:
        return None
    too_few, enough = 0, len(line)
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        if survey.fall(place, base.plus(line[:middle])) <= risk:
            enough = middle
        else:
            too_few = middle
    return enough


def home_guard(survey: Survey) -> set[int]:
    """The units in the capital that must not be shipped away."""
    place = survey.capital
    if not survey.state.is_friendly(place) or not survey.threat(place).size:
        return set()
    own = [piece for piece in survey.friends(place) if piece.power == survey.power]
    line = sorted(own, key=lambda piece: survey.defending(piece.unit))
    others = [piece for piece in survey.friends(place) if piece.power != survey.power]
    base = survey.defense(others).plus(_recruits_for(survey, place))
    kinds = [survey.defending(piece.unit) for piece in line]
    return {piece.id for piece in line[: fewest(survey, place, base, kinds)]}


class Guards:
    """It prices the troops that an attack takes away from them."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._posts: dict[str, tuple[set[int], Force]] = {}
        for place in survey.complexes:
            if survey.state.is_friendly(place) and survey.threat(place).size:
                pieces = within_call(survey, place)
                force = survey.defense(pieces).plus(_recruits_for(survey, place))
                self._posts[place] = {piece.id for piece in pieces}, force

        self._coming = survey.on_the_way(survey.capital)
        at_hand = survey.at_hand(survey.capital) if survey.state.has_capital(survey.power) else []
        self._at_hand = {piece.id for piece in at_hand}
        self._reserve = survey.defense(at_hand).plus(recruits(survey), _TURNS_OF_WARNING)

    def _reserve_without(self, leaving: Sequence[Piece], target: str) -> Force:
        """Troops that go two steps from the capital may be cut off from it."""
        survey = self._survey
        if not self._coming.size or target in LAND_NEAR[survey.capital]:
            return self._reserve
        return self._reserve.plus(
            [survey.defending(piece.unit) for piece in leaving if piece.id in self._at_hand], -1
        )

    def _without(self, place: str, leaving: Sequence[Piece]) -> Force:
        guards, force = self._posts[place]
        gone = [self._survey.defending(piece.unit) for piece in leaving if piece.id in guards]
        return force.plus(gone, -1) if gone else force

    def loss(self, leaving: Sequence[Piece], target: str, wins: float) -> float:
        """In IPC. It is a gain if the attack removes more of the threat than of the garrison."""
        survey, later = self._survey, self._reserve_without(leaving, target)
        loss = chance(self._coming, later) - chance(self._coming, self._reserve)
        loss *= _LATER_SHARE * survey.worth(survey.capital)
        if survey.garrison(target).size >= STRONGHOLD:  # which is itself much of what is coming
            loss *= 1 - wins
        for place, (_, force) in self._posts.items():
            left = self._without(place, leaving)
            if left is not force or target in LAND_NEAR[place]:
                won, lost = survey.fall(place, left, target), survey.fall(place, left)
                change = wins * won + (1 - wins) * lost - survey.fall(place, force)
                share = 1 if survey.state.owner[place] == survey.power else _ALLYS_SHARE
                loss += share * change * survey.worth(place)
        return loss

    def commit(self, leaving: Sequence[Piece], target: str) -> None:
        self._reserve = self._reserve_without(leaving, target)
        for place, (guards, _) in self._posts.items():
            self._posts[place] = guards, self._without(place, leaving)

    def new_ships(self, zone: str) -> list[Kind]:
        """The purchases that could be placed there."""
        state = self._survey.state
        if all(room_at(state, place) == 0 for place in LAND_NEAR[zone]):
            return []
        bought = [unit for unit in SHIPS for _ in range(state.purchases.get(unit, 0))]
        return [self._survey.defending(unit) for unit in bought]
