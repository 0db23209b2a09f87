"""An encoding, as the core takes it."""

from typing import Any, NamedTuple


class Coding(NamedTuple):
    is_graph: bool
    has_modes: bool
    seat_slots: int
    has_secrets: bool  # whether a seat knows anything else than the public facts and its own hand
    borders: Any  # a source and a target for each direction of each border, by source
    first_border: Any  # by territory, and last the number of borders
    rule_features: Any  # those that a state does not hold
