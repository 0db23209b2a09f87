"""Made-up names for published pages."""

import random
from collections.abc import Iterable, Mapping
from itertools import product

from ..inputs import MAX_NAME_LENGTH, folded

_QUALITIES = """Amber Bold Brisk Calm Clever Daring Eager Fierce Gentle Golden Grand Hardy Jolly
    Keen Lively Lucky Merry Mighty Nimble Noble Patient Proud Quick Quiet Royal Scarlet Silver
    Steady Swift Valiant Wary Wily Wise Witty"""
_ANIMALS = """Badger Bear Beaver Bison Camel Condor Crane Dolphin Eagle Falcon Ferret Fox Gecko Hare
    Heron Ibex Jaguar Koala Lemur Lynx Marten Moose Orca Otter Owl Panda Puffin Raven Seal Stork
    Tiger Walrus Wolf Zebra"""


def aliases_for(
    names: Iterable[str], chosen: Mapping[str, str], kept: Iterable[str]
) -> dict[str, str]:
    """Those that are not `chosen` are drawn at random, so that no order or seed gives them away.

    `kept` has the names that stay as they are.
    """
    names, taken = list(names), {folded(name): name for name in kept}
    given = {name: chosen[name][:MAX_NAME_LENGTH] for name in names if chosen.get(name)}
    for name, alias in given.items():
        if (other := taken.setdefault(folded(alias), name)) != name:
            raise ValueError(f"{other} and {name} would both be called {alias!r}")
    made_up = map(" ".join, product(_QUALITIES.split(), _ANIMALS.split()))
    free = [alias for alias in made_up if folded(alias) not in taken]
    rest = [name for name in names if name not in given]
    if len(rest) > len(free):
        raise ValueError(f"There are only {len(free):,} aliases for {len(rest):,} names")
    return given | dict(zip(rest, random.SystemRandom().sample(free, len(rest)), strict=True))
