"""One battle on the board. A `Fight` has its course, and this keeps the pieces in step with it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from ..battles.fight import fight_state, only_choice
from ..combat import fire
from ..combat.setup import checked_targets
from ..combat.stages import exposed, victim
from ..developments import JET
from ..units import LOADED, PASSENGER, IllegalOrder, fighting_types, in_words, label
from .actions import AimGuns, BattleChoice, Lose, Retreat, Roll, StandingOrders, Stay, Withdraw
from .airfields import seat_fighters
from .battle_setup import attackers, cargo_cost, type_in_battle
from .board import LAND_NEAR, SEA, SEA_NEAR, place_named, power_named
from .combat import go_ashore, settle
from .control import take
from .movement import is_open, relocate
from .picking import ids, ids_or_counts
from .state import PLANES, SHIPS, Engagement, Piece, State, tally

_VARIANTS = {"fighter": (PASSENGER, "fighter", JET), "transport": ("transport", LOADED)}


def _battle(state: State) -> Engagement:
    if not state.battle:
        raise IllegalOrder("G7", "No battle is being fought. Begin one with Engage")
    return state.battle


def decider(state: State) -> str:
    """The power that has to act now."""
    battle = state.battle
    is_defenders = battle and battle.fight.side == "defender" and battle.fight.step != "roll"
    return battle.defender if battle and is_defenders else state.power


def _side(state: State) -> list[Piece]:
    """The pieces of the side that has to choose."""
    battle = _battle(state)
    if battle.fight.side == "defender":
        return state.defenders(battle.place)
    return attackers(state, battle.place)


def exits(state: State) -> list[str | None]:
    """Where the side that is asked could withdraw or retreat to. Planes alone need no place."""
    battle = _battle(state)
    place, fight = battle.place, battle.fight
    if fight.step not in ("withdraw", "retreat"):
        return []
    if fight.side == "attacker":
        if all(piece.unit in PLANES for piece in _side(state)):
            return [None]
        return [there for there in battle.origins if state.is_friendly(there)]  # B7, G18, G19
    if place in SEA:
        return [
            zone
            for zone in SEA_NEAR[place]
            if not attackers(state, zone) and is_open(state, place, zone, battle.defender)
        ]
    return [
        there
        for there in LAND_NEAR[place]
        if state.owner[there] and not state.is_friendly(there) and there not in state.battles
    ]  # 7, C11


def _most_expendable(state: State, power: str | None) -> list[Piece]:
    """Of each type: the emptiest ships, the named power's, and planes with the least range."""
    first = power or decider(state)

    def rank(piece: Piece) -> tuple[int, ...]:
        range_left = state.steps_left(piece) if piece.power == state.power else 0
        aboard = cargo_cost(state, piece) if piece.unit in SHIPS else 0
        return aboard, piece.power != first, range_left * (piece.unit in PLANES), piece.id

    return sorted(_side(state), key=rank)


def _chosen(state: State, units: Any, power: str | None = None) -> list[Piece]:
    """From the side that is asked. A count of fighters or transports takes in their variants."""
    types = {**state.types, **fighting_types(fight_state(_battle(state).fight).terms.rules)}
    wanted, pool = ids_or_counts(state, types, units), _most_expendable(state, power)
    if isinstance(wanted, list):
        if strangers := [piece for piece in wanted if piece not in pool]:
            raise IllegalOrder("B2", f"Piece {strangers[0].id} is not on that side of the battle")
        return wanted
    chosen: list[Piece] = []
    for name, number in sorted(wanted.items(), key=lambda item: item[0] in _VARIANTS):
        exact = [piece for piece in pool if type_in_battle(state, piece) == name]
        found = [
            p for p in dict.fromkeys(exact + [p for p in pool if p.unit == name]) if p not in chosen
        ]
        if len(found) < number:
            raise IllegalOrder(
                "B2", f"That side has {len(found)} {label(name, 2)}, and not {number}"
            )
        chosen += found[:number]
    return chosen


def _usual_losses(state: State, first: Sequence[str] = ()) -> Mapping[str, int]:
    terms, at, hits, _ = fight_state(_battle(state).fight)
    names = list(fighting_types(terms.rules))
    early = [names.index(n) for unit in first for n in _VARIANTS.get(unit, [unit]) if n in names]
    usual = terms.orders[victim(at)]
    order = usual._replace(kinds=list(dict.fromkeys([*early, *usual.kinds])))
    left = fire.after_hits(terms.rules, exposed(at), order, hits)
    return fire.units_of(terms.rules, fire.minus(exposed(at), left))


def usual_choice(state: State, orders: StandingOrders) -> BattleChoice:
    """For the side that is asked. Without orders to withdraw, it fights on."""
    battle = _battle(state)
    fight = battle.fight
    match fight.step:
        case "losses":
            return Lose(_usual_losses(state, orders.losses))
        case "aim":
            return AimGuns(fight_state(fight).at.targets)
        case "withdraw":
            leaves = orders.withdraw_submarines if battle.place in SEA else orders.withdraw_cavalry
            places = [place for place in exits(state) if place and leaves]
            safest = max(places, key=lambda place: len(state.defenders(place)), default=None)
            return Withdraw(safest) if safest else Stay()
    return Stay() if fight.step == "retreat" else Roll()


