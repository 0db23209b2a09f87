"""How good a position is for the seat whose turn it is, if it stops attacking now."""

import math

from ...engine.core.cards import MIXED_SET, incremental_value
from ...engine.core.compiler import compiled
from ...engine.core.land import TERRITORIES_AN_ARMY, hostile_neighbors
from ...engine.core.layout import NEUTRAL, OVER, Layout, State
from ...engine.core.sets import BIT, lowest, size

VICTORY = 2.0
PATIENT_ROUNDS = 8
IMPATIENCE = 0.12  # aggression gained each round after those
MOST_AGGRESSION = 6.0
EXPANSION = 0.005  # a territory, for each unit of added aggression: it breaks neutral walls
# A seat's strength is counted in armies. These say what other things are worth in armies.
INCOME_TURNS = 2.5  # how many turns of income count
IDLE_ARMY = 0.75  # an army with no enemy beside it
CARD = 0.25  # of the next set's value
PART_OF_CONTINENT = 0.25  # the most that an incomplete continent is worth, of its bonus
RIVAL_CONTINENT = 1.2  # rivals collect before we can attack again
LAND = 0.1  # the share of land's income that lasts
SAFE_CONTINENT = 1.8  # of its bonus
ALIVE = 6.0
ENEMY_REINFORCEMENTS = 3.0  # expected beside any one border
MASSING = 0.3  # the extra worth of the largest stack at the front


@compiled
def _chance_to_hold(state: State, board: Layout, land: int) -> float:
    """A smooth guess that no neighbor breaks into a continent before our next turn."""
    chance, hostile = 1.0, ~(state.held[state.turn] | state.held[NEUTRAL])
    while land:
        gate = lowest(land)
        land ^= BIT[gate]
        enemies, threat = board.near[gate] & hostile, 0
        while enemies:
            enemy = lowest(enemies)
            enemies ^= BIT[enemy]
            threat = max(threat, state.armies[enemy])
        if threat:
            ratio = (threat + ENEMY_REINFORCEMENTS) / (state.armies[gate] + 1.0)
            chance *= 1.0 - 0.6 * ratio**3 / (1.0 + ratio**3)
    return chance


@compiled
def _income(state: State, board: Layout, seat: int) -> float:
    """Like the real income, but with credit for progress toward the next army or continent."""
    own = state.held[seat]
    from_land = size(own) / TERRITORIES_AN_ARMY
    income = LAND * from_land + (1 - LAND) * state.min_reinforcements
    for continent in range(board.continents):
        land = board.land[continent]
        if land & ~own:
            worth = PART_OF_CONTINENT * (size(land & own) / size(land)) ** 3
        elif seat == state.turn:
            safe = _chance_to_hold(state, board, land)
            worth = PART_OF_CONTINENT + (SAFE_CONTINENT - PART_OF_CONTINENT) * safe
        else:
            worth = RIVAL_CONTINENT
        income += worth * board.bonus[continent]
    return income


@compiled
def _strength(state: State, board: Layout, seat: int) -> float:
    remaining, armies = state.held[seat], 0
    while remaining:
        territory = lowest(remaining)
        remaining ^= BIT[territory]
        armies += state.armies[territory]
    next_set = MIXED_SET if state.fixed_cards else incremental_value(state.sets_traded + 2)
    cards = state.hand_size[seat] + (state.conquered if seat == state.turn else 0)
    return ALIVE + armies + CARD * next_set * cards + INCOME_TURNS * _income(state, board, seat)


@compiled
def _posture(state: State, board: Layout) -> float:
    """What the placing of our armies adds to their number.

    Rivals' is ignored: a bot that feared to wake a walled-in stack would never finish a game.
    """
    remaining, idle, largest = state.held[state.turn], 0, 0
    while remaining:
        territory = lowest(remaining)
        remaining ^= BIT[territory]
        if hostile_neighbors(state, board, territory):
            largest = max(largest, state.armies[territory])
        else:
            idle += state.armies[territory]
    return MASSING * largest - (1.0 - IDLE_ARMY) * idle


@compiled
def _aggression(state: State) -> float:
    """How much the rivals' strength counts against ours.

    With three or more seats any even fight helps the bystanders, so cautious bots would pile up
    armies for ever. A rising weight makes them fight.
    """
    return min(1.0 + max(0, state.round_number - PATIENT_ROUNDS) * IMPATIENCE, MOST_AGGRESSION)


@compiled
def evaluate(state: State, board: Layout, spare_armies: float) -> float:
    """The log of our strength over the rivals', in which the strongest rival weighs most.

    `spare_armies` is the fraction that was lost in rounding battles' mean survivors.
    """
    aggression = _aggression(state)
    strength = _strength(state, board, state.turn) + _posture(state, board) / aggression
    ours = math.log(max(strength + spare_armies, 1.0))
    ours += EXPANSION * (aggression - 1.0) * size(state.held[state.turn])
    if state.phase == OVER:
        return ours + VICTORY
    rivals = 0.0
    for seat in range(state.seats):
        if seat != state.turn and state.held[seat]:
            rivals += _strength(state, board, seat) ** 2
    return ours - aggression * 0.5 * math.log(rivals)
