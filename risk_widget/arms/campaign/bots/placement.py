"""Where new units go."""

from collections.abc import Mapping

from ..actions import Place
from ..board import LAND_NEAR, SEA_NEAR, VALUES
from ..campaign import Campaign, state_of
from ..economy import complexes, room_at
from ..state import COMPLEX, FIXTURES, SHIPS
from .directions import Directions
from .guards import fewest
from .survey import Survey, by_sea, is_capital, tried

_STEP = 2.0  # IPC, for each step nearer to the enemy
_WITH_THE_FLEET = 0.3  # IPC, for each friendly ship in a zone
_LEAST_COMPLEX_VALUE = 3
_LEAST_STEPS_SAVED = 2.5  # by a new complex
_RISK_FOR_A_COMPLEX = 0.15
_LOST_ANYWAY = 0.6  # the chance of losing a complex, above which it gets new units last


def shipyard(survey: Survey, directions: Directions, bought: Mapping[str, int]) -> str | None:
    """The zone for new ships: a safe one, on the way to the enemy."""
    state = survey.state
    new = [survey.defending(unit) for unit in SHIPS for _ in range(bought.get(unit, 0))]
    ways, zones = by_sea(*directions.beaches), []
    for place in complexes(state):
        room = room_at(state, place)
        is_cramped = room is not None and room < len(new)
        zones += [(is_cramped, zone) for zone in SEA_NEAR[place] if zone in ways]

    def cost(site: tuple[bool, str]) -> tuple[bool, float]:
        is_cramped, zone = site
        there = survey.defense(survey.friends(zone))
        risk = survey.risk(zone, there.plus(new)) - survey.risk(zone, there)
        return is_cramped, risk + _STEP * ways[zone] - min(_WITH_THE_FLEET * there.size, _STEP)

    best = min((site for site in zones if state.is_friendly(site[1])), key=cost, default=None)
    return best[1] if best else None


def complex_site(survey: Survey, directions: Directions) -> str | None:
    """A safe territory that is much nearer to the enemy than our largest complex, if any is."""
    state = survey.state
    home = directions.steps[survey.capital]
    coasts = [p for zone in directions.beaches for p in LAND_NEAR[zone]] if survey.is_siege else []
    found = [
        place
        for place, owner in state.owner.items()
        if owner == state.began[place] == state.power
        and VALUES[place] >= _LEAST_COMPLEX_VALUE
        and place not in survey.complexes
        and directions.steps[place] <= home - _LEAST_STEPS_SAVED
        and survey.fall(place, survey.defense(survey.friends(place))) <= _RISK_FOR_A_COMPLEX
    ]
    return min(
        found,
        key=lambda place: (place not in coasts, directions.steps[place] - VALUES[place]),
        default=None,
    )


def place_purchases(view: Campaign) -> None:
    """The engine places whatever is left."""
    survey = Survey(view)
    directions, bought = Directions(survey), survey.state.purchases
    if COMPLEX in bought and (site := complex_site(survey, directions)):
        tried(view, Place({COMPLEX: 1}, site))
    ships = {unit: number for unit, number in bought.items() if unit in SHIPS}
    if ships and (zone := shipyard(survey, directions, ships)):
        tried(view, Place(ships, zone))
    units = [u for u, n in bought.items() if u not in SHIPS and u not in FIXTURES for _ in range(n)]
    units.sort(key=survey.defending)
    for place in sorted(complexes(survey.state), key=lambda place: -survey.worth(place)):
        line = [survey.defending(unit) for unit in units[: room_at(survey.state, place)]]
        needed = fewest(survey, place, survey.defense(survey.friends(place)), line)
        if needed is not None or is_capital(place):
            units = _place(view, units[:needed], place) + units[len(units[:needed]) :]
    for place in sorted(complexes(survey.state), key=lambda p: _rank(survey, directions, p, units)):
        units = _place(view, units, place)


def _rank(
    survey: Survey, directions: Directions, place: str, units: list[str]
) -> tuple[bool, float]:
    """Nearest to the enemy first, unless they would be lost there."""
    new = [survey.defending(unit) for unit in units[: room_at(survey.state, place)]]
    fall = survey.fall(place, survey.defense(survey.friends(place)).plus(new))
    return fall > _LOST_ANYWAY, directions.steps[place]


def _place(view: Campaign, units: list[str], place: str) -> list[str]:
    """Returns those for which there is no room."""
    some = units[: room_at(state_of(view), place)]
    return units[len(some) :] if some and tried(view, Place(some, place)) else units
