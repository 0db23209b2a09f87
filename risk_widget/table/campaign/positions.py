"""A campaign's position, as a page draws it."""

import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ...arms.campaign import battle_setup
from ...arms.campaign.board import NEIGHBORS, SEA, TEAM, TURN_ORDER
from ...arms.campaign.combat import waits_for
from ...arms.campaign.fighting import decider, exits
from ...arms.campaign.state import PLANES, Engagement, State
from ...arms.developments import DEVELOPMENTS
from ...inputs import count
from ..battle_display import fight_display
from ..messages import Json
from .messages import CampaignPosition, PlannedBattle

_SEATS: dict[str | None, Any] = {None: None} | {power: n for n, power in enumerate(TURN_ORDER)}


def _stacks(state: State, place: str) -> list[tuple[int, str, int]]:
    counts, types = Counter((_SEATS[p.power], p.unit) for p in state.stacks[place]), [*state.types]
    in_order = sorted(counts, key=lambda stack: (stack[0], types.index(stack[1])))
    return [(*stack, counts[stack]) for stack in in_order]


def _arrows(state: State) -> Iterator[tuple[str, str, bool]]:
    """A plane's whole flight is one arrow. After the combat, only the later moves are shown."""
    for piece in state.own():
        has_fought = piece.is_done and state.phase == "noncombat_move" and piece.unit not in PLANES
        if len(piece.path) > 1 and (state.phase != "combat" or piece.place in state.battles):
            is_direct = piece.unit in PLANES or has_fought
            steps = [(piece.path[0], piece.place)] if is_direct else pairwise(piece.path)
            yield from ((here, there, False) for here, there in steps if here != there)
        is_pending = state.phase == "combat_move" or piece.target in state.battles
        if is_pending and piece.target not in (None, piece.place) and piece.unit != "transport":
            yield piece.place, str(piece.target), piece.ship is None


def _key(state: State, place: str) -> int:
    """Of all that can take part in a battle."""
    near = [state.stacks[there] for there in NEIGHBORS[place] if there in SEA]
    aimed = [piece for piece in state.own() if piece.target == place]
    fight = state.battle.fight.log if state.battle and state.battle.place == place else None
    return zlib.crc32(repr((state.power, state.stacks[place], near, aimed, fight)).encode())


def _battle_note(state: State, place: str) -> str:
    notes = [f"After the sea battle in {zone}." for zone in _sea_battles_before(state, place)]
    if state.phase == "combat_move":
        planes = [p for p in battle_setup.attackers(state, place) if p.unit in PLANES]
        if shots := sum(len(battle_setup.guns_passed(state, plane)) for plane in planes):
            notes.append(f"The odds leave out {count(shots, 'AA shot', 'AA shots')} on the way.")
    return " ".join(notes)


def _sea_battles_before(state: State, place: str) -> list[str]:
    ships = [] if place in SEA else battle_setup.landing_ships(state, place)
    return [zone for zone in dict.fromkeys(s.place for s in ships) if not state.is_friendly(zone)]


def _battles(state: State) -> Iterator[PlannedBattle]:
    is_planning = state.phase == "combat_move"
    for place in battle_setup.planned_raids(state) if is_planning else state.raids:
        damage, lost = battle_setup.raid_odds(state, place)
        note = f"On average it does {damage:.1f} IPC of damage, and loses {lost:.2f} bombers."
        yield {"place": place, "kind": "raid", "key": 0, "note": note, "is_ready": True}
    battles = battle_setup.planned_battles(state) if is_planning else list(state.battles)
    for place in battles:
        yield {
            "place": place,
            "kind": "battle",
            "key": _key(state, place),
            "note": _battle_note(state, place),
            "is_ready": not waits_for(state, place) and place not in state.raids,
        }
    if is_planning:
        landings = [str(p.target) for p in state.own() if p.ship is not None and p.target]
        for place in dict.fromkeys([*battle_setup.planned_captures(state), *landings]):
            if place not in battles:
                yield {"place": place, "kind": "capture", "key": 0, "note": "", "is_ready": False}


def position_display(state: State) -> CampaignPosition:
    powers: Any = [
        {
            "name": power,
            "team": TEAM[power],
            "treasury": state.treasury[power],
            "income": state.income(power),
            "has_capital": state.has_capital(power),
            "developments": [each for each in DEVELOPMENTS if each in state.developments[power]],
        }
        for power in TURN_ORDER
    ]
    return {
        "round": state.round,
        "power": _SEATS[state.power],
        "phase": state.phase,
        "to_move": None if state.winner else _SEATS[decider(state)],
        "winner": state.winner,
        "owner": {place: _SEATS[owner] for place, owner in state.owner.items()},
        "armies": {place: _stacks(state, place) if s else [] for place, s in state.stacks.items()},
        "powers": powers,
        "purchases": dict(state.purchases),
        "arrows": list(dict.fromkeys(_arrows(state))),
        "battles": list(_battles(state)),
    }


def current_fight(state: State) -> Json | None:
    if not (battle := state.battle):
        return None
    allies = [piece.power for piece in state.defenders(battle.place)]
    defenders = list(dict.fromkeys([battle.defender, *allies]))
    return {**_fight_display(battle), "places": exits(state), "defenders": defenders}


def last_fight(state: State) -> Json | None:
    """Until the turn moves on from its combat."""
    last, is_recent = state.last_battle, state.phase in ("combat", "noncombat_move")
    return _fight_display(last) if last and is_recent and last.attacker == state.power else None


def _fight_display(battle: Engagement) -> Json:
    return fight_display(
        battle.fight, {"attacker": battle.attacker, "defender": battle.defender}, battle.place
    )
