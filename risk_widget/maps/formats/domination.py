"""Domination's (jRisk's) maps, whose territories and continents go by number, and their cards."""

import re
from collections.abc import Callable

from ...engine.mission import Mission
from ...engine.pieces import SYMBOLS
from ...inputs import shown
from .listing import ListedContinent, ListedMission, ListedTerritory, Listing, within_limit
from .sections import COMMENTS, PREAMBLE, Line, Sections, read_sections, settings
from .sources import File

_SYMBOLS = {symbol: symbol for symbol in SYMBOLS} | {"cannon": "artillery"}


def read(sections: Sections, find: Callable[[str], File | None], oddities: list[str]) -> Listing:
    header = settings(sections.get("map", []), "=") | settings(sections[PREAMBLE], None)
    files = settings(sections.get("files", []), None)
    listing = Listing(
        name=header.get("name", ""),
        author=header.get("author") or _author(sections[COMMENTS]),
        picture=files.get("pic", ""),
        index_image=files.get("map", ""),
        strict=header.get("test") == "",
    )
    for line in within_limit(sections.get("continents", []), "continents"):
        listing.continents.append(_continent(line))
    by_number: dict[int, ListedTerritory] = {}
    for line in within_limit(sections["countries"], "territories"):
        territory = _territory(line, listing.continents)
        if (first := by_number.setdefault(territory.number, territory)) is not territory:
            raise line.error(f"the id {first.number} is taken by line {first.line.number}")
    listing.territories = list(by_number.values())
    if "borders" not in sections:
        raise ValueError("it has no [borders] section")
    for line in sections["borders"]:
        numbers = [line.integer(field, "a territory's id") for field in line.text.split()]
        listing.unknown_neighbors += [(line, str(n)) for n in numbers if n not in by_number]
        if numbers[0] in by_number:
            by_number[numbers[0]].neighbors += [by_number[n] for n in numbers[1:] if n in by_number]
    if cards := find(files.get("crd", "")):
        try:
            _read_cards(cards, listing, oddities)
        except ValueError as error:
            oddities.append(f"Used the usual deck, since in {cards.path.name}, {error}")
    return listing


def _spaced(name: str) -> str:
    return name.replace("_", " ").strip()


def _continent(line: Line) -> ListedContinent:
    name, *rest = line.fields()
    if not rest:
        raise line.error(f"a continent needs a name and a bonus, but this has only {shown(name)}")
    return ListedContinent(line, _spaced(name), line.integer(rest[0], "the bonus"))


def _territory(line: Line, continents: list[ListedContinent]) -> ListedTerritory:
    fields = line.fields()
    if len(fields) in (1, 2, 4):
        raise line.error(
            "a territory needs an id, a name without spaces, a continent's number, and x and y "
            f"or neither, not {shown(line.text)}"
        )
    number = line.integer(fields[0], "the territory's id")
    home = line.integer(fields[2], "the continent's number")
    if not 1 <= home <= len(continents):
        raise line.error(f"there is no continent {home}: [continents] lists {len(continents)}")
    point = line.point(*fields[3:5]) if fields[3:] else None
    return ListedTerritory(line, number, _spaced(fields[1]), continents[home - 1], point)


def _read_cards(file: File, listing: Listing, oddities: list[str]) -> None:
    sections = read_sections(file)
    for line in sections.get("missions", []):
        try:
            listing.missions.append(_mission(line))
        except ValueError as error:
            oddities.append(f"Dropped a mission, since in {file.path.name}, {error}")
    if not (lines := sections.get("cards")):
        oddities.append(f"Used the usual deck, since {file.path.name} lists no cards")
        return
    symbols: dict[int, str] = {}
    wilds = 0
    for line in lines:
        kind, *rest = line.text.lower().split()
        if kind == "wildcard":
            wilds += 1
        elif kind in _SYMBOLS and rest:
            symbols.setdefault(line.integer(rest[0], "a territory's id"), _SYMBOLS[kind])
        else:
            raise line.error(
                "a card is Infantry, Cavalry or Cannon with a territory's id, or else wildcard, "
                f"not {shown(line.text)}"
            )
    listing.wilds = wilds
    for territory in listing.territories:  # maps share these files, so the ids need not match
        territory.symbol = symbols.get(territory.number)


def _mission(line: Line) -> ListedMission:
    """The text after the six fields is left out, since it may be about another map."""
    fields = line.text.split()[:6]
    if len(fields) < 6:
        raise line.error(f"a mission begins with six numbers, unlike {shown(line.text)}")
    target, territories, armies, *continents = (
        line.integer(field, "a mission's number")
        for field in [*fields[:3], *(f for f in fields[3:] if f != "*")]
    )
    mission = Mission(
        others=fields[3:].count("*"),
        territories=territories,
        armies=max(armies, 1) if territories else 1,
        target=target - 1 if target else None,
    )
    return ListedMission(line, mission, [number for number in continents if number])


def _author(comments: list[Line]) -> str:
    """The format has no field for it, so authors sign in the first comments."""
    texts = [line.text for line in comments[:12]]
    signature = r"(?:(?:map )?(?:made |created |drawn |designed )?by:? |author ?[:=] ?)(.+)"
    for text in texts:
        if signed := re.fullmatch(signature, text, re.IGNORECASE):
            return signed[1]
    return texts[0] if texts[1:2] == ["Risk Map"] else ""  # as the game's own maps begin
