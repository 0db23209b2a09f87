"""The value network's inputs for one seat, in order. `value.describe` fills them in."""

(
    DANGER,  # how well its most dangerous rival could eliminate it, from -1 to 1
    EARLY_DANGER,  # the same, of the rivals that move before it
    THREAT,  # how well it could eliminate its weakest rival
    CARDS_TO_CAPTURE,
    STRONGEST_RIVAL,
    BONUS,  # of its continents
    SAFE_BONUS,  # the same, weighted by how well they are guarded
    NEXT_CONTINENT,
    SAFE_BONUS_SHARE,
    TERRITORIES,
    BORDER_SHARE,
    ARMIES_AT_BORDER,
    FEW_TERRITORIES,
    WEAK_NEIGHBORS,
    ARMIES,
    ARMIES_NEXT_TURN,
    INCOME,
    INCOME_SHARE,
    LARGEST_STACK,
    CARD_ARMIES,
    CARDS,
    MUST_TRADE,
    HAS_SET,
    MOVES_NOW,
    MOVES_NEXT,
    TURNS_TO_WAIT,
    IS_DUEL,
    SEATS_STANDING,
    SET_VALUE,
    MEAN_ARMIES,
    FIXED_CARDS,
    TRADE_ON_ELIMINATION,
    ADJACENT_FORTIFY,
    NEUTRAL_TERRITORIES,
) = range(34)
COUNT = NEUTRAL_TERRITORIES + 1
