"""The non-combat move on land and in the air: hold what can be held, and go forward."""

from collections.abc import Sequence

from ..actions import Move
from ..airfields import in_range
from ..board import LAND_NEAR, SEA, VALUES, distances
from ..campaign import Campaign, state_of
from ..picking import ids
from ..routing import alike
from ..state import PLANES, Piece
from .compass import FURTHEST, Compass
from .estimates import Force
from .guards import new_troops
from .survey import Survey, is_capital, is_idle, is_troop, tried

# The chances of losing a place, if the enemy sends all it can, at which it counts as held.
CAPITAL_RISK = 0.05
_USUAL_RISK = 0.35
_RISK_FOR_PLANES = 0.3
_FORWARD = 2.0  # IPC of a place's worth, for each step that it is nearer to the enemy
_WORTH_TURNING_BACK = 6  # IPC
_WORTH_A_PICKET = 2  # IPC of income
_AIRFIELD_STEPS = 0.3  # the weight of the troops' way to the enemy, beside the flight


def fewest(
    survey: Survey, place: str, base: Force, line: Sequence[Piece], risk: float
) -> int | None:
    """How many of the line it takes to hold the place, if they are enough."""
    kinds = [survey.defending(piece.unit) for piece in line]
    if survey.fall(place, base) <= risk:
        return 0
    if survey.fall(place, base.plus(kinds)) > risk:
        return None
    too_few, enough = 0, len(line)
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        if survey.fall(place, base.plus(kinds[:middle])) <= risk:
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
    base = survey.defense(others).plus(new_troops(survey, place))
    return set(ids(line[: fewest(survey, place, base, line, CAPITAL_RISK)]))


class Marches:
    def __init__(self, view: Campaign, survey: Survey, compass: Compass) -> None:
        """The survey is from before the ships sailed, which changed nothing of the enemy's."""
        self._view, self._survey, self._steps = view, survey, compass.steps
        self._state = state = state_of(view)
        self._reach: dict[int, list[str]] = {}
        self._free: dict[int, Piece] = {}
        troops = [p for p in state.own() if is_troop(p) and is_idle(p) and p.place not in SEA]
        planes = [piece for piece in state.own() if piece.unit in PLANES and not piece.is_done]
        for group in alike(troops + planes):
            places = self._places_for(group[0])
            for piece in group if places else ():
                self._free[piece.id], self._reach[piece.id] = piece, places
        self._movers = set(self._free)
        self._sent: dict[str, list[Piece]] = {}
        self._bases: dict[str, Force] = {}
        self._held: set[str] = set()

    def _places_for(self, piece: Piece) -> list[str]:
        state = self._state
        if piece.unit in PLANES:
            return [place for place in in_range(state, piece) if place in state.held]
        found = [piece.place]
        for _ in range(state.steps_left(piece)):
            found += [p for here in found for p in LAND_NEAR[here] if state.is_friendly(p)]
        return list(dict.fromkeys(found))

    def _garrison(self, place: str) -> Force:
        survey = self._survey
        if place not in self._bases:
            there = (p for p in self._state.stacks[place] if is_troop(p) or p.unit in PLANES)
            staying = [
                p for p in there if p.id not in self._movers and self._state.is_ally(p.power)
            ]
            self._bases[place] = survey.defense(staying).plus(new_troops(survey, place))
        return self._bases[place].plus(survey.defending(p.unit) for p in self._sent.get(place, ()))

    def _send(self, pieces: Sequence[Piece], place: str) -> None:
        self._sent.setdefault(place, []).extend(pieces)
        for piece in pieces:
            del self._free[piece.id]

    def order(self) -> None:
        survey = self._survey
        places = dict.fromkeys(place for reach in self._reach.values() for place in reach)
        posts = [place for place in places if survey.threat(place).size]
        posts.sort(key=lambda place: _FORWARD * self._steps[place] - survey.worth(place))
        for place in posts:
            self._hold(place)
        for place in posts:
            self._post_picket(place)
        for group in alike([p for p in self._free.values() if p.unit not in PLANES]):
            self._advance(group)
        for group in alike(list(self._free.values())):
            self._land(group)
        for place, pieces in self._sent.items():
            for group in alike([piece for piece in pieces if piece.place != place]):
                tried(self._view, Move(ids(group), None, place))

    def _hold(self, place: str) -> None:
        survey, steps = self._survey, self._steps
        line = [p for p in self._free.values() if place in self._reach[p.id] and p.unit != "bomber"]
        if survey.worth(place) < _WORTH_TURNING_BACK:
            line = [p for p in line if p.unit in PLANES or steps[p.place] >= steps[place]]
        line.sort(key=lambda p: (p.unit in PLANES, -steps[p.place], survey.defending(p.unit)))
        risk = CAPITAL_RISK if is_capital(place) else _USUAL_RISK
        needed = fewest(survey, place, self._garrison(place), line, risk)
        if needed is not None or is_capital(place):
            self._send(line[:needed], place)
            self._held.add(place)

    def _post_picket(self, place: str) -> None:
        """One cheap unit stops a blitz, and makes the enemy fight for the place."""
        is_empty = not self._garrison(place).size
        if place not in self._held and is_empty and VALUES[place] >= _WORTH_A_PICKET:
            near = (p for p in self._free.values() if place in self._reach[p.id])
            self._send([p for p in near if p.unit == "infantry"][:1], place)

    def _added_risk(self, place: str, group: Sequence[Piece]) -> float:
        survey = self._survey
        if place in self._held or not survey.threat(place).size:
            return 0.0
        now = self._garrison(place)
        then = now.plus(survey.defending(piece.unit) for piece in group)
        return max(survey.risk(place, then) - survey.risk(place, now), 0.0)

    def _advance(self, group: Sequence[Piece]) -> None:
        def rank(place: str) -> tuple[bool, float]:
            is_safe = place in self._held or not self._survey.threat(place).size
            if is_safe:
                return False, self._steps[place]
            return True, self._steps[place] + self._added_risk(place, group)

        self._send(group, min(self._reach[group[0].id], key=rank))

    def _land(self, group: Sequence[Piece]) -> None:
        survey = self._survey
        ways = distances(frozenset([survey.objective or survey.capital]), self._state.neutrals)

        def rank(place: str) -> tuple[float, float]:
            fall = survey.fall(place, self._garrison(place)) if survey.threat(place).size else 0
            is_safe = fall <= _RISK_FOR_PLANES or (
                place in self._held and group[0].unit != "bomber"
            )
            steps = ways.get(place, FURTHEST) + _AIRFIELD_STEPS * self._steps[place]
            return 0 if is_safe else fall, steps

        self._send(group, min(self._reach[group[0].id], key=rank))
