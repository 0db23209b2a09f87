"""Sets, their worth, and the deck."""

from .compiler import compiled
from .journal import BONUS_PLACED, TRADED, note
from .layout import CAPITAL, CAPITALS, LISTED_SETS, NONE, REINFORCE, WILD, BoardData, State
from .sight import confides
from .streams import below

FORCED_TRADE = 5  # cards in hand
MIXED_SET = 10
SET_OF_A_KIND = (4, 6, 8)  # by symbol
MOST_SET_VALUE = 100_000


@compiled
def fixed_value(a: int, b: int, c: int) -> int:
    """What three symbols are worth with fixed cards, or 0 if they are no set."""
    low, high = min(a, b, c), max(a, b, c)
    middle = a + b + c - low - high
    if middle == WILD or low < middle < high:
        return MIXED_SET
    if low == middle and (high == low or high == WILD):
        return SET_OF_A_KIND[low]
    return 0


@compiled
def rising_value(state: State, board: BoardData, sets_later: int) -> int:
    """What a set is worth once so many more have been traded."""
    sets = state.sets_traded + sets_later
    listed = min(sets, LISTED_SETS - 1)
    return min(board.set_values[listed] + board.later_step * (sets - listed), state.set_cap)


@compiled
def set_value(state: State, board: BoardData, a: int, b: int, c: int) -> int:
    """What three cards would fetch now, or 0 if they are no set."""
    value = fixed_value(int(board.symbol[a]), int(board.symbol[b]), int(board.symbol[c]))
    return value if state.fixed_cards or not value else rising_value(state, board, 0)


@compiled
def earns_bonus(state: State, board: BoardData, seat: int, card: int) -> bool:
    """Whether trading `card` now could put the bonus on its territory."""
    if state.bonus_taken or not state.territory_bonus or card == board.wild:
        return False
    return state.owner[card] == seat


@compiled
def holds_set(state: State, board: BoardData, seat: int) -> bool:
    if state.hand_size[seat] < 3:
        return False
    if state.hand_size[seat] >= FORCED_TRADE or state.hands[seat, board.wild]:
        return True
    seen = twice = 0
    for card in range(board.territories):
        if state.hands[seat, card]:
            symbol = 1 << int(board.symbol[card])
            if twice & symbol:
                return True
            twice |= seen & symbol
            seen |= symbol
    return seen == 0b111


@compiled
def trade(state: State, board: BoardData, a: int, b: int, c: int, bonus: int) -> None:
    seat, value = state.turn, set_value(state, board, a, b, c)
    for card in (a, b, c):
        state.hands[seat, card] -= 1
        state.discards[card] += 1
        if bonus == NONE and earns_bonus(state, board, seat, card):
            bonus = card
    state.hand_size[seat] -= 3
    state.sets_traded += 1
    state.reserve += value
    note(state, TRADED, seat, a, b, c, value)
    if bonus != NONE:
        state.armies[bonus] += state.territory_bonus
        state.bonus_taken = 1
        note(state, BONUS_PLACED, seat, bonus, state.territory_bonus, 0, 0)


@compiled
def capture_hand(state: State, loser: int, conqueror: int) -> None:
    for card in range(len(state.deck)):
        state.hands[conqueror, card] += state.hands[loser, card]
        state.hands[loser, card] = 0
    state.hand_size[conqueror] += state.hand_size[loser]
    state.hand_size[loser] = 0


@compiled
def discard_hand(state: State, seat: int) -> None:
    for card in range(len(state.deck)):
        state.discards[card] += state.hands[seat, card]
        state.hands[seat, card] = 0
    state.hand_size[seat] = 0


@compiled
def gather_deck(state: State, board: BoardData) -> None:
    """Make the deck of all the game's cards that are in no hand and not among the discards."""
    for card in range(board.territories):
        state.deck[card] = board.playable & board.bit[card] != 0
    state.deck[board.wild] = board.wilds
    for seat in range(state.seats):
        if state.goal == CAPITALS and state.capital[seat] != NONE and state.phase != CAPITAL:
            state.deck[state.capital[seat]] = 0
    for card in range(len(state.deck)):
        state.deck[card] -= state.discards[card]
    for seat in range(state.seats):
        for card in range(len(state.deck) if state.hand_size[seat] else 0):
            state.deck[card] -= state.hands[seat, card]


@compiled
def deck_size(state: State) -> int:
    cards = 0
    for card in range(len(state.deck)):
        cards += int(state.deck[card])
    return cards


@compiled
def restock_deck(state: State) -> bool:
    """Shuffle the traded cards into an empty deck. Returns whether there is a card to draw."""
    if deck_size(state):
        return True
    for card in range(len(state.deck)):
        state.deck[card] = state.discards[card]
        state.discards[card] = 0
    return deck_size(state) > 0


@compiled
def random_card(state: State) -> int:
    """A card is picked only when it is drawn, so the deck has no order that could leak."""
    skipped, card = below(state.deck_stream, deck_size(state)), 0
    while skipped >= state.deck[card]:
        skipped -= int(state.deck[card])
        card += 1
    return card


@compiled
def give_card(state: State, seat: int, card: int) -> None:
    state.deck[card] -= 1
    state.hands[seat, card] += 1
    state.hand_size[seat] += 1


@compiled
def deal_hand(state: State, board: BoardData, seat: int, cards: int, with_set: bool) -> None:
    """Give a seat that holds nothing a random hand. With `with_set`, one must be possible."""
    while True:
        state.hand_size[seat] = 0
        for _ in range(cards):
            give_card(state, seat, random_card(state))
        if not with_set or holds_set(state, board, seat):
            return
        for card in range(len(state.deck)):
            state.deck[card] += state.hands[seat, card]
            state.hands[seat, card] = 0


@compiled
def deal_unseen_hands(state: State, board: BoardData, viewer: int) -> None:
    """Fill in the hands and the deck that a view lacks."""
    gather_deck(state, board)
    mover = state.to_move
    if not confides(state, mover, viewer):
        # A seat that is reinforcing with nothing to place has shown that it holds a set.
        has_set = state.phase == REINFORCE and not state.reserve
        deal_hand(state, board, mover, state.hand_size[mover], has_set)
    for seat in range(state.seats):
        if seat != mover and not confides(state, seat, viewer):
            deal_hand(state, board, seat, state.hand_size[seat], False)
