"""Purchases, in the order of need: the capital, escorts, transports, a complex, and the army."""

import math
from collections import Counter
from collections.abc import Collection, Iterable

from ...developments import HEAVY_BOMBERS
from ...units import CARRIER_ROOM, TRANSPORT_ROOM
from ..board import SEA
from ..campaign import Campaign
from ..economy import MOST_COMPLEXES, RESEARCH_DIE, complexes, room_at
from ..state import COMPLEX, FIXTURES, PLANES, SHIPS, Piece
from .directions import Directions
from .estimates import Force, chance
from .guards import within_call
from .placement import complex_site, shipyard
from .survey import Survey, by_sea, is_troop

_CAPITAL_RISK = 0.12  # of losing it, above which only defenders are bought
_OFFENSE = 0.55  # the weight of an army's attack beside its defense, at equal incomes
_MOST_OFFENSE = 0.8
_CAUTION = 0.7  # the part of that weight which goes as the capital is menaced
_SPEED = 0.05  # what a second step adds to a unit's worth, for each step to the enemy
_FARE = 1.5  # IPC, for each place that a unit takes on a transport
_TOLERATED_RISK = 2.0  # IPC, to a fleet
_CARGO = 3  # IPC, that a transport has aboard on average
_WORTH_A_TRY = 12.0  # IPC, that may be risked to get transports to a besieged island
_AT_A_TIME = 3  # transports, as many as a small complex builds
_SURE_AT_SEA = 0.85
_MOST_TURNS_SAVED = 3
_USUAL_TRANSPORTS = 10  # the most, unless a capital has to be taken from the sea
_TRIPS = 0.6  # that a transport makes in a turn
_INCOME_FOR_A_COMPLEX = 28
_INCOME_A_COMPLEX = 13
_TROOPS_A_PLANE = 10
_INCOME_FOR_PLANES = 36
_SIEGE_LEAD = 1.7  # in income, from which bombers and research pay
_INCOME_FOR_BOMBERS = 22

_LONGEST_QUEUE = 10  # troops that wait for transports
_RESEARCH_SHARE = 0.95
_BOMBER_SHARE = 0.6


def research_dice(view: Campaign) -> int:
    """A rich power looks for heavy bombers, with which to end a siege or a deadlock."""
    survey = Survey(view)
    state = survey.state
    if HEAVY_BOMBERS in state.developments[state.power] or not _wants_bombers(survey):
        return 0
    return int(_RESEARCH_SHARE * state.treasury[state.power]) // RESEARCH_DIE


def _wants_bombers(survey: Survey) -> bool:
    """Whether a few more troops would make no difference."""
    guard = survey.defense(survey.friends(survey.capital))
    is_poor = survey.state.income(survey.power) < _INCOME_FOR_BOMBERS
    if is_poor or not survey.objective or survey.fall(survey.capital, guard) > _CAPITAL_RISK:
        return False
    return survey.is_deadlock or (survey.lead >= _SIEGE_LEAD and survey.is_siege)


