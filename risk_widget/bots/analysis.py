"""What the search makes of a position: plans for the turn, and each seat's chance to win."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..engine.actions import Action
from ..engine.core.bitsets import members
from ..engine.core.layout import ATTACK, NONE, Boxed, State
from ..engine.core.moves import Move
from ..engine.events import Eliminated
from ..engine.game import View, state_of
from ..engine.public_state import BEFORE_PLAY, numbered_names, setting_of, team_of
from ..engine.translate import action_of, move_of
from ..engine.view import observation_of
from ..inputs import instance, integer, whole
from .core.entry_points import ADOPT, DECIDE, EVALUATE, FOLLOW, LIST, MEASURE, REFINE, run_search
from .effort import Effort, new_memory, set_position, share_of_work
from .lines import play_as_planned, without_defenders
from .phrases import plan_in_words
from .recognition import LikePolicy, like_policy
from .search import LEVELS, require_numba

Intent = Any  # a record laid out in core/plan.py

_EFFORT = LEVELS["hard"]  # at which plans are made and measured
REPLIES = _EFFORT.replies
_FIRST_LOOK = 40  # trials of every candidate
_TRIALS = 600  # of those that are kept
_FEWEST_MEASURED, _MOST_PLANS = 4, 20
# Each pair runs from a table of searches to one of rules of thumb. The network learned from brief
# searches, and hard turns on a leader better than they did.
_OPEN_CAUTION, _DECIDED_CAUTION = (0.35, -0.4), (0.0, 0.2)
NOT_SEARCHED = (*BEFORE_PLAY, "defend", "deferred")
# Every die is rolled, so a trial takes longer as the armies grow.
_ARMIES_AT_FULL_TRIALS, _FEWEST_TRIALS, _MOST_ARMIES_ANALYZED = 3000, 2, 200_000


@dataclass(frozen=True)
class Plan:
    """`actions` is how the turn goes if its battles are won with their median losses.

    `chance` is that of winning the game, and `error` the half-width of its 95% sampling interval.
    `success` is the chance of taking all of `goal` this turn, if there is a goal.
    """

    summary: str
    chance: float
    error: float
    goal: tuple[str, ...]
    success: float | None
    actions: tuple[Action, ...]


@dataclass(frozen=True, repr=False)
class Analysis:
    """`plans` has the best first, and is empty for a seat that is not to move."""

    plans: tuple[Plan, ...]
    chances: tuple[float, ...]  # by seat. Allies share their team's.

    def __repr__(self) -> str:
        chances = ", ".join(f"seat {seat} {each:.0%}" for seat, each in enumerate(self.chances))
        plans = [f"{plan.chance:4.0%} ± {plan.error:.0%}  {plan.summary}" for plan in self.plans]
        return "\n".join([f"Chances to win: {chances}", *plans])


def _armies_seen(view: View) -> int:
    return sum(filter(None, view.armies.values()))


def _caution(view: View, players: LikePolicy, ends: tuple[float, float]) -> float:
    """It goes by the sides that began the game, or a seat could gain by sparing a rival."""
    if not players or (view.rules.teams or view.seats) == 2:
        return 0.0
    return float(np.interp(np.mean(players), (0, 1), ends))


class _Analyzer:
    def __init__(self, view: View, seed: int, effort: Effort, players: LikePolicy) -> None:
        require_numba("Analysis")
        self.numbering, self._data = setting_of(view).numbering, setting_of(view).data
        self.view, self._seed, self._effort = view, seed, effort.on(self.numbering)
        self._memory = new_memory(self.numbering.layout)
        self.search: Any = self._memory.searches[0]
        self.search["is_told"], self.search["told_like_policy"][: len(players)] = 1, players
        self.search["evaluation"]["open_caution"] = _caution(view, players, _OPEN_CAUTION)
        self.search["evaluation"]["decided_caution"] = _caution(view, players, _DECIDED_CAUTION)
        self._root = observation_of(view).known_state()
        self._share_of_trials = min(1, _ARMIES_AT_FULL_TRIALS / max(1, _armies_seen(view)))
        self._share_of_trials *= share_of_work(self.numbering)
        if view.phase == "defend":  # as if the attacker had yet to choose this battle
            state = self._root[0]
            state.phase, state.to_move, state.blitz_keep = ATTACK, state.turn, 0

    def ask(self, task: int, state: Boxed[State] | None = None) -> Move:
        state = self._root if state is None else state
        set_position(self._memory, state, self.view.me, self._effort)
        return run_search(self._data, self._memory, task, self._seed)

    def standing(self) -> Intent:
        """The rollout policy's own plan."""
        return self.listed(refinements=False)[0]

    def listed(self, refinements: bool) -> list[Intent]:
        self.ask(REFINE if refinements else LIST)
        return list(self._memory.candidates[: self.search["count"]].copy())

    def chosen(self) -> Intent:
        move = self.ask(DECIDE)
        intent = self.search.plan.intent.copy()
        intent["first"] = (NONE,) * len(move) if self.view.phase == "reinforce" else move
        return intent

    def adopt(self, intent: Intent) -> None:
        self._memory.candidates[0] = intent
        self.ask(ADOPT)

    def chances(self, intent: Intent, trials: int) -> tuple[float, ...]:
        self.adopt(intent)
        return self.measured(MEASURE, trials)

    def measured(self, task: int, trials: int) -> tuple[float, ...]:
        self.search["trials"] = max(_FEWEST_TRIALS, int(trials * self._share_of_trials))
        self.ask(task)
        return tuple(self.search["chances"][: self.view.seats].tolist())

    def line(self, intent: Intent) -> tuple[Action, ...]:
        """It stops at a long shot, and where captured cards or hidden land would be needed."""
        view, actions = self.view, list[Action]()
        game = without_defenders(view.sample(self._seed))
        self.adopt(intent)
        while game.turn == view.me and game.phase != "over":
            if game.phase == "reinforce" and any(isinstance(e, Eliminated) for e in game.history):
                break
            move = self.ask(FOLLOW, state=state_of(game).observe(view.me).known_state())
            action = action_of(move, self.numbering)
            if view.armies.get(getattr(action, "target", ""), 0) is None:
                break
            actions.append(action)
            if not play_as_planned(game, action):
                break
        return tuple(actions)

    def plan(self, intent: Intent, actions: tuple[Action, ...]) -> tuple[Plan, tuple[float, ...]]:
        view, chances = self.view, self.chances(intent, _TRIALS)
        trials = int(self.search["trials"])
        chance, names = chances[view.me], view.board.territories
        error = 1.96 * math.sqrt(max(0, self.search["squares"] - chance**2) / trials)
        aimed = (names[number] for number in members(intent.goal) if view.phase != "fortify")
        goal = tuple(name for name in aimed if view.owner[name] not in (view.me, *view.allies))
        success = int(self.search["successes"]) / trials if goal else None
        summary = plan_in_words(view, actions, goal, success, numbered_names(view.seats))
        return Plan(summary, chance, error, goal, success, actions), chances


