"""A map as another program's file lists it, and the mending that makes it a board."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from ...drawing.artwork import MAX_TEXT_LENGTH, Point
from ...engine import board_checks as checks
from ...engine.board import Board
from ...engine.board_checks import MAX_TERRITORIES
from ...engine.mission import Mission, checked_mission
from ...engine.pieces import Continent
from ...inputs import MAX_NAME_LENGTH, count, folded, one_line, printable_name, shown, some
from .sections import Line
from .two_way import both_ways

TWO_WAY_ADVICE = ". To make all borders two-way, load the map with two_way=True"


@dataclass(eq=False)
class ListedContinent:
    line: Line
    name: str
    bonus: int


@dataclass(eq=False)
class ListedTerritory:
    line: Line
    number: int
    name: str
    continent: ListedContinent
    point: Point | None
    neighbors: list["ListedTerritory"] = field(default_factory=list)
    symbol: str | None = None


@dataclass
class ListedMission:
    """`mission` lacks its continents, whose names may yet be mended."""

    line: Line
    mission: Mission
    continents: list[int]  # counted from 1


@dataclass
class Listing:
    name: str = ""
    author: str = ""
    picture: str = ""
    index_image: str | None = None  # in a format that has one
    wilds: int = 2
    continents: list[ListedContinent] = field(default_factory=list)
    territories: list[ListedTerritory] = field(default_factory=list)
    missions: list[ListedMission] = field(default_factory=list)
    unknown_neighbors: list[tuple[Line, str]] = field(default_factory=list)
    strict: bool = False  # whether the file asks us to refuse one-way borders and self-loops

    @property
    def credit(self) -> str:
        return one_line(f"Map by {self.author}")[:MAX_TEXT_LENGTH] if self.author else ""

    def points(self) -> dict[str, Point]:
        """The coordinates, unless most are missing or the same."""
        points = {each.name: each.point for each in self.territories if each.point}
        return points if 2 * len(set(points.values())) > len(self.territories) else {}


def within_limit(lines: list[Line], what: str) -> list[Line]:
    if len(lines) > (most := MAX_TERRITORIES):
        raise lines[most].error(f"the limit is {most} {what}, and this map has {len(lines):,}")
    return lines


def board_name(text: str) -> str:
    return one_line(text)[:MAX_NAME_LENGTH].rstrip()


def mended_board(listing: Listing, two_way: bool, oddities: list[str]) -> Board:
    """The board, still without a drawing. The listing's names become the board's."""
    _mend_names(listing.territories, "territory", oddities)
    _mend_names(listing.continents, "continent", oddities)
    neighbors = _borders(listing, two_way, oddities)
    usual = checks.checked_cards(None, list(neighbors))
    cards = zip(listing.territories, usual, strict=True)
    if listing.wilds > checks.MAX_WILDS:
        oddities.append(f"Cut the deck's {listing.wilds:,} wild cards to {checks.MAX_WILDS}")
    continents = _continents(listing, oddities)
    return Board(
        neighbors,
        continents,
        {territory.name: territory.symbol or card.symbol for territory, card in cards},
        wilds=min(listing.wilds, checks.MAX_WILDS),
        missions=_missions(listing, continents, oddities),
        one_way=True,
        name=board_name(listing.name),
    )


def _missions(
    listing: Listing, continents: dict[str, Continent], oddities: list[str]
) -> list[Mission]:
    names, missions, dropped = dict(enumerate(listing.continents, 1)), list[Mission](), []
    for listed in listing.missions:
        try:
            wanted = tuple(names[number].name for number in listed.continents)
            mission = msgspec.structs.replace(listed.mission, continents=wanted)
            missions.append(checked_mission(mission, continents, len(listing.territories)))
        except (KeyError, ValueError):
            dropped.append(f"line {listed.line.number}")
    if dropped:
        number = count(len(dropped), "mission", "missions")
        oddities.append(
            f"Dropped {number} that this map cannot satisfy: {some(dropped)} of its cards"
        )
    if len(missions) > checks.MAX_MISSIONS:
        oddities.append(f"Cut the {len(missions):,} missions to the first {checks.MAX_MISSIONS}")
    return missions[: checks.MAX_MISSIONS]


def _mend_names(
    listed: Sequence[ListedTerritory | ListedContinent], what: str, oddities: list[str]
) -> None:
    written = {folded(each.name) for each in listed}
    taken, renamed = set[str](), []
    for each in listed:
        try:
            stem = printable_name(each.name, what)
        except ValueError:
            stem = board_name(each.name)
        if not stem:
            raise each.line.error(f"the {what} has no name")
        name, number = stem, 1
        while folded(name) in taken or (number > 1 and folded(name) in written):
            number += 1
            name = f"{stem[: MAX_NAME_LENGTH - 4]} {number}"
        taken.add(folded(name))
        if number > 1 or len(each.name) > MAX_NAME_LENGTH:
            renamed.append(f"{name!r} (line {each.line.number})")
        each.name = name
    if renamed:
        names = count(len(renamed), f"{what} name", f"{what} names")
        oddities.append(f"Changed {names}, being repeated or too long, to {some(renamed)}")


def _continents(listing: Listing, oddities: list[str]) -> dict[str, Continent]:
    continents: dict[str, Continent] = {}
    for continent in listing.continents:
        if abs(continent.bonus) > (most := checks.MOST_BONUS):
            raise continent.line.error(f"a bonus must be from {-most:,} to {most:,}")
        if land := [each.name for each in listing.territories if each.continent is continent]:
            continents[continent.name] = Continent(continent.bonus, tuple(land))
    if empty := [each.name for each in listing.continents if each.name not in continents]:
        dropped = count(len(empty), "continent", "continents")
        oddities.append(f"Dropped {dropped} without territories: {some(empty)}")
    return continents


def _borders(listing: Listing, two_way: bool, oddities: list[str]) -> dict[str, list[str]]:
    territories = listing.territories
    if len(territories) < 3:
        raise ValueError(f"a map needs at least 3 territories, and this has {len(territories)}")
    unknown = [f"{shown(name)} (line {line.number})" for line, name in listing.unknown_neighbors]
    if unknown:
        dropped = count(len(unknown), "unknown neighbor", "unknown neighbors")
        oddities.append(f"Dropped {dropped}: {some(unknown)}")
    near = {
        each.name: list(dict.fromkeys(other.name for other in each.neighbors if other is not each))
        for each in territories
    }
    if two_way:
        near = both_ways(near)
    one_way = checks.one_way_borders(near)
    looped = [each for each in territories if each in each.neighbors]
    if listing.strict and (one_way or looped):
        name, other = one_way[0] if one_way else (looped[0].name, "itself")
        line = next(each.line for each in territories if each.name == name)
        raise line.error(f"the map's own 'test' line forbids the border from {name} to {other}")
    if looped:
        oddities.append(f"Dropped the border with itself of {some([t.name for t in looped])}")
    # Checked under these names, a refusal gives the lines.
    placed = {each.name: f"{each.name} (line {each.line.number})" for each in territories}
    checks.checked_borders({placed[a]: [placed[b] for b in near[a]] for a in near}, one_way=True)
    if one_way:
        kept = count(len(one_way), "one-way border", "one-way borders")
        pairs = some([f"{a} to {b}" for a, b in one_way])
        oddities.append(f"Kept {kept}: {pairs}{TWO_WAY_ADVICE}")
    if traps := [name for name in near if not near[name]]:
        oddities.append(f"There is no way out of {some(traps)}, so armies there can never attack")
    return near
