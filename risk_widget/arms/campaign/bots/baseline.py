"""The simple bot against which `CampaignBot` is measured."""

from collections import Counter
from contextlib import suppress
from functools import partial

from ...units import IllegalOrder
from ..actions import AnyAction, Buy, Move, Ship
from ..board import LAND_NEAR, NEIGHBORS, SEA, SEA_NEAR, VALUES, distances, routes
from ..campaign import Campaign, state_of
from ..movement import sea_exits
from ..picking import ids
from ..routing import alike
from ..state import COMPLEX, FIXTURES, SHIPS, Piece, State
from .base import PhaseBot

_FURTHEST = 4  # places that a land unit can go, by transport
_TROOPS_A_TRANSPORT = 4  # that wait on land from which no enemy can be reached on foot


def _tried(view: Campaign, action: AnyAction) -> bool:
    with suppress(IllegalOrder):
        view.play(action)
        return True
    return False


def _idle(state: State) -> list[Piece]:
    own = (piece for piece in state.own() if piece.unit not in FIXTURES)
    return [
        piece for piece in own if not piece.is_done and not piece.target and len(piece.path) == 1
    ]


def _marches(state: State) -> dict[str, int]:
    """The steps on foot to the nearest enemy territory, from wherever there is one."""
    found = {place: 0 for place, owner in state.owner.items() if owner and not state.is_ally(owner)}
    for place in (queue := list(found)):
        for there in LAND_NEAR[place]:
            if there not in found and state.owner[there]:
                found[there] = found[place] + 1
                queue.append(there)
    return found


class BaselineBot(PhaseBot):
    """It attacks whatever it outnumbers, with all that can get there, and fights to the end.

    It buys infantry and armor, and transports for troops that cannot march to the enemy. Its troops
    and ships head for the nearest enemy.
    """

    def purchase(self, view: Campaign) -> Buy:
        state, prices, money = state_of(view), view.prices, view.treasury[view.power]
        own, marches, units = state.own(), _marches(state), Counter[str]()
        waiting = sum(p.place not in marches for p in own if p.unit in ("infantry", "armor"))
        has_port = any(p.unit == COMPLEX and p.place not in marches for p in own)
        ships = sum(piece.unit == "transport" for piece in own)
        if has_port and waiting > _TROOPS_A_TRANSPORT * ships and money >= prices["transport"]:
            units["transport"], money = 1, money - prices["transport"]
        units["armor"] = money // (prices["armor"] + 2 * prices["infantry"])
        units["infantry"] = (money - units["armor"] * prices["armor"]) // prices["infantry"]
        return Buy(units)

    def combat_move(self, view: Campaign) -> None:
        state = state_of(view)
        enemy = [p for p in NEIGHBORS if not state.is_friendly(p) and state.owner.get(p, True)]
        for target in sorted(enemy, key=lambda place: -VALUES.get(place, 0)):
            self._attack(view, target)

    def _attack(self, view: Campaign, target: str) -> None:
        state, ways = state_of(view), distances(frozenset([target]))
        defenders, sent = len(state.defenders(target)), list[Piece]()
        near = [p for p in _idle(state) if ways[p.place] <= max(state.reach(p), _FURTHEST)]
        able = [p for p in near if (p.unit in SHIPS) == (target in SEA) or state.types[p.unit].air]
        able = [piece for piece in able if piece.unit != "transport"]
        for pieces in alike(able) if len(able) > defenders else ():
            for piece in pieces:
                if (sent and not defenders) or not _tried(view, Move((piece.id,), None, target)):
                    break
                sent.append(piece)
        can_capture = target in SEA or any(not state.types[piece.unit].air for piece in sent)
        for _ in range(0 if len(sent) > defenders and can_capture else len(sent)):
            view.undo()

    def noncombat_move(self, view: Campaign) -> None:
        state = state_of(view)
        marches = _marches(state)
        troops = [p for p in _idle(state) if p.unit not in SHIPS and not state.types[p.unit].air]
        for pieces in alike(troops):
            here, ways = (
                marches.get(pieces[0].place, len(NEIGHBORS)),
                distances(frozenset([pieces[0].place])),
            )
            near = (place for place in marches if ways[place] <= _FURTHEST and marches[place])
            ahead = sorted(
                (place for place in near if marches[place] < here), key=marches.__getitem__
            )
            for piece in pieces:
                while ahead and not _tried(view, Move((piece.id,), None, ahead[0])):
                    del ahead[0]
        self._sail(view, marches)

    def _sail(self, view: Campaign, marches: dict[str, int]) -> None:
        """Transports take on troops that are cut off, and carry them toward the enemy's coasts."""
        state = state_of(view)
        cut_off = [p for p in _idle(state) if p.place not in marches and p.place not in SEA]
        cut_off = [piece for piece in cut_off if not state.types[piece.unit].air]
        ports = {zone for piece in cut_off for zone in SEA_NEAR[piece.place]}
        fronts = {zone for place in marches for zone in SEA_NEAR[place] if not marches[place]}
        for ship in [piece for piece in _idle(state) if piece.unit in SHIPS]:
            if ship.unit == "transport":
                for piece in cut_off:
                    if ship.place in SEA_NEAR[piece.place]:
                        _tried(view, Ship((piece.id,), None, ship.place, ship.id, ()))
            now = state_of(view)
            goals = ports if ship.unit == "transport" and not now.aboard(ship) else fronts
            ways = routes(ship.place, len(SEA), partial(sea_exits, now))
            way = min(
                (ways[zone][0] for zone in sorted(goals) if zone in ways), key=len, default=()
            )
            if route := way[: now.reach(ship)]:
                _tried(view, Move(ids([ship]), None, route[-1], route[:-1]))
