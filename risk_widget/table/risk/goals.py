"""How far a seat is toward the game's goal, as a page shows it."""

from collections.abc import Sequence

from ...engine.game import View
from ...engine.handovers import YOU
from ...engine.mission import Mission, mission_in_words
from ...engine.opening import needed_to_win
from ...engine.public_state import BEFORE_PLAY, setting_of
from .messages import GoalDisplay, GoalPart


def goal_display(view: View, names: Sequence[str]) -> GoalDisplay | None:
    """None where the goal is the whole world. A spectator is told it without any progress."""
    goal, is_playing = view.rules.goal, view.me in view.standing
    if goal == "missions":
        if not (mission := view.mission):
            return {"title": "Missions", "text": "Each player has a secret one", "parts": []}
        parts = _mission_parts(view, mission, names) if is_playing else []
        return {"title": "Secret mission", "text": _in_words(mission, names), "parts": parts}
    if goal == "world":
        return None
    needed, side = needed_to_win(setting_of(view)), (view.me, *view.allies)
    if goal == "percent":
        held = sum(len(view.territories(seat)) for seat in side) if is_playing else 0
        return {
            "title": f"{view.rules.percent}% of the map",
            "text": f"Hold {needed} territories{' as a team' if view.rules.teams else ''}",
            "parts": [{"label": "Territories", "have": held, "need": needed}] if is_playing else [],
        }
    has_capitals = is_playing and view.phase not in BEFORE_PLAY
    is_all = needed == view.seats - view.seats // (view.rules.teams or view.seats)
    return {
        "title": "Fortresses" if goal == "fortress" else "Capitals",
        "text": "Hold every capital" if is_all else f"Hold your own capital and {needed} others",
        "parts": _capital_parts(view, needed) if has_capitals else [],
    }


def revealed_missions(view: View, names: Sequence[str]) -> list[str]:
    """By seat, once the game is over."""
    is_over = view.phase == "over" and view.rules.goal == "missions"
    return [_in_words(each, names) for each in view.missions if each] if is_over else []


def _in_words(mission: Mission, names: Sequence[str]) -> str:
    return mission_in_words(mission, ["you" if name == YOU else name for name in names])


def _capital_parts(view: View, needed: int) -> list[GoalPart]:
    side, capitals = (view.me, *view.allies), view.capitals
    held = [founder in side for name, founder in capitals.items() if view.owner[name] in side]
    return [
        {"label": "Yours", "have": held.count(True), "need": len(side)},
        {"label": "Taken", "have": held.count(False), "need": needed},
    ]


def _mission_parts(view: View, mission: Mission, names: Sequence[str]) -> list[GoalPart]:
    if mission.target is not None:
        land = view.territories(mission.target)
        label = (
            f"{'Their territories in sight' if view.rules.fog else 'Territories left'}: {len(land)}"
        )
        return [{"label": label, "land": land}] if view.phase != "claim" else []
    progress, parts = view.continent_progress(), list[GoalPart]()
    for name in mission.continents:
        held, missing = progress[name].held, progress[name].missing
        parts.append(
            {"label": name, "have": len(held), "need": len(held + missing), "land": missing}
        )
    if mission.others:
        whole = sum(not p.missing for name, p in progress.items() if name not in mission.continents)
        parts.append({"label": "Other continents", "have": whole, "need": mission.others})
    if mission.territories:
        have = sum(view.armies[name] >= mission.armies for name in view.territories())
        label = f"With {mission.armies} armies" if mission.armies > 1 else "Territories"
        parts.append({"label": label, "have": have, "need": mission.territories})
    return parts
