"""Conquest's maps, whose territories and continents go by name."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ...inputs import folded, shown
from .listing import ListedContinent, ListedTerritory, Listing, within_limit
from .sections import Line, Sections, settings

Listed = TypeVar("Listed", ListedContinent, ListedTerritory)


def read(sections: Sections) -> Listing:
    header = settings(sections.get("map", []), "=")
    listing = Listing(author=header.get("author", ""), picture=header.get("image", ""))
    for line in within_limit(sections.get("continents", []), "continents"):
        name, equals, bonus = (part.strip() for part in line.text.rpartition("="))
        if not equals:
            raise line.error(f"a continent is written as name=bonus, not {shown(line.text)}")
        listing.continents.append(ListedContinent(line, name, line.integer(bonus, "the bonus")))
    find_continent = _finder(listing.continents, "continent")
    for number, line in enumerate(within_limit(sections["territories"], "territories"), 1):
        if len(fields := _fields(line)) < 4:
            raise line.error(
                f"a territory is written as name,x,y,continent,neighbors, not {shown(line.text)}"
            )
        name, x, y, home = fields[:4]
        point = line.point(x, y)
        if not (continent := find_continent(home)):
            raise line.error(f"there is no continent called {shown(home)} in [Continents]")
        listing.territories.append(ListedTerritory(line, number, name, continent, point))
    find_territory = _finder(listing.territories, "territory")
    for territory in listing.territories:
        for name in _fields(territory.line)[4:]:
            if neighbor := find_territory(name):
                territory.neighbors.append(neighbor)
            else:
                listing.unknown_neighbors.append((territory.line, name))
    return listing


def _fields(line: Line) -> list[str]:
    return [field.strip() for field in line.text.split(",") if field.strip()]


def _finder(listed: Sequence[Listed], what: str) -> Callable[[str], Listed | None]:
    """Finds a name exactly, or failing that in any case."""
    exact: dict[str, Listed] = {}
    for each in listed:
        if (first := exact.setdefault(each.name, each)) is not each:
            raise each.line.error(
                f"the {what} {shown(each.name)} is already on line {first.line.number}"
            )
    loose = {folded(each.name): each for each in reversed(listed)}
    return lambda name: exact.get(name) or loose.get(folded(name))
