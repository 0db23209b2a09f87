"""The named games that a table offers, and the options that a page sends back."""

from typing import NamedTuple

import msgspec

from ...engine.rules import DEFAULTS, MAX_SEATS, Rules, check_seats, stored_rules
from ...inputs import named
from ..messages import Json
from .messages import ModeList


class Preset(NamedTuple):
    title: str
    sentence: str
    rules: Rules


PRESETS = {
    "classic": Preset("Classic", "Conquer the world, from a random deal.", Rules()),
    "hasbro": Preset(
        "Boxed game",
        "Claim the territories in turn, fortify next door, and cash captured cards at once.",
        Rules.hasbro(),
    ),
    "club": Preset(
        "Club",
        "Fortify next door only, with no minimum income. Captured cards are cashed at once.",
        Rules.club(),
    ),
    "missions": Preset(
        "Missions",
        "Everyone draws a secret mission, and the first to complete theirs wins.",
        Rules(goal="missions"),
    ),
    "capitals": Preset(
        "Capitals", "Pick a capital, keep it, and take all the others.", Rules(goal="capitals")
    ),
    "fog": Preset("Fog of war", "See only your own land and what borders it.", Rules(fog=True)),
    "teams": Preset(
        "Teams",
        "Two teams take turns. Allies see each other's cards, and win together.",
        Rules(teams=2),
    ),
    "quick": Preset(
        "Quick",
        "Take 70% of the map, or hold the most after 10 rounds. Blitzes have no freak results.",
        Rules(goal="percent", round_limit=10, fair_deal=True, balanced_blitz=True),
    ),
}


def fitting_seats(rules: Rules) -> list[int]:
    fitting = []
    for seats in range(2, MAX_SEATS + 1):
        try:
            check_seats(rules, seats)
        except ValueError:
            continue
        fitting.append(seats)
    return fitting


def mode_list() -> ModeList:
    return {
        "presets": [
            {
                "title": title,
                "sentence": sentence,
                "rules": stored_rules(rules),
                "seats": fitting_seats(rules),
            }
            for title, sentence, rules in PRESETS.values()
        ],
        "defaults": msgspec.to_builtins(Rules()),
    }


def preset_in_words(rules: Rules) -> tuple[str, str] | None:
    """The title and the sentence of the preset that has just these rules."""
    return next((each[:2] for each in PRESETS.values() if each.rules == rules), None)


def rules_from(options: Json) -> Rules:
    """From a page, or from the command line."""
    return Rules(**{named(name, DEFAULTS, "option"): options[name] for name in options})
