"""What the power to act may do, and the answers to its page's questions."""

from functools import partial
from typing import Any

import msgspec

from ...arms import Fire, Move, Raid, Ship
from ...arms.campaign import battle_setup, choices, economy
from ...arms.campaign.actions import Order
from ...arms.campaign.airfields import unlanded
from ...arms.campaign.board import SEA, place_named
from ...arms.campaign.picking import ids, picked
from ...arms.campaign.routing import alike
from ...arms.campaign.state import GUN, PLANES, SHIPS, Piece, State, tally
from ...arms.units import in_words
from ..battle_display import odds_display
from ..messages import Json, Query
from .messages import AskBattleOdds, AskReach, CampaignPrompt, Group, Kind

_ORDERS: dict[str, Any] = {order.__name__: order for order in (Move, Ship, Fire, Raid)}


def prompt_for(state: State) -> CampaignPrompt:
    match state.phase:
        case "research" | "purchase":
            return _purchase_prompt(state)
        case "combat_move" | "noncombat_move":
            return _move_prompt(state)
        case "placement":
            rooms = {place: economy.room_at(state, place) for place in economy.complexes(state)}
            return {
                "sites": {unit: economy.sites(state, unit) for unit in state.purchases},
                "room": {place: room for place, room in rooms.items() if room is not None},
            }
    return {}


def _purchase_prompt(state: State) -> CampaignPrompt:
    rooms = [economy.room_at(state, place) for place in economy.complexes(state)]
    return {
        "prices": {unit: economy.price(state, unit, state.power) for unit in state.types},
        "most_complexes": economy.MOST_COMPLEXES - state.complexes_bought,
        "most_placed": None if None in rooms else sum(filter(None, rooms)),
        "research_price": economy.RESEARCH_DIE * (state.phase == "research"),
    }


def _load(state: State, ship: Piece) -> str:
    cargo = state.aboard(ship)
    return f"with {in_words(tally(cargo))}" if cargo else ""


def _kind(piece: Piece) -> Kind:
    if piece.unit in SHIPS or piece.unit in PLANES:
        return "ship" if piece.unit in SHIPS else "plane"
    return "cargo" if piece.place in SEA else "gun" if piece.unit == GUN else "troops"


def _note(state: State, piece: Piece) -> str:
    """What tells it from others of its type."""
    if _kind(piece) == "cargo":
        return "aboard"
    steps = f"{state.steps_left(piece)} left" if len(piece.path) > 1 else ""
    return ", ".join(filter(None, [_load(state, piece), steps]))


def _move_prompt(state: State) -> CampaignPrompt:
    groups: dict[str, dict[tuple[str, str], Group]] = {}
    types = list(state.types)
    for piece in sorted(state.own(), key=lambda piece: types.index(piece.unit)):
        orders: Any = [order.__name__ for order in choices.order_types(state, piece)]
        if orders:
            unit, note, here = piece.unit, _note(state, piece), groups.setdefault(piece.place, {})
            new: Group = {
                "unit": unit,
                "ids": [],
                "note": note,
                "kind": _kind(piece),
                "orders": orders,
            }
            here.setdefault((unit, note), new)["ids"].append(piece.id)
    ships = [p for p in state.pieces.values() if p.unit == "transport" and state.is_ally(p.power)]
    ships.sort(key=lambda ship: (ship.power != state.power, ship.place))
    labels = [
        (ship.id, f"{ship.place}, {ship.power}'s {_note(state, ship) or '(empty)'}")
        for ship in ships
        if not ship.is_done
    ]
    return {
        "groups": {place: list(here.values()) for place, here in groups.items()},
        "transports": list({label: (ship, label) for ship, label in reversed(labels)}.values())[
            ::-1
        ],
        "airborne": [plane.place for plane in unlanded(state)]
        if state.phase == "noncombat_move"
        else [],
    }


def _reach(state: State, asked: AskReach) -> dict[str, list[int]]:
    """For each place, as many of the pieces as can go there together."""
    pieces, order = picked(state, asked.pieces, None), _ORDERS[asked.order]
    make = partial(order, transport=asked.transport) if order is Ship else order
    groups = sorted(alike(pieces), key=lambda each: (each[0].unit in PLANES, each[0].unit in SHIPS))
    near = [set(choices.places_near(state, each[0], order)) for each in groups]
    found = {}
    for place in sorted(set().union(*near)):
        able = [each for each, places in zip(groups, near, strict=True) if place in places]
        if going := _most_that_can_go(state, able, partial(make, source=None, target=place)):
            found[place] = list(ids(going))
    return found


def _most_that_can_go(state: State, groups: list[list[Piece]], order: Any) -> list[Piece]:
    def can_go(pieces: list[Piece]) -> bool:
        return choices.is_legal(state, order(ids(pieces)))

    if len(groups) > 1 and can_go(everyone := [piece for each in groups for piece in each]):
        return everyone
    going: list[Piece] = []
    for each in groups:
        least, most = 0, len(each) * can_go(going + each[:1])
        while least < most:
            middle = (least + most + 1) // 2
            least, most = (middle, most) if can_go(going + each[:middle]) else (least, middle - 1)
        going += each[:least]
    return going


def _odds(state: State, asked: AskBattleOdds) -> Json:
    place = place_named(asked.place)
    if asked.order is not None:
        state = choices.check(state, msgspec.convert(asked.order, Order))
    if state.battle and state.battle.place == place:
        work_out = partial(state.battle.fight.odds, losing=asked.losing, aiming=asked.aiming)
        return odds_display(work_out, place in SEA)
    is_planning = state.phase == "combat_move"
    if place not in (battle_setup.planned_battles(state) if is_planning else state.battles):
        raise ValueError(f"There is no battle in {place}")
    return odds_display(partial(battle_setup.battle_odds, state, place), place in SEA)


def answer(state: State, query: Query) -> Any:
    """It can be slow, so a broker works it out in another process."""
    if isinstance(query, AskReach):
        return _reach(state, query)
    if isinstance(query, AskBattleOdds):
        return _odds(state, query)
    raise ValueError("A campaign has no answer to that")
