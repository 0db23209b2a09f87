"""Between the core's numbers and the actions and events that users see."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

from ..inputs import integer, shown
from . import events
from .actions import (
    Action,
    Attack,
    AutoPlace,
    Blitz,
    Defend,
    EndPhase,
    Fortify,
    MissTurn,
    Occupy,
    PickCapital,
    Place,
    Trade,
)
from .core import journal, moves
from .core.balanced import LOSSES
from .core.layout import MOST_DICE, NONE
from .core.moves import Move
from .errors import IllegalAction
from .numbering import Numbering
from .pieces import Card
from .setting import Setting

Faces = tuple[int, ...]
_BEYOND_ANY_STACK = 2**60


def _amount(value: object, what: str) -> int:
    """A number for the core. One that it could not hold becomes one that it refuses."""
    number = value if type(value) is int else integer(value, what)
    return number if 0 <= number < _BEYOND_ANY_STACK else 0 if number < 0 else _BEYOND_ANY_STACK


def move_of(action: object, board: Numbering) -> Move:
    """Raises IllegalAction for what names no move at all. The core judges the rest."""
    try:
        return _move_of(action, board)
    except ValueError as error:
        raise IllegalAction(str(error)) from None


def recorded_move(action: object, board: Numbering) -> Move:
    """As `move_of`, for a referee or a record. No player or bot may miss a turn by choice."""
    return (moves.MISS_TURN, 0, 0, 0, 0) if type(action) is MissTurn else move_of(action, board)


def _move_of(action: object, board: Numbering) -> Move:
    territory = board.territory
    match action:
        case Blitz():
            keep = _amount(action.keep, "keep")
            return moves.BLITZ, territory(action.source), territory(action.target), keep, 0
        case Place():
            armies = _amount(action.armies, "armies")
            return moves.PLACE, territory(action.territory), armies, 0, 0
        case Attack():
            dice = moves.MOST_DICE if action.dice is None else _amount(action.dice, "dice")
            return moves.ATTACK_ONCE, territory(action.source), territory(action.target), dice, 0
        case Occupy():
            return moves.MOVE_IN, _amount(action.armies, "armies"), 0, 0, 0
        case EndPhase():
            return moves.END_PHASE, 0, 0, 0, 0
        case Fortify():
            armies = _amount(action.armies, "armies")
            return moves.FORTIFY_MOVE, territory(action.source), territory(action.target), armies, 0
        case Defend():
            return moves.DEFEND_WITH, _amount(action.dice, "dice"), 0, 0, 0
        case Trade():
            if not isinstance(action.cards, tuple) or len(action.cards) != 3:
                raise ValueError(f"A set is three cards, not {shown(action.cards)}")
            a, b, c = map(board.card, action.cards)
            return moves.TRADE, a, b, c, NONE if action.bonus is None else territory(action.bonus)
        case AutoPlace():
            return moves.AUTO_PLACE, 0, 0, 0, 0
        case PickCapital():
            return moves.PICK_CAPITAL, territory(action.territory), 0, 0, 0
    if isinstance(action, type) and issubclass(action, Action):
        raise ValueError(f"{action.__name__} is a class: make an action with {action.__name__}(…)")
    if maker := {"Prospect": "blitz", "CardSet": "trade"}.get(type(action).__name__):
        raise ValueError(f"A {type(action).__name__} is not an action, but its .{maker}() is")
    raise ValueError(f"Expected an action, such as Place or EndPhase, not {shown(action)}")


def action_of(move: Move, board: Numbering) -> Action:
    kind, a, b, c, d = move
    name = board.names
    match kind:
        case moves.PLACE:
            return Place(name[a], int(b))
        case moves.BLITZ:
            return Blitz(name[a], name[b], int(c))
        case moves.ATTACK_ONCE:
            return Attack(name[a], name[b], None if c == moves.MOST_DICE else int(c))
        case moves.MOVE_IN:
            return Occupy(int(a))
        case moves.FORTIFY_MOVE:
            return Fortify(name[a], name[b], int(c))
        case moves.DEFEND_WITH:
            return Defend(int(a))
        case moves.TRADE:
            return Trade(_cards(board, a, b, c), None if d == NONE else name[d])
        case moves.AUTO_PLACE:
            return AutoPlace()
        case moves.PICK_CAPITAL:
            return PickCapital(name[a])
        case moves.MISS_TURN:
            return MissTurn()
    return EndPhase()


def _cards(board: Numbering, *numbers: int) -> tuple[Card, ...]:
    return tuple(board.card_by_number[number] for number in numbers)


def cards_in(counts: bytes | bytearray, board: Numbering) -> tuple[Card, ...]:
    """The cards of one of the core's hands or piles, in the board's order."""
    pictured = compress(board.cards, counts[: len(board.names)])
    wild = board.layout.wild
    return (*pictured, *[board.card_by_number[wild]] * counts[wild])


@lru_cache(maxsize=8192)
def faces_of(roll: int, dice: tuple[Faces, Faces]) -> tuple[Faces, Faces]:
    """`dice` has the faces of each side's die, from the lowest."""
    ranks = roll.to_bytes(2 * MOST_DICE)
    attack = tuple(dice[0][rank - 1] for rank in ranks[:MOST_DICE] if rank)
    return attack, tuple(dice[1][rank - 1] for rank in ranks[MOST_DICE:] if rank)