def spelt_out(state: State, choice: BattleChoice) -> BattleChoice:
    """With the ids of its pieces."""
    fight = _battle(state).fight
    if isinstance(choice, Lose) and fight.step == "losses":
        units = _usual_losses(state) if choice.units is None else choice.units
        power = None if choice.power is None else power_named(choice.power)
        return Lose(ids(_chosen(state, units, power)))
    if isinstance(choice, Withdraw) and fight.step == "withdraw":
        able = [piece for piece in _side(state) if state.types[piece.unit].withdraws]
        most = able if _battle(state).place in SEA else able[:1]
        leaving = most if choice.units is None else _chosen(state, choice.units)
        return Withdraw(place_named(choice.to), ids(leaving))
    if isinstance(choice, Retreat) and choice.to is not None:
        return Retreat(place_named(choice.to))
    if isinstance(choice, Retreat) and len(places := exits(state)) == 1:
        return Retreat(places[0])
    if isinstance(choice, AimGuns) and fight.step == "aim":
        return AimGuns(checked_targets(fight_state(fight).terms.setup, choice.targets))
    return choice


def choose(state: State, choice: BattleChoice) -> None:
    fight = _battle(state).fight
    match choice:
        case Roll():
            if fight.step == "retreat":
                fight.stay()
            if fight.step != "roll":
                fight.roll()  # which says what is wanted instead
            state.battle = _battle(state)._replace(rolled=fight.round)
        case AimGuns(targets=targets):
            fight.aim(targets)
        case Lose() if fight.step != "losses":
            fight.lose()
        case Lose(units=units):
            _lose(state, _chosen(state, units))
        case Withdraw():
            _withdraw(state, choice)
        case Retreat(to=to):
            _retreat(state, to)
        case Stay():
            fight.stay()
    advance(state)


def _lose(state: State, pieces: Sequence[Piece]) -> None:
    place, fight, *_ = _battle(state)
    is_attacker = fight.side == "attacker"
    fight.lose(Counter(type_in_battle(state, piece) for piece in pieces))
    state.destroy(pieces, f"in {place}")
    if is_attacker and place in SEA:  # G28
        guests = [piece for piece in attackers(state, place) if piece.power != state.power]
        homeless = seat_fighters(state, place, [p for p in guests if p.ship not in state.pieces])
        state.destroy(homeless, f"with a carrier in {place}")


def _check_exit(state: State, to: str | None, rule: str, who: str) -> None:
    if to not in (allowed := exits(state)):
        where = " or ".join(place or "no place, since only planes are left" for place in allowed)
        raise IllegalOrder(rule, f"{who} to {where}" + (f", and not to {to}" if to else ""))


def _withdraw(state: State, choice: Withdraw) -> None:
    place, fight, *_ = _battle(state)
    if fight.step != "withdraw":
        fight.withdraw()
    rule, leaving = "G18" if place in SEA else "7", _chosen(state, choice.units)
    _check_exit(state, choice.to, rule, "They can withdraw")
    is_able = all(state.types[piece.unit].withdraws for piece in leaving)
    if not leaving or not is_able or (len(leaving) > 1 and place not in SEA):
        if place in SEA:
            raise IllegalOrder("G18", "Name one or more submarines. Nothing else can withdraw")
        raise IllegalOrder("6", "One cavalry can withdraw after each round, and nothing else")
    power = decider(state)
    fight.withdraw(choice.to, len(leaving))
    relocate(state, leaving, (choice.to,))
    state.note(
        power, "withdrawal", f"{power} withdrew {in_words(tally(leaving))} to {choice.to}", place
    )


def _retreat(state: State, to: str | None) -> None:
    place, fight, *_ = _battle(state)
    if fight.step == "retreat":
        _check_exit(state, to, "G19" if place in SEA else "B7", "The attack can retreat")
    fight.retreat(to)
    leaving = [piece for piece in attackers(state, place) if piece.unit not in PLANES]
    relocate(state, leaving, (to,) if to else ())
    if place in SEA and to:  # their cargo stays aboard (G21)
        ships = [state.pieces[piece.id] for piece in leaving]
        called_off = [piece for ship in ships for piece in [ship, *state.aboard(ship)]]
        state.put(piece._replace(target=None) for piece in called_off)
    state.note(state.power, "retreat", f"{state.power} retreated from {place}", place)


def _has_no_choice_of_losses(state: State) -> bool:
    """Among pieces of one type, only their owner and a transport's cargo can matter."""
    if not only_choice(_battle(state).fight):
        return False
    pool = _side(state)
    for name, number in _usual_losses(state).items():
        pieces = [piece for piece in pool if type_in_battle(state, piece) == name]
        kinds = {
            (p.power, *sorted(c.unit for c in state.aboard(p) if name == LOADED)) for p in pieces
        }
        if number < len(pieces) and len(kinds) > 1:
            return False
    return True


def advance(state: State) -> None:
    """Roll the dice of the round, and take every step that offers no choice."""
    while battle := state.battle:
        fight = battle.fight
        if battle.transports and fight.stage not in ("bombard", "coastal"):
            _come_ashore(state, battle)
        elif fight.step == "over":
            _end_battle(state, battle)
        elif fight.step == "roll" and fight.round <= battle.rolled:
            fight.roll(state.roll(len(fight.to_roll)))
        elif fight.step == "aim" and len(battle.transports) == 1:
            fight.advance()
        elif fight.step == "losses" and _has_no_choice_of_losses(state):
            _lose(state, _chosen(state, _usual_losses(state)))
        elif fight.step in ("withdraw", "retreat") and not exits(state):
            fight.stay()
        else:
            return


def _come_ashore(state: State, battle: Engagement) -> None:
    ships = [state.pieces[each] for each in battle.transports]
    sunk = [ships[index] for index in battle.fight.sunk]
    state.destroy(sunk, f"to the guns of {battle.place}")
    go_ashore(state, [ship for ship in ships if ship not in sunk])
    state.battle = battle._replace(transports=())


def _end_battle(state: State, battle: Engagement) -> None:
    state.battles = tuple(place for place in state.battles if place != battle.place)
    state.battle, state.last_battle = None, battle
    if battle.fight.captured:
        take(state, battle.place)
    settle(state)
