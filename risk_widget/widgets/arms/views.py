"""What the battle board's pages show. js/arms/types.js mirrors it."""

import contextlib
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations_with_replacement, pairwise

from ...arms import Battle, Fight, IllegalOrder, Odds, Rules, Theater, Turn
from ...arms._combat import Side, having, minus, plus, units_of
from ...arms._movement import Piece
from ...arms._orders import Orders
from ...arms._position import OPENING
from ...arms._terms import MOST_SHIPS, MOST_UNITS
from ...arms._units import TRANSPORT_ROOM, Units, in_words, label
from ...table.display import Json

SIDES: tuple[Side, ...] = ("attacker", "defender")
_LOG_LINES_SHOWN = 80
_MOST_PLACES_RINGED = 30


def units_view(rules: Rules) -> Json:
    return {
        name: {**vars(unit), "label": label(name)[0].upper() + label(name)[1:]}
        for name, unit in rules.units.items()
    }


def odds_view(work_out: Callable[[], Odds]) -> Json:
    try:
        odds = work_out()
    except ValueError as error:
        return {"trouble": str(error)}
    return {
        "title": odds._title(),
        "captures": odds.attacker_captures,
        "shares": [
            odds.attacker_captures,
            1 - odds.attacker_captures - odds.defender_wins,
            odds.defender_wins,
        ],
        "facts": odds._facts(),
        "chart": odds._chart().as_data(),
    }


def draft_of(battle: Battle) -> Json:
    """The keywords that the page edits."""
    names = list(battle.rules._fighting)
    guns = battle.remote_artillery
    return {
        "attacker": battle.attacker,
        "defender": battle.defender,
        "remote_artillery": guns if isinstance(guns, dict) else {"artillery": guns},
        "transports": battle.transports,
        "battleships": battle.battleships,
        "coastal_targets": battle.coastal_targets,
        "keep_land_unit": battle.keep_land_unit,
        "aa_gun": battle.aa_gun,
        "cavalry_withdraws": bool(battle.cavalry_withdraws),
        "retreat_after_round": battle.retreat_after_round,
        **{f"{side}_order": [names[n] for n in battle._orders[side].kinds] for side in SIDES},
    }


def setup_view(battle: Battle, draft: Json, trouble: str | None) -> Json:
    """`draft` is what the page has set up, which is not `battle` if there is trouble with it."""
    rules = battle.rules
    land = [name for name, unit in rules._fighting.items() if not unit.air]
    loads = [cargo for size in (1, 2) for cargo in combinations_with_replacement(land, size)]
    policies = callable(battle.cavalry_withdraws) or battle.retreat_when
    return {
        "draft": draft,
        "types": list(rules._fighting),
        "limits": {"units": MOST_UNITS, "ships": MOST_SHIPS},
        "cargoes": [
            (cargo, in_words(Counter(cargo)))
            for cargo in loads
            if sum(rules.units[name].load for name in cargo) <= TRANSPORT_ROOM
        ],
        "targets": [] if trouble else battle._targets,
        "can_fight": not trouble,
        "can_aim": not trouble and bool(battle.transports and battle._coastal_guns),
        "note": "A policy that was set in a cell also applies." if policies else "",
        "odds": {"trouble": trouble} if trouble else odds_view(battle.odds),
    }


def _stacks(fight: Fight, side: Side) -> list[Json]:
    """Each with the number that it needs, which is 0 if it cannot fire."""
    terms, at, rules = fight._terms, fight._at, fight._terms.rules
    if side == "attacker":
        groups = [
            ("line", minus(at.attacker, at.silent)),
            ("silent", at.silent),
            ("outside", terms._remote),
        ]
    else:
        groups = [("line", plus(at.defender, at.marked))]
    value = "attack" if side == "attacker" else "defense"
    return [
        {
            "unit": unit,
            "number": number,
            "marked": fight.marked.get(unit, 0) if side == "defender" else 0,
            "needs": 0 if post == "silent" else getattr(rules.units[unit], value),
            "post": post,
        }
        for post, force in groups
        for unit, number in units_of(rules, force).items()
    ]


def _dice(fight: Fight) -> list[Json]:
    """The volleys of the opening until the first round is over, and then of the latest round."""
    latest = fight.volleys[-1].round if fight.volleys else 1
    return [volley._asdict() for volley in fight.volleys if volley.round == latest]