def roll_of(attack: Faces, defense: Faces, dice: tuple[Faces, Faces]) -> int:
    """Raises ValueError for a face that its die does not have."""

    def ranks(faces: Faces, die: Faces) -> bytes:
        highest_first = sorted((die.index(face) + 1 for face in faces), reverse=True)
        return bytes(highest_first).ljust(MOST_DICE, b"\0")

    return int.from_bytes(ranks(attack, dice[0]) + ranks(defense, dice[1]))


def losses_of(outcome: int) -> tuple[int, int]:
    """The attacker's and the defender's, in a balanced blitz."""
    return divmod(outcome - LOSSES, 1 << 16)


def outcome_of(lost: int, destroyed: int) -> int:
    return LOSSES | lost << 16 | destroyed


def event_of(
    row: Sequence[int], setting: Setting, hands: Sequence[tuple[Card, ...]]
) -> events.Event:
    """The event in a row of the journal. `hands` are those from before it."""
    (what, seat, a, b, c, d), board = row, setting.numbering
    name = board.names
    match what:
        case journal.ROLLED:
            return events.Rolled(name[a], name[b], *faces_of(c, setting.faces))
        case journal.PLACED:
            return events.Placed(seat, name[a], b)
        case journal.CONQUERED:
            return events.Conquered(seat, name[a], name[b], c)
        case journal.OCCUPIED:
            return events.Occupied(seat, name[a], name[b], c)
        case journal.TURN_BEGAN:
            return events.TurnBegan(seat, a, b)
        case journal.DREW:
            return events.Drew(seat, board.card_by_number[a])
        case journal.FORTIFIED:
            return events.Fortified(seat, name[a], name[b], c)
        case journal.SCATTERED:
            return events.Placed(seat, name[a], 1)
        case journal.TRADED:
            return events.Traded(seat, _cards(board, a, b, c), d)
        case journal.BONUS_PLACED:
            return events.BonusPlaced(seat, name[a], b)
        case journal.ELIMINATED:
            return events.Eliminated(seat, a, b, hands[seat])
        case journal.BLITZED:
            return events.Blitzed(name[a], name[b], *losses_of(c))
        case journal.CLAIMED | journal.CLAIMED_AT_RANDOM:
            return events.Claimed(seat, name[a])
        case journal.REVEALED:
            return events.CapitalRevealed(seat, name[a], b)
        case journal.MISSED:
            return events.Missed(seat, a)
        case journal.REMOVED:
            return events.Removed(seat, a, b)
    return events.Won(seat)
