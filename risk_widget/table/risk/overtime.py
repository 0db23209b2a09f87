"""What is played for a seat whose time has run out: as little as ends its turn."""

from ...engine.actions import Action, AutoPlace, EndPhase, Occupy, PickCapital, Place
from ...engine.game import View


def overtime_action(view: View) -> Action:
    phase, armies = view.phase, view.armies
    if phase in ("setup", "claim"):
        return AutoPlace()
    if phase == "capital":
        return PickCapital(max(view.territories(), key=armies.__getitem__))
    if phase == "occupy" and view.battle:
        return Occupy(view.battle.dice)
    if view.must_trade:
        return view.sets()[0].trade()
    if view.reserve:
        front = view.borders() or view.territories()
        return Place(max(front, key=armies.__getitem__), view.reserve)
    return EndPhase()
