"""Raids and rockets, for the bombers and guns that have no battle to go to."""

from ....odds.standard import FACES
from ...developments import ROCKETS
from ..actions import Fire, Raid
from ..battle_setup import raid_dice
from ..board import distances
from ..campaign import Campaign, state_of
from ..orders import ROCKET_RANGE
from ..state import GUN
from .survey import Survey, is_idle, tried

_MEAN_FACE = (FACES + 1) / 2


def order_raids(view: Campaign) -> None:
    """Each bomber goes if the money that it should destroy is more than it risks."""
    survey = Survey(view)
    state, bombers = survey.state, [p for p in survey.own if p.unit == "bomber" and is_idle(p)]
    targets = [place for place in survey.complexes if place in survey.enemy_land]
    fields, money = distances(state.held, state.neutrals), dict[str, float](state.treasury)
    for target in sorted(targets, key=lambda place: place != survey.objective):
        victim, flak = str(state.owner[target]), survey.flak(target)
        ways = distances(frozenset([target]), state.neutrals)
        for bomber in [p for p in bombers if p.place in ways and target in fields]:
            damage = (1 - flak) * min(raid_dice(state) * _MEAN_FACE, money[victim])
            if damage <= survey.thrift * flak * state.types["bomber"].cost:
                break
            is_near = ways[bomber.place] + fields[target] <= state.reach(bomber)
            if is_near and tried(view, Raid((bomber.id,), None, target)):
                money[victim] -= damage
                bombers.remove(bomber)
    if ROCKETS in state.developments[state.power]:
        _fire_rocket(view, targets)


def _fire_rocket(view: Campaign, targets: list[str]) -> None:
    state = state_of(view)
    for target in sorted(targets, key=lambda place: -state.treasury[str(state.owner[place])]):
        ways = distances(frozenset([target]))
        guns = (p for p in state.own() if p.unit == GUN and ways[p.place] <= ROCKET_RANGE)
        if any(tried(view, Fire((gun.id,), None, target, ())) for gun in guns):
            return
