"""Four small theaters, each with an attack to make."""

import json
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from ...inputs import named
from ..powers import Opening, checked_opening
from ..units import STANDARD, Rules
from .theater import Theater, contents_of, replaced
from .turn import Turn

SCENARIOS = ("Karelia", "Western Europe", "Manchuria", "North Africa")


class Scenario(NamedTuple):
    name: str
    theater: Theater
    attacker: str
    objective: str
    briefing: str

    def turn(self, seed: int | None = None) -> Turn:
        return Turn(self.theater, self.attacker, seed)


@cache
def _data() -> Any:
    return json.loads(files(__package__).joinpath("scenarios.json").read_bytes())


def scenario(name: str, *, rules: Rules = STANDARD, opening: Opening | None = None) -> Scenario:
    """Manchuria and North Africa begin with `opening`'s additions. The others are mid-game."""
    name, opening = named(name, SCENARIOS, "scenario"), checked_opening(opening)
    data = _data()[name]
    theater = Theater(data["land"], data["borders"], data["units"], sea=data["sea"], rules=rules)
    theater = replaced(theater, theater.owner, contents_of(theater)._replace(art=data["art"]))
    if data["is_opening"]:
        theater = theater.with_opening(opening)
    return Scenario(name, theater, data["attacker"], data["objective"], data["briefing"])