class Purchasing:
    def __init__(self, view: Campaign, shunned: Collection[str]) -> None:
        self._survey = survey = Survey(view)
        self._state, self._directions = survey.state, Directions(survey)
        self._prices = {u: price for u, price in view.prices.items() if u not in shunned}
        self._money, self._units = view.treasury[view.power], Counter[str]()
        rooms = [room_at(survey.state, place) for place in complexes(survey.state)]
        self._room = sum(self._money if room is None else room for room in rooms)
        self._troops = [u for u in self._prices if u not in (*PLANES, *SHIPS, *FIXTURES)]
        self._has_heavy_bombers = HEAVY_BOMBERS in survey.state.developments[survey.power]
        self._have = Counter(piece.unit for piece in survey.own)
        self._way = self._directions.way(survey.capital)
        self._crossing = [place for place in self._way if place in SEA]
        self._army = [p for p in survey.own if is_troop(p) or p.unit in PLANES]
        self._attack, self._defense = survey.attack(self._army), survey.defense(self._army)

        offense = min(_OFFENSE * math.sqrt(survey.lead), _MOST_OFFENSE)
        self._offense = offense * (1 - _CAUTION * survey.menace(survey.capital))

    def units(self) -> dict[str, int]:
        self._guard_capital(within_call(self._survey, self._survey.capital))
        self._prepare_assault()
        if self._has_heavy_bombers:  # which clear the sea better than escorts hold it
            self._buy_bombers()
        if not self._crossing or self._escort():
            self._build_complex()
            self._buy_planes()
            self._buy_army()
        else:  # nothing is saved that the capital needs, even if its planes fly off
            self._guard_capital(filter(is_troop, self._survey.friends(self._survey.capital)))
        return dict(self._units)

    def _can_buy(self, unit: str) -> bool:
        return self._room > 0 and self._prices.get(unit, math.inf) <= self._money

    def _buy(self, unit: str) -> bool:
        if not self._can_buy(unit):
            return False
        self._units[unit] += 1
        self._money -= self._prices[unit]
        self._room -= 1
        return True

    def _guard_capital(self, guards: Iterable[Piece]) -> None:
        survey, place = self._survey, self._survey.capital
        bought = [survey.defending(u) for u in self._units.elements() if u in self._troops]
        guard = survey.defense(guards).plus(bought)
        while survey.fall(place, guard) > _CAPITAL_RISK:
            gains = {
                unit: (guard.plus([survey.defending(unit)]).strength - guard.strength) / price
                for unit, price in self._prices.items()
                if unit in self._troops and self._can_buy(unit)
            }
            if not gains:
                return
            self._buy(unit := max(gains, key=gains.__getitem__))
            guard = guard.plus([survey.defending(unit)])

    def _prepare_assault(self) -> None:
        """Transports come first where they can be built right off the island that is besieged."""
        survey, zone = self._survey, shipyard(self._survey, self._directions, {"transport": 1})
        if not survey.is_siege or not zone or not survey.objective:
            return
        if by_sea(*self._directions.beaches)[zone] > self._state.types["transport"].move:
            return
        ways = by_sea(zone)
        near = sum(p.unit == "transport" and ways.get(p.place, len(SEA)) <= 1 for p in survey.own)
        wanted = 1 + int(survey.garrison(survey.objective).size / TRANSPORT_ROOM) - near
        new = [survey.defending("transport")] * (number := min(wanted, _AT_A_TIME))
        if survey.risk(zone, survey.defense(survey.friends(zone)).plus(new)) <= _WORTH_A_TRY:
            for _ in range(number):
                self._buy("transport")

    def _fleet(self, zone: str, more: Counter[str]) -> Force:
        """All that could gather there, with fighters on its carriers."""
        survey = self._survey

        ships = [p for p in survey.own if p.unit in SHIPS]

        units = Counter(piece.unit for piece in ships) + more
        fighters = min(CARRIER_ROOM * units["carrier"], self._have["fighter"] + more["fighter"])
        allies = survey.defense(p for p in survey.friends(zone) if p.power != survey.power)
        kinds = [survey.defending(unit) for unit in SHIPS for _ in range(units[unit])]
        empty = survey.defending("transport")
        kinds = [k._replace(cost=k.cost + _CARGO) if k == empty else k for k in kinds]
        return allies.plus(kinds + [survey.defending("fighter")] * fighters)

    def _risk_at_sea(self, more: Counter[str]) -> float:
        """On the worst part of the crossing, with one transport more."""
        more = more + Counter(transport=1)
        return max(self._survey.risk(zone, self._fleet(zone, more)) for zone in self._crossing)

    def _escort(self) -> bool:
        """Make the crossing safe. Returns False if the money has to be saved for that."""
        survey = self._survey
        self._break_blockade()
        wanted = Counter[str]()
        budget = self._money + (_MOST_TURNS_SAVED - 1) * self._state.income(survey.power)
        while self._risk_at_sea(self._units + wanted) > _TOLERATED_RISK:
            if not (unit := self._best_escort(self._units + wanted)):
                break
            wanted[unit] += 1
            if sum(self._prices[u] * n for u, n in wanted.items()) > budget:
                self._crossing = []  # the sea is the enemy's
                while self._buy("bomber" if self._has_heavy_bombers else "fighter"):
                    pass
                return True
        cost = sum(self._prices[unit] * number for unit, number in wanted.items())
        if cost > self._money and not self._is_safe_to_launch(wanted):
            return False
        return sum(map(self._buy, wanted.elements())) == wanted.total()

    def _is_safe_to_launch(self, wanted: Counter[str]) -> bool:
        """Whether the part of these ships that can be paid for now would survive."""
        money, some = self._money, Counter[str]()
        for unit in wanted.elements():
            if self._prices[unit] <= money:
                money, some[unit] = money - self._prices[unit], some[unit] + 1
        survey, zone = self._survey, shipyard(self._survey, self._directions, some)
        if not zone:
            return False
        fleet = survey.defense(survey.friends(zone)).plus(map(survey.defending, some.elements()))
        return survey.risk(zone, fleet) <= _TOLERATED_RISK

    def _best_escort(self, more: Counter[str]) -> str | None:
        zone = max(self._crossing, key=lambda zone: self._survey.threat(zone).strength)
        more = more + Counter(transport=1)
        now = self._fleet(zone, more).strength
        gains = {
            unit: (self._fleet(zone, more + Counter([unit])).strength - now) / self._prices[unit]
            for unit in ("transport", "carrier", "battleship", "fighter")
            if unit in self._prices
        }
        return max(gains, key=gains.__getitem__, default=None)

    def _break_blockade(self) -> None:
        survey = self._survey
        blockade = max(map(survey.garrison, self._crossing), key=lambda force: force.strength)
        ours = survey.attack(p for p in survey.own if not is_troop(p) and p.unit != "transport")
        while blockade.size and chance(ours, blockade) < _SURE_AT_SEA and self._buy("bomber"):
            ours = ours.plus([survey.attacking("bomber")])

    def _build_complex(self) -> None:
        state = self._state
        income, plants = state.income(state.power), len(complexes(state))
        is_rich = income >= max(_INCOME_FOR_A_COMPLEX, _INCOME_A_COMPLEX * (plants + 1))
        is_left = state.complexes_bought < MOST_COMPLEXES
        if is_rich and is_left and complex_site(self._survey, self._directions):
            self._buy(COMPLEX)

    def _buy_bombers(self) -> None:
        kept = (1 - _BOMBER_SHARE) * self._money
        while self._money > kept and self._buy("bomber"):
            pass

    def _buy_planes(self) -> None:
        survey = self._survey
        is_idle = survey.is_siege and not self._crossing
        if is_idle and not self._has_heavy_bombers and _wants_bombers(survey):
            self._buy_bombers()
        planes = sum(self._have[unit] for unit in PLANES)
        is_short = planes * _TROOPS_A_PLANE < len(self._army)
        if is_short and self._money >= _INCOME_FOR_PLANES:
            self._buy("fighter")

    def _buy_army(self) -> None:
        """Troops, and a transport whenever more of them would wait than can be carried."""
        survey, types = self._survey, self._state.types
        transports = self._have["transport"] + self._units["transport"]
        waiting: float = sum(
            types[piece.unit].load
            for piece in survey.own
            if is_troop(piece) and self._is_waiting(piece.place)
        )
        lift = TRANSPORT_ROOM * _TRIPS * self._have["transport"]
        waiting = max(waiting - lift, 0) - lift - TRANSPORT_ROOM * self._units["transport"]
        most = self._most_transports()
        while True:
            if waiting > 0 and transports < most and self._buy("transport"):
                transports, waiting = transports + 1, waiting - TRANSPORT_ROOM
            elif waiting > _LONGEST_QUEUE and self._crossing:
                if not self._buy("bomber"):
                    return
            elif (unit := self._best_troop()) and self._buy(unit):
                self._attack = self._attack.plus([survey.attacking(unit)])
                self._defense = self._defense.plus([survey.defending(unit)])
                waiting += types[unit].load * bool(self._crossing)
            else:
                return

    def _is_waiting(self, place: str) -> bool:
        if not self._directions.is_port(place):
            return False
        return place in self._way or self._directions.way(place)[-1] == self._survey.objective

    def _most_transports(self) -> float:
        survey = self._survey
        zone = shipyard(survey, self._directions, {"transport": 1})
        if not zone or not survey.objective:
            return 0
        if not self._crossing:
            fleet = survey.defense(survey.friends(zone)).plus([survey.defending("transport")])
            if survey.risk(zone, fleet) > 0 or not survey.is_siege:
                return 0
        siege = survey.garrison(survey.objective).size * survey.is_siege
        return max(_USUAL_TRANSPORTS, siege)

    def _best_troop(self) -> str | None:
        """The one that adds the most to the army's strength for its price."""
        survey, gains = self._survey, {}
        for unit in filter(self._can_buy, self._troops):
            attack = self._attack.plus([survey.attacking(unit)]).strength / self._attack.strength
            defense = self._defense.plus([survey.defending(unit)]).strength / self._defense.strength
            gain = self._offense * math.log(attack) + (1 - self._offense) * math.log(defense)
            kind, price = self._state.types[unit], float(self._prices[unit])
            if self._crossing:
                price += _FARE * kind.load
            if kind.move > 1:
                gain *= 1 + _SPEED * (len(self._way) - len(self._crossing))
            gains[unit] = gain / max(price, self._money / self._room)
        return max(gains, key=gains.__getitem__, default=None)
