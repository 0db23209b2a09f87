"""A plan in a sentence."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from ..engine.actions import (
    Action,
    Attack,
    AutoPlace,
    Blitz,
    Defend,
    Fortify,
    Occupy,
    PickCapital,
    Place,
    Trade,
)
from ..engine.errors import IllegalAction
from ..engine.game import View
from ..engine.handovers import YOU
from ..engine.public_state import BEFORE_PLAY
from ..engine.rules import NEUTRAL
from ..inputs import count
from .lines import play_as_planned, without_defenders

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


def held_continents(view: View, seat: int) -> dict[str, int]:
    """The bonus of each that the seat holds."""
    progress = view.continent_progress(seat).items()
    return {name: each.bonus for name, each in progress if not each.missing and each.bonus > 0}


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _aim(view: View, goal: Sequence[str], names: Sequence[str]) -> str:
    holder, continents = view.owner[goal[0]], view.continent_progress()
    if set(goal) <= view.capitals.keys():
        return f"take the capital{'s' * (len(goal) > 1)} in {_listed(goal)}"
    if holder is None:
        return f"take {_territories(goal)}"
    if holder >= 0 and set(goal) == set(view.territories(holder)) and not view.rules.fog:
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


def _gains(view: View, targets: Sequence[str]) -> list[Sequence[str]]:
    """The goals that taking these reaches, the weightiest first. None shares land with another."""
    rivals = [seat for seat in view.standing if seat != view.me]
    seats = [] if view.rules.fog else [view.territories(seat) for seat in rivals]
    capitals = [name for name in targets if name in view.capitals]
    richest = sorted(view.continent_progress().values(), key=lambda each: -each.bonus)
    continents = [each.missing for each in richest if each.bonus > 0]
    held = (view.board.continents[name] for seat in rivals for name in held_continents(view, seat))
    breaks = [[name for name in targets if name in each.territories][:1] for each in held]
    gains, left = [], set(targets)
    for goal in *seats, capitals, *continents, *breaks:
        if goal and left.issuperset(goal):
            gains.append(goal)
            left.difference_update(goal)
    return gains


def _targets(actions: Sequence[Action]) -> list[str]:
    return list(dict.fromkeys(each.target for each in actions if isinstance(each, Attack | Blitz)))


def _with_other_attacks(aim: str, actions: Sequence[Action], goal: Sequence[str]) -> list[str]:
    """Those that are on no route to the goal. That is unknown if the actions stop short of it."""
    targets, way = _targets(actions), set(goal)
    for action in reversed(actions):
        if isinstance(action, Blitz) and action.target in way:
            way.add(action.source)
    others = [name for name in targets if name not in way]
    if not others or not set(goal) <= set(targets):
        return [aim]
    if targets[-1] in goal:
        return [f"take {_territories(others)}", aim]
    if len(others) <= _MOST_NAMED:
        return [aim, f"take {_listed(others)} too"]
    return [aim, f"keep going, for {len(targets)} territories in all"]


def _territories(names: Sequence[str]) -> str:
    return _listed(names) if len(names) <= _MOST_NAMED else f"{len(names)} territories"


def _opening(view: View, actions: Sequence[Action]) -> list[str]:
    parts, placed = [], placements_in(actions)
    if trades := sum(isinstance(action, Trade) for action in actions):
        parts.append("trade a set" if trades == 1 else f"trade {trades} sets")
    elif view.phase == "reinforce" and view.sets():
        parts.append("hold the set")
    if view.phase == "claim":
        parts += [f"claim {name}" for name in placed]
    elif len(placed) > _MOST_NAMED:
        parts.append(f"spread {placed.total():,} over {len(placed)} territories")
    elif placed:
        parts.append(
            "place " + _listed([f"{armies:,} on {name}" for name, armies in placed.items()])
        )
    match actions[0] if actions else None:
        case AutoPlace():
            parts.append("auto-place")
        case PickCapital(territory):
            parts.append(f"make {territory} your capital")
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
    parts, targets = _opening(view, actions), _targets(actions)
    if aimed := goal or next(iter(_gains(view, targets)), ()):
        aim = _aim(view, aimed, names)
        aim = f"try to {aim}" if success is None else f"{aim} ({percent(success)} to succeed)"
        parts += _with_other_attacks(aim, actions, aimed)
    elif targets:
        for_a_card = len(targets) == 1 and not view.conquered
        parts.append(f"take {_territories(targets)}{' for a card' if for_a_card else ''}")
    elif view.phase in ("reinforce", "attack", "occupy"):
        parts.append("stop attacking" if view.conquered else "make no attack")
    friendly = view.me, *view.allies, NEUTRAL
    rivals = {name for name, owner in view.owner.items() if owner not in friendly} - {*view.frozen}
    if (rivals and rivals <= {*targets, *goal}) or _reaches_goal(view, actions):
        parts.append("win the game if the dice hold" if targets else "win the game")
    return _sentence(parts + _ending(actions))


def _reaches_goal(view: View, actions: Sequence[Action]) -> bool:
    """A plan runs to the end of its turn, unless it wins or meets something that it cannot know."""
    if view.rules.goal == "world" or not actions or view.phase in (*BEFORE_PLAY, "defend"):
        return False
    game = without_defenders(view.sample(0))
    with suppress(IllegalAction):  # such as a trade of cards that this sample has not dealt
        return all(play_as_planned(game, action) for action in actions) and view.me in game.winners
    return False


def turn_in_words(
    view: View, actions: Sequence[Action], conquests: Sequence[str], names: Sequence[str]
) -> str:
    """A turn that has been played."""
    parts, targets = _opening(view, actions), _targets(actions)
    parts.append(f"attack {_territories(targets)}" if targets else "make no attack")
    if len(conquests) < len(targets):
        parts[-1] += f" ({len(conquests) or 'none'} taken)"
    if gains := _gains(view, conquests)[:_MOST_NAMED]:
        parts[-1] += " to " + _listed([_aim(view, goal, names) for goal in gains])
    return _sentence(parts + _ending(actions))


def _ending(actions: Sequence[Action]) -> list[str]:
    moves = [action for action in actions if isinstance(action, Fortify)]
    if len(moves) > _MOST_NAMED:
        return [f"make {len(moves)} fortifying moves"]
    return [f"move {each.armies:,} from {each.source} to {each.target}" for each in moves]


def _sentence(parts: Sequence[str]) -> str:
    words = ", then ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]])) or "end your turn"
    return f"{words[0].upper()}{words[1:]}."
