"""The cards and continents that a board is made of."""

import msgspec

SYMBOLS = ("infantry", "cavalry", "artillery", "wild")


class Card(msgspec.Struct, frozen=True):
    """A card. A wild has the symbol "wild" and no territory."""

    territory: str | None
    symbol: str


class Continent(msgspec.Struct, frozen=True):
    bonus: int
    territories: tuple[str, ...]