def chances_to_win(
    view: View, seed: int = 0, trials: int = 200, players: LikePolicy | None = None
) -> tuple[float, ...]:
    """By seat. A turn that has begun is rolled out to its end. In set-up, all count as equal.

    Unless `players` are given, they are judged from the view's history.
    """
    if view.phase == "over":
        return tuple(float(seat in view.winners) for seat in range(view.seats))
    if view.phase in BEFORE_PLAY:
        return (len(team_of(0, view.seats, view.rules)) / view.seats,) * view.seats
    players = like_policy(view) if players is None else players
    analyzer = _Analyzer(view, seed, Effort(0, 0), players)
    if view.phase == "reinforce" and not view.conquered and view.reserve == view.income(view.turn):
        return analyzer.measured(EVALUATE, trials)
    return analyzer.chances(analyzer.standing(), trials)


def chance_after(view: View, action: Action, replies: int, players: LikePolicy) -> float:
    """The mover's chance if it plays an action, with so many rounds of replies."""
    analyzer = _Analyzer(view, 0, _EFFORT._replace(replies=replies), players)
    intent = analyzer.standing()
    intent["first"] = move_of(action, analyzer.numbering)
    return analyzer.chances(intent, _TRIALS)[view.me]


def can_be_analyzed(view: View) -> bool:
    return _armies_seen(view) <= _MOST_ARMIES_ANALYZED


def analyze(view: View, plans: int = 5, seed: int = 0) -> Analysis:
    """The best few plans for the rest of the turn and each seat's chance, from the view alone."""
    instance(view, View, "Expected a View, such as game.view(game.to_move)")
    plans, seed = whole(plans, "plans", 1, _MOST_PLANS), integer(seed, "seed") % 2**32
    if not can_be_analyzed(view):
        raise ValueError(f"Analysis is limited to {_MOST_ARMIES_ANALYZED:,} armies on the board")
    if view.me != view.to_move or view.phase == "over":
        return Analysis((), chances_to_win(view, seed, _TRIALS))
    return analysis_of_turn(view, plans, seed, like_policy(view))


def analysis_of_turn(view: View, plans: int, seed: int, players: LikePolicy) -> Analysis:
    """For the seat that is to move."""
    analyzer = _Analyzer(view, seed, _EFFORT, players)
    if view.phase in NOT_SEARCHED:
        chances, action = chances_to_win(view, seed, _TRIALS, players), view.legal_actions()[-1]
        if view.phase != "defend":
            action = action_of(analyzer.ask(DECIDE), analyzer.numbering)
        summary = plan_in_words(view, (action,), (), None, numbered_names(view.seats))
        return Analysis((Plan(summary, chances[view.me], 0.0, (), None, (action,)),), chances)
    chosen, usual = analyzer.chosen(), analyzer.listed(refinements=False)
    usual += analyzer.listed(refinements=True) if view.phase == "reinforce" else []
    usual.sort(key=lambda intent: -analyzer.chances(intent, _FIRST_LOOK)[view.me])
    found: dict[str, tuple[Plan, tuple[float, ...]]] = {}
    lines = set()
    for intent in (chosen, *usual):
        if len(found) >= max(plans, _FEWEST_MEASURED):
            break
        if (line := analyzer.line(intent)) not in lines:
            lines.add(line)
            plan, chances = analyzer.plan(intent, line)
            without_odds = plan_in_words(view, line, plan.goal, None, numbered_names(view.seats))
            found.setdefault(without_odds, (plan, chances))
    ranked = sorted(found.values(), key=lambda each: -each[0].chance)
    return Analysis(tuple(plan for plan, _ in ranked[:plans]), ranked[0][1])
