"""The search's advice, as a page draws it. It is made from the player's own view."""

from collections.abc import Sequence

from ...bots.analysis import NOT_SEARCHED, analyze, chances_to_win
from ...bots.compiling import compilations
from ...bots.phrases import percent, placements_in, plan_in_words
from ...bots.recognition import like_policy
from ...bots.search import HAS_NUMBA, require_numba
from ...engine.actions import Action, Attack, Blitz, Fortify
from ...engine.game import View
from ...engine.observation import SPECTATOR
from .messages import Hint

_TOO_CLOSE = 0.01


def hint_for(view: View, names: Sequence[str]) -> Hint | None:
    """None while the search is being compiled."""
    require_numba("A hint")
    if not compilations(view.board).search.wait(0):
        return None
    analysis = analyze(view, plans=2)
    best, *others = analysis.plans
    text = plan_in_words(view, best.actions, best.goal, best.success, names)
    if view.phase not in NOT_SEARCHED:
        text += f" Chance to win the game: {percent(best.chance)}"
        if others and best.chance - others[0].chance >= _TOO_CLOSE:
            text += f", against {percent(others[0].chance)} for the next best plan."
        else:
            text += ", and another plan is about as good." if others else "."
    return {**hint_of(text, best.actions), "chances": analysis.chances}


def chances_for(view: View) -> tuple[float, ...] | None:
    """None until the search is compiled. A spectator's come from a guess at the mover's cards."""
    if not HAS_NUMBA or not compilations(view.board).search.wait(0):
        return None
    seated = view.sample(0).view(view.to_move) if view.me == SPECTATOR else view
    return chances_to_win(seated, players=like_policy(view))


def hint_of(text: str, actions: Sequence[Action]) -> Hint:
    battles = [(a.source, a.target) for a in actions if isinstance(a, Attack | Blitz)]
    return {
        "text": text,
        "places": list(placements_in(actions).items()),
        "attacks": list(dict.fromkeys(battles)),
        "fortify": [(a.source, a.target, a.armies) for a in actions if isinstance(a, Fortify)],
    }
