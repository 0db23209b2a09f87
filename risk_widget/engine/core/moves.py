"""Actions as the core takes them: a kind and four numbers, with 0 for those not used."""

Move = tuple[int, int, int, int, int]

(
    PLACE,  # territory, armies
    AUTO_PLACE,
    TRADE,  # three cards, the bonus territory or NONE for the first that qualifies
    ATTACK_ONCE,  # source, target, dice or MOST_DICE
    BLITZ,  # source, target, keep
    DEFEND_WITH,  # dice
    MOVE_IN,  # armies
    FORTIFY_MOVE,  # source, target, armies
    END_PHASE,
    PICK_CAPITAL,  # territory
    MISS_TURN,
) = range(11)

MOST_DICE = -1
