"""What the battle board shows of a battle that is set up. js/battle_board/types.js mirrors it."""

from collections import Counter
from itertools import combinations_with_replacement

from ...arms import Battle
from ...arms.combat.fire import SIDES
from ...arms.combat.setup import MOST_SHIPS, MOST_UNITS, remote_guns
from ...arms.combat.terms import Terms
from ...arms.units import TRANSPORT_ROOM, fighting_types, in_words
from ...table.battle_display import odds_display
from ...table.messages import Json


def draft_display(battle: Battle) -> Json:
    """The keywords that the page edits."""
    names = list(fighting_types(battle.rules))
    orders = Terms(battle).orders
    return {
        "attacker": battle.attacker,
        "defender": battle.defender,
        "remote_artillery": remote_guns(battle),
        "transports": battle.transports,
        "battleships": battle.battleships,
        "coastal_targets": battle.coastal_targets,
        "keep_land_unit": battle.keep_land_unit,
        "aa_gun": battle.aa_gun,
        "cavalry_withdraws": bool(battle.cavalry_withdraws),
        "retreat_after_round": battle.retreat_after_round,
        **{f"{side}_order": [names[n] for n in orders[side].kinds] for side in SIDES},
    }


def setup_display(battle: Battle, draft: Json, failure: str | None) -> Json:
    """`draft` is what the page has set up, which is not `battle` if there is a `failure`."""
    rules, terms = battle.rules, Terms(battle)
    land = [name for name, unit in fighting_types(rules).items() if not unit.air]
    loads = [cargo for size in (1, 2) for cargo in combinations_with_replacement(land, size)]
    policies = callable(battle.cavalry_withdraws) or battle.retreat_when
    return {
        "draft": draft,
        "types": list(fighting_types(rules)),
        "limits": {"units": MOST_UNITS, "ships": MOST_SHIPS},
        "cargoes": [
            (cargo, in_words(Counter(cargo)))
            for cargo in loads
            if sum(rules.units[name].load for name in cargo) <= TRANSPORT_ROOM
        ],
        "targets": [] if failure else terms.targets,
        "can_fight": not failure,
        "can_aim": not failure and bool(battle.transports and terms.coastal_guns),
        "note": "A policy that was set in a cell also applies." if policies else "",
        "odds": {"trouble": failure} if failure else odds_display(battle.odds),
    }
