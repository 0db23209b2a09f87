"""The search's advice, as a page draws it. It is made from the player's own view."""

from collections.abc import Sequence

from ...bots.analysis import analyze
from ...bots.phrases import percent, placements_in, plan_in_words
from ...engine.actions import Action, Attack, Blitz, Fortify
from ...engine.view import View
from .positions import Json

_TOO_CLOSE = 0.01


def hint_for(view: View, names: Sequence[str]) -> Json:
    analysis = analyze(view, plans=2)
    best, *others = analysis.plans
    text = plan_in_words(view, best.actions, best.goal, best.success, names)
    if view.phase not in ("setup", "defend"):
        text += f" Chance to win the game: {percent(best.chance)}"
        if others and best.chance - others[0].chance >= _TOO_CLOSE:
            text += f", against {percent(others[0].chance)} for the next best plan."
        else:
            text += ", and another plan is about as good." if others else "."
    return {"text": text, "chances": analysis.chances, **sketch_of(best.actions)}


def sketch_of(actions: Sequence[Action]) -> Json:
    battles = [(a.source, a.target) for a in actions if isinstance(a, Attack | Blitz)]
    return {
        "places": list(placements_in(actions).items()),
        "attacks": list(dict.fromkeys(battles)),
        "fortify": [(a.source, a.target, a.armies) for a in actions if isinstance(a, Fortify)],
    }
