"""The non-combat move on land and in the air: hold what can be held, and go forward."""

from collections.abc import Sequence

from ..actions import Move
from ..airfields import in_range
from ..board import LAND_NEAR, SEA, VALUES, distances
from ..campaign import Campaign, state_of
from ..economy import room_at
from ..picking import ids
from ..routing import alike
from ..state import PLANES, Piece
from .directions import FURTHEST, Directions
from .estimates import Force
from .guards import USUAL_RISK, fewest, recruits
from .survey import Survey, is_capital, is_idle, is_troop, tried

_RISK_FOR_PLANES = 0.3  # the chance of losing the place where they land
_STAYING_HOME = 0.4  # the menace to the capital, at which the troops at hand stay so
_FORWARD = 2.0  # IPC of a place's worth, for each step that it is nearer to the enemy
_WORTH_TURNING_BACK = 6  # IPC
_WORTH_A_PICKET = 2  # IPC of income
_MOST_IN_THE_REAR = 0.7  # units that guard a coast, for each IPC of its worth
_SOFT = 2  # defenders
_ERRAND_ODDS = 2  # units for each of them
_LONGEST_ERRAND = 5  # steps
_MOST_ERRANDS = 3
_ABROAD = 1.5  # steps that planes give up to stay in their own land
_AIRFIELD_STEPS = 0.3  # the weight of the troops' way to the enemy, beside the flight


class Marches:
    def __init__(self, view: Campaign, survey: Survey, directions: Directions) -> None:
        """The survey is from before the ships sailed, which changed nothing of the enemy's."""
        self._view, self._survey, self._steps = view, survey, directions.steps
        self._state = state = state_of(view)
        is_menaced = survey.menace(survey.capital) > _STAYING_HOME + survey.daring
        is_menaced = is_menaced and state.has_capital(survey.power)
        self._home = (survey.capital, *LAND_NEAR[survey.capital]) if is_menaced else ()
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
        self._recruits = recruits(survey)

    def _places_for(self, piece: Piece) -> list[str]:
        state = self._state
        if piece.unit in PLANES:
            return [place for place in in_range(state, piece) if place in state.held]
        found = [piece.place]
        for _ in range(state.steps_left(piece)):
            found += [p for here in found for p in LAND_NEAR[here] if state.is_friendly(p)]
        if piece.place in self._home:
            found = [place for place in found if place in self._home]
        return list(dict.fromkeys(found))

    def _garrison(self, place: str) -> Force:
        survey = self._survey
        if place not in self._bases:
            there = (p for p in self._state.stacks[place] if is_troop(p) or p.unit in PLANES)
            staying = [
                p for p in there if p.id not in self._movers and self._state.is_ally(p.power)
            ]
            self._bases[place] = survey.defense(staying)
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
        for place in filter(self._is_gate, posts):
            self._post_picket(place)
        for place in posts:
            self._hold(place)
        for place in posts:
            if place not in self._held and VALUES[place] >= _WORTH_A_PICKET:
                self._post_picket(place)
        self._run_errands()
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
        new = self._recruits[: room_at(self._state, place)]
        kinds = new + [survey.defending(piece.unit) for piece in line]
        needed = fewest(survey, place, self._garrison(place), kinds)
        is_rear = all(there not in survey.enemy_land for there in LAND_NEAR[place])
        if needed and is_rear and needed > _MOST_IN_THE_REAR * survey.worth(place):
            return
        if needed is not None or is_capital(place):
            new = new[:needed]
            self._bases[place] = self._bases[place].plus(new)
            del self._recruits[: len(new)]
            self._send(line if needed is None else line[: needed - len(new)], place)
            self._held.add(place)

    def _post_picket(self, place: str) -> None:
        """One cheap unit stops a blitz, and makes the enemy fight for the place."""
        if not self._garrison(place).size:
            near = [p for p in self._free.values() if place in self._reach[p.id] and is_troop(p)]
            near.sort(key=lambda piece: self._survey.defending(piece.unit))
            is_gate = self._is_gate(place)
            self._send([p for p in near[:1] if is_gate or p.unit == "infantry"], place)

    def _is_gate(self, place: str) -> bool:
        """Whether the threat to one of our capitals was reckoned with this way barred."""
        is_near = any(is_capital(p) and self._state.is_friendly(p) for p in LAND_NEAR[place])
        is_front = any(self._survey.garrison(there).size for there in LAND_NEAR[place])
        return is_near and is_front and bool(self._survey.friends(place))

    def _run_errands(self) -> None:
        """Small parties leave the main road for enemy land that is hardly defended."""
        survey, state = self._survey, self._state
        soft = [p for p in survey.enemy_land if VALUES[p] and survey.garrison(p).size <= _SOFT]
        troops = [piece for piece in self._free.values() if is_troop(piece)]
        errands = []
        for target in soft:
            ways = distances(frozenset([target]), state.neutrals | SEA)
            near = [p for p in troops if ways.get(p.place, FURTHEST) <= _LONGEST_ERRAND]
            near.sort(key=lambda piece: ways[piece.place] / state.reach(piece))
            if near:
                errands.append((ways[near[0].place] - VALUES[target], target, near, ways))
        for _, target, near, ways in sorted(errands, key=lambda each: each[:2])[:_MOST_ERRANDS]:
            size = 1 + _ERRAND_ODDS * int(survey.garrison(target).size)
            for piece in [p for p in near if p.id in self._free][:size]:
                safe = [p for p in self._reach[piece.id] if self._is_fit_for_few(p)]
                if safe:
                    self._send([piece], min(safe, key=ways.__getitem__))

    def _is_fit_for_few(self, place: str) -> bool:
        return place in self._held or self._survey.threat(place).size <= _SOFT

    def _added_risk(self, place: str, group: Sequence[Piece]) -> float:
        survey = self._survey
        before = survey.risk(place, self._garrison(place))
        return max(survey.risk(place, self._with(place, group)) - before, 0.0)

    def _with(self, place: str, group: Sequence[Piece]) -> Force:
        return self._garrison(place).plus([self._survey.defending(group[0].unit)], len(group))

    def _advance(self, group: Sequence[Piece]) -> None:
        def rank(place: str) -> tuple[bool, float]:
            is_safe = place in self._held or not self._survey.threat(place).size
            if is_safe or self._survey.fall(place, self._with(place, group)) <= USUAL_RISK:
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
            steps += _ABROAD * (self._state.owner[place] != survey.power)
            return 0 if is_safe else fall, steps

        self._send(group, min(self._reach[group[0].id], key=rank))
