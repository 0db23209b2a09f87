"""The core's refusals, in the game's words."""

from collections import Counter

from ..inputs import MAX_ARMIES, count
from .board import numbering_of
from .core import legality, moves
from .core.layout import NEUTRAL
from .core.moves import Move
from .options import most_defense_dice, most_dice
from .view import BaseView

_ATTEMPT = {
    moves.PLACE: "place armies",
    moves.AUTO_PLACE: "auto-place",
    moves.TRADE: "trade cards",
    moves.ATTACK_ONCE: "attack",
    moves.BLITZ: "attack",
    moves.DEFEND_WITH: "defend",
    moves.MOVE_IN: "move in",
    moves.FORTIFY_MOVE: "fortify",
    moves.END_PHASE: "end the phase",
    moves.PICK_CAPITAL: "pick a capital",
    moves.MISS_TURN: "miss the turn",
}
_EXPECTED = {
    "setup": "place your starting armies first",
    "reinforce": "finish reinforcing first",
    "attack": "attack, or end the phase to fortify",
    "defend": "the defender must choose the dice first",
    "occupy": "choose how many armies move in first",
    "fortify": "fortify, or end the phase to end the turn",
    "claim": "place an army on an empty territory first",
    "capital": "pick your capital first",
    "deferred": "place the armies of the turn that you missed first",
}


def explain(reason: int, move: Move, view: BaseView) -> str:
    """Why `move` was refused to the seat whose view this is."""
    kind, a, b, *_ = move
    name = view.board.territories
    match reason:
        case legality.WRONG_PHASE if view.phase == "over":
            return f"The game is over: seat {view.winner} has won"
        case legality.WRONG_PHASE:
            return f"You cannot {_ATTEMPT[kind]} in the {view.phase} phase: {_EXPECTED[view.phase]}"
        case legality.MUST_TRADE:
            return f"You hold {len(view.hand)} cards, so you must trade a set first"
        case legality.MUST_PLACE:
            return f"You still have {count(view.reserve)} to place"
        case _ if frozen := [name[n] for n in _territories(move) if name[n] in view.frozen]:
            return f"{frozen[0]} is frozen for the whole game"
        case legality.SOURCE_NOT_OWNED | legality.TARGET_NOT_OWNED:
            territory = name[a if reason == legality.SOURCE_NOT_OWNED else b]
            return f"{territory} is not yours: it {_whose(view, territory)}"
        case legality.NOT_EMPTY:
            return f"{name[a]} has been claimed: it {_whose(view, name[a])}"
        case legality.TARGET_OWNED if view.owner[name[b]] != view.me:
            return f"{name[b]} is your ally's, so you cannot attack it"
        case legality.TARGET_OWNED:
            return f"{name[b]} is your own territory, so you cannot attack it"
        case legality.NOT_ADJACENT | legality.OUT_OF_REACH if _is_one_way(view, name[b], name[a]):
            return f"That border is one-way, from {name[b]} to {name[a]}"
        case legality.NOT_ADJACENT:
            near = ", ".join(view.board.neighbors[name[a]])
            others = f"its neighbors are {near}" if near else "it has no way out"
            return f"{name[a]} does not border {name[b]}: {others}"
        case legality.OUT_OF_REACH if a == b:
            return f"Fortifying moves armies from {name[a]} to a different territory"
        case legality.OUT_OF_REACH if view.rules.fortify == "adjacent":
            return f"{name[a]} does not border {name[b]}, and these rules fortify only next door"
        case legality.OUT_OF_REACH:
            whose = "your team's" if view.rules.through_allies else "your own"
            return f"No route through {whose} territories connects {name[a]} to {name[b]}"
        case legality.NO_SPARE_ARMY:
            return f"{name[a]} has only 1 army, which must stay there"
        case legality.BAD_AMOUNT if max(move) > MAX_ARMIES:
            return f"{_bad_amount(move, view)} (the limit on any number is {MAX_ARMIES:,})"
        case legality.BAD_AMOUNT:
            return _bad_amount(move, view)
    return _bad_trade(reason, move, view)


def _territories(move: Move) -> tuple[int, ...]:
    kind, a, b, *_ = move
    if kind in (moves.ATTACK_ONCE, moves.BLITZ, moves.FORTIFY_MOVE):
        return a, b
    return (a,) if kind in (moves.PLACE, moves.PICK_CAPITAL) else ()


def _whose(view: BaseView, territory: str) -> str:
    if (owner := view.owner[territory]) is None:
        return "is in the fog"
    return "belongs to the neutral army" if owner == NEUTRAL else f"belongs to seat {owner}"


def _is_one_way(view: BaseView, source: str, target: str) -> bool:
    return target in view.board.neighbors[source] and source not in view.board.neighbors[target]


def _bad_amount(move: Move, view: BaseView) -> str:
    kind, a, b, c, _ = move
    if view.battle and kind == moves.DEFEND_WITH:
        choices = "1 or 2" if most_defense_dice(view, view.battle.target) == 2 else "1, 2 or 3"
        return f"The defender rolls {choices} dice"
    if view.phase == "claim":
        return "A claim is exactly 1 army"
    if view.battle:
        source, dice = view.battle.source, view.battle.dice
        if a < dice:
            return (
                f"You rolled {count(dice, 'die', 'dice')}, so at least {count(dice)} must move in"
            )
        armies = view.armies[source]
        return (
            f"{source} has {count(armies)} and one must stay, so at most {armies - 1:,} can move in"
        )
    source = view.board.territories[a]
    armies = view.armies[source]
    has = f"{source} has {count(armies)}"
    if kind == moves.PLACE:
        if b < 1:
            return "Place at least 1 army"
        neutral = "neutral " if view.owner[source] == NEUTRAL else ""
        left = view.neutral_reserve if neutral else view.reserve
        return f"You have {count(left, f'{neutral}army', f'{neutral}armies')} to place now"
    if kind == moves.ATTACK_ONCE:
        most = count(most_dice(view, source), "die", "dice")
        return f"{has}, so it can roll at most {most}" if c else "An attack rolls at least 1 die"
    if kind == moves.BLITZ:
        if c < 1:
            return f"A blitz must keep at least 1 army in {source}"
        return f"{has}, so a blitz can keep at most {armies - 1:,}"
    if c < 1:
        return "Move at least 1 army"
    return f"{has} and one must stay, so it can move at most {armies - 1:,}"


def _bad_trade(reason: int, move: Move, view: BaseView) -> str:
    cards = [numbering_of(view.board).card_by_number[number] for number in move[1:4]]
    if reason == legality.CARD_NOT_HELD:
        missing = next(iter(Counter(cards) - Counter(view.hand)))
        name = missing.territory or "wild"
        if missing in view.hand:
            return f"You cannot trade the same {name} card twice"
        return f"You do not hold the {name} card"
    if reason == legality.NOT_A_SET:
        a, b, c = (card.symbol for card in cards)
        return (
            f"{a.capitalize()}, {b} and {c} are not a set: "
            "trade three of a kind, one of each, or any two with a wild"
        )
    bonus = view.board.territories[move[4]]
    if not view.rules.territory_bonus:
        return "These rules have no territory bonus"
    if view.bonus_taken:
        return "You have already had this turn's territory bonus"
    if view.owner[bonus] != view.me:
        return f"{bonus} is not yours, so it cannot take the territory bonus"
    return f"{bonus} is on none of the traded cards, so it cannot take the territory bonus"