def only_choice(fight: Fight) -> bool:
    """Whether the hits leave their owner nothing to decide."""
    if len(fight.to_lose) != 1:
        return False
    rules, force = fight._terms.rules, fight._exposed
    air = having(rules, force, "air")
    return all(
        lost in (0, sum(part)) or sum(map(bool, part)) == 1
        for lost, part in zip(fight.to_lose[0], (minus(force, air), air), strict=True)
    )


def fight_view(fight: Fight, names: dict[Side, str], territory: str | None) -> Json:
    terms, at = fight._terms, fight._at
    is_at_sea = at.stage in OPENING[:2]
    places = {"withdraw": terms.withdraw_to, "retreat": terms.retreat_to}.get(fight.step)
    withdrawn: Units = units_of(terms.rules, at.withdrawn)
    return {
        "territory": territory,
        "step": fight.step,
        "stage": fight.stage,
        "side": fight.side,
        "round": fight.round,
        "sides": {
            side: {"name": names[side], "stacks": _stacks(fight, side), "lost": fight.lost[side]}
            for side in SIDES
        },
        "withdrawn": withdrawn,
        "transports": [
            {
                "cargo": Counter(cargo),
                "state": "sunk" if index in fight.sunk else "afloat" if is_at_sea else "landed",
            }
            for index, cargo in enumerate(terms.transports)
        ],
        "targets": at.targets if fight.stage == "coastal" else [],
        "guns": terms._coastal_guns,
        "battleships": terms.battleships,
        "aa_gun": terms.aa_gun,
        "volleys": _dice(fight),
        "to_roll": len(fight.to_roll),
        "to_lose": fight.to_lose,
        "usual_losses": fight._units(fight._usual_losses()) if fight.to_lose else {},
        "places": places,
        "verdict": fight._verdict() if fight.step == "over" else None,
        "odds": None if fight.step == "over" else odds_view(fight.odds),
        "log": fight.log[-_LOG_LINES_SHOWN:],
    }


def _is_free(theater: Theater, piece: Piece) -> bool:
    steps_left = theater.rules.units[piece.unit].move - len(piece.trail) + 1
    can_fire = theater.rules.units[piece.unit].gun or piece.unit == "battleship"
    is_spent = (
        piece.target or piece.ship is not None or theater._has_enemies(piece.place, piece.power)
    )
    return not is_spent and (steps_left > 0 or can_fire)


def _reach(turn: Turn, unit: str, source: str, next_door: bool) -> list[str]:
    found = []
    places = turn._start.neighbors
    for target in places if len(places) <= _MOST_PLACES_RINGED else places[source]:
        with contextlib.suppress(IllegalOrder):
            if target != source:
                Orders(turn._start, turn.power, turn._pieces).send(
                    unit, 1, source, target, next_door
                )
                found.append(target)
    return found


def _sources(turn: Turn) -> Json:
    free = Counter(
        (p.place, p.unit)
        for p in turn._pieces
        if p.power == turn.power and _is_free(turn._start, p)
    )
    sources: Json = {}
    for (place, unit), number in free.items():
        sources.setdefault(place, {})[unit] = {
            "number": number,
            "reach": _reach(turn, unit, place, next_door=False),
            "reach_from_outside": _reach(turn, unit, place, next_door=True),
        }
    return sources


def _arrows(turn: Turn) -> list[tuple[str, str, bool]]:
    """Each move, and each order to fire, that bears on a battle still to come."""
    arrows, coming = [], turn._start.neighbors if turn.phase == "orders" else turn._contested()
    for piece in turn._living().values():
        if piece.unit == "transport" or (piece.target or piece.place) not in coming:
            continue
        stops = (piece.trail[0], piece.place) if piece.ship is None else piece.trail
        arrows += [(here, there, False) for here, there in pairwise(stops) if here != there]
        if piece.target:
            arrows.append((piece.place, piece.target, True))
    return list(dict.fromkeys(arrows))


def _odds_in(turn: Turn, place: str) -> Odds:
    return turn._battle(place).odds()


def map_view(turn: Turn) -> Json:
    theater = turn.theater
    return {
        "phase": turn.phase,
        "power": turn.power,
        "places": {
            place: {
                "owner": theater.owner.get(place),
                "is_sea": place in theater.sea,
                "forces": [
                    (p, units) for p in theater.powers if (units := theater.units(place, p))
                ],
            }
            for place in theater.neighbors
        },
        "sources": _sources(turn) if turn.phase == "orders" else {},
        "arrows": _arrows(turn),
        "battles": [
            (place, odds_view(partial(_odds_in, turn, place))) for place in turn._contested()
        ],
        "can_undo": turn.phase == "orders" and bool(turn._earlier),
        "log": turn.log[-_LOG_LINES_SHOWN:],
    }
