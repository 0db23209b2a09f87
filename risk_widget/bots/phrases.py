"""A plan in a sentence."""

from collections import Counter
from collections.abc import Sequence

from ..engine.actions import Action, Attack, Blitz, Defend, Fortify, Occupy, Place, Trade
from ..engine.game import View
from ..engine.handovers import YOU
from ..engine.rules import NEUTRAL
from ..inputs import count

_MOST_NAMED = 2


def percent(chance: float) -> str:
    """Nothing is certain, so rounding never says that it is."""
    return "over 99%" if chance >= 0.995 else "under 1%" if chance < 0.005 else f"{chance:.0%}"


def placements_in(actions: Sequence[Action]) -> Counter[str]:
    placed = Counter[str]()
    for action in actions:
        if isinstance(action, Place):
            placed[action.territory] += action.armies
    return placed


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _aim(view: View, goal: Sequence[str], names: Sequence[str]) -> str:
    holder, continents = view.owner[goal[0]], view.continent_progress()
    if holder >= 0 and set(goal) == set(view.territories(holder)):
        cards = count(view.hand_sizes[holder], "card", "cards")
        victim = "you" if names[holder] == YOU else names[holder]
        return f"wipe out {victim}" + (f" for {cards}" if view.hand_sizes[holder] else "")
    for name, progress in continents.items():
        if set(goal) == set(progress.missing):
            return f"take {name} for +{progress.bonus} a turn"
    for name, progress in view.continent_progress(holder).items():
        if goal[0] in progress.held and not progress.missing:
            return f"break into {name} at {goal[0]}"
    return f"take {_territories(goal)}"


def _territories(names: Sequence[str]) -> str:
    return _listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} territories"


def _opening(view: View, actions: Sequence[Action]) -> list[str]:
    parts, placed = [], placements_in(actions)
    if trades := sum(isinstance(action, Trade) for action in actions):
        parts.append("trade a set" if trades == 1 else f"trade {trades} sets")
    elif view.phase == "reinforce" and view.sets():
        parts.append("hold the set")
    if len(placed) > _MOST_NAMED:
        parts.append(f"spread {placed.total():,} over {len(placed)} territories")
    elif placed:
        parts.append(
            "place " + _listed([f"{armies:,} on {name}" for name, armies in placed.items()])
        )
    match actions[0]:
        case Occupy(armies):
            parts.append(f"move in {armies:,}")
        case Defend(dice):
            parts.append(f"defend with {dice} dice")
    return parts


def plan_in_words(
    view: View,
    actions: Sequence[Action],
    goal: Sequence[str],
    success: float | None,
    names: Sequence[str],
) -> str:
    parts = _opening(view, actions)
    targets = [action.target for action in actions if isinstance(action, Blitz)]
    if goal and success is not None:
        parts.append(f"{_aim(view, goal, names)} ({percent(success)} to succeed)")
    elif targets:
        for_a_card = len(targets) == 1 and not view.conquered
        parts.append(f"take {_territories(targets)}{' for a card' if for_a_card else ''}")
    elif view.phase in ("reinforce", "attack", "occupy"):
        parts.append("stop attacking" if view.conquered else "make no attack")
    if goal and len(targets) > len(goal) + _MOST_NAMED:  # more than its way there
        parts.append(f"keep going, for {len(targets)} territories in all")
    rivals = {name for name, owner in view.owner.items() if owner not in (view.me, NEUTRAL)}
    if rivals and rivals <= set(targets) and set(goal) != rivals:
        parts.append("win the game if the dice hold")
    return _sentence(parts + _ending(actions))


def turn_in_words(view: View, actions: Sequence[Action], conquests: Sequence[str]) -> str:
    """A turn that has been played."""
    parts = _opening(view, actions)
    targets = list(dict.fromkeys(a.target for a in actions if isinstance(a, Attack | Blitz)))
    parts.append(f"attack {_territories(targets)}" if targets else "make no attack")
    if len(conquests) < len(targets):
        parts[-1] += f" ({len(conquests) or 'none'} taken)"
    return _sentence(parts + _ending(actions))


def _ending(actions: Sequence[Action]) -> list[str]:
    last = actions[-1]
    if not isinstance(last, Fortify):
        return []
    return [f"move {last.armies:,} from {last.source} to {last.target}"]


def _sentence(parts: Sequence[str]) -> str:
    words = ", then ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]])) or "end your turn"
    return f"{words[0].upper()}{words[1:]}."
