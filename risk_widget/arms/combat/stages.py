"""The course of a battle: its stages, what is rolled in each, and what follows it."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from ...inputs import count
from ..units import IllegalOrder, UnitsLike, counted, in_words
from . import fire
from .fire import Force, Hits, Shots, Side, aircraft, having, minus, nobody, plus, shots
from .terms import Terms

Stage = Literal["bombard", "coastal", "flak", "attack", "defend", "withdraw", "retreat", "over"]
OPENING_FIRE = ("bombard", "coastal", "flak")  # in this order (30)


class Position(NamedTuple):
    stage: Stage  # which is about to happen
    round: int
    attacker: Force  # in the territory, so not yet those on transports
    silent: Force  # those of them that cannot fire yet (29)
    defender: Force
    marked: Force  # defenders that have been hit, and still fire (B1, B6)
    withdrawn: Force
    targets: tuple[int, ...]
    sunk: int


def first_position(terms: Terms) -> Position:
    ours, theirs, none = terms.attacker, terms.defender, nobody(terms.attacker)
    start = Position("bombard", 1, ours, none, theirs, none, none, terms.targets, 0)
    return start if terms.setup.battleships and any(theirs) else _to_the_landing(terms, start)


def actor(at: Position) -> Side:
    return "defender" if at.stage in ("coastal", "flak", "defend", "withdraw") else "attacker"


def victim(at: Position) -> Side:
    return "attacker" if actor(at) == "defender" else "defender"


def exposed(at: Position) -> Force:
    """The force that is fired at."""
    return at.attacker if victim(at) == "attacker" else at.defender


def attack_shots(terms: Terms, firing: Force) -> list[Shots]:
    return shots(terms.rules, plus(firing, terms.remote), "attacker")


def volley(terms: Terms, at: Position) -> list[Shots]:
    rules = terms.rules
    match at.stage:
        case "bombard":
            needs = rules.units["battleship"].attack
            reach: fire.Reach = "any" if rules.bombard_aircraft else "land"
            return [Shots("battleship", terms.setup.battleships, needs, reach)]
        case "coastal":
            guns = fire.units_of(rules, having(rules, plus(at.defender, at.marked), "gun"))
            return [Shots(next(iter(guns)), len(at.targets), fire.COASTAL_HIT, "any")]
        case "flak":
            needs = rules.units["aa_gun"].defense
            return [Shots("aa_gun", aircraft(rules, at.attacker), needs, "air")]
        case "attack":
            return attack_shots(terms, minus(at.attacker, at.silent))
        case "defend":
            return shots(rules, plus(at.defender, at.marked), "defender")
    return []


def usual_losses(terms: Terms, at: Position, hits: Hits) -> Force:
    force = exposed(at)
    return minus(force, fire.after_hits(terms.rules, force, terms.orders[victim(at)], hits))


def checked_losses(terms: Terms, at: Position, hits: Hits, units: UnitsLike) -> Force:
    """Those that a player has chosen."""
    rules, side = terms.rules, victim(at)
    chosen, able = counted(rules, units, "The losses"), fire.units_of(rules, exposed(at))
    if missing := {name: n for name, n in chosen.items() if n > able.get(name, 0)}:
        is_remote = side == "attacker" and any(terms.remote) and "artillery" in missing
        reason = f"The {side} can lose {in_words(able)}, not {in_words(missing)}"
        raise IllegalOrder("C1" if is_remote else "B2", reason)
    losses, allowed = fire.force_of(rules, chosen), fire.ways_to_share(rules, exposed(at), hits)
    land, air = fire.land_and_air(rules, losses)
    if (land, air) in allowed:
        return losses
    if at.stage == "flak" and land:
        raise IllegalOrder("B3", "AA fire hits only aircraft")
    if land + air in map(sum, allowed):
        least = count(min(allowed)[0], "land unit", "land units")
        rule = "C5" if at.stage == "bombard" else "18"
        raise IllegalOrder(
            rule, f"Not all of these hits can fall on aircraft: lose {least} or more"
        )
    wanted = " or ".join(map(str, sorted(set(map(sum, allowed)))))
    raise IllegalOrder("B2", f"The number of units to lose is {wanted}, not {land + air}")


def after_losses(terms: Terms, at: Position, losses: Force) -> Position:
    if victim(at) == "defender":
        at = at._replace(defender=minus(at.defender, losses), marked=plus(at.marked, losses))
        return _to_the_landing(terms, at) if at.stage == "bombard" else at._replace(stage="defend")
    at = at._replace(attacker=minus(at.attacker, losses))
    if at.stage == "flak":
        return _to_the_first_round(at)
    at = at._replace(marked=nobody(losses), silent=nobody(losses), stage="withdraw")
    can_leave = terms.allows_withdrawal and any(having(terms.rules, at.defender, "withdraws"))
    return at if can_leave and any(at.attacker) else after_choice(terms, at, leaves=False)


def _to_the_landing(terms: Terms, at: Position) -> Position:
    if terms.setup.transports and terms.coastal_guns:
        return at._replace(stage="coastal")
    return after_landing(terms, at, ())


def after_landing(terms: Terms, at: Position, sunk: Collection[int]) -> Position:
    landed = nobody(at.attacker)
    for index, cargo in enumerate(terms.cargoes):
        if index not in sunk:
            landed = plus(landed, cargo)
    silent = having(terms.rules, landed, "gun")
    at = at._replace(attacker=plus(at.attacker, landed), silent=silent, targets=(), sunk=len(sunk))
    if terms.setup.aa_gun and aircraft(terms.rules, at.attacker):
        return at._replace(stage="flak")
    return _to_the_first_round(at)


def _to_the_first_round(at: Position) -> Position:
    if any(at.attacker) and any(at.defender + at.marked):
        return at._replace(stage="attack")
    return at._replace(stage="over", marked=nobody(at.marked))  # their loss stands (C5)


def can_go_on(terms: Terms, attacker: Force, defender: Force) -> bool:
    """Not without a side, nor with unit types of the user's that cannot harm each other."""
    rules = terms.rules
    return (any(attacker) and any(defender)) and (
        fire.can_hurt(rules, attack_shots(terms, attacker), defender)
        or fire.can_hurt(rules, shots(rules, defender, "defender"), attacker)
    )


def after_choice(terms: Terms, at: Position, leaves: bool) -> Position:
    """The defender chooses whether to withdraw, and then the attacker whether to retreat (C6)."""
    if at.stage == "withdraw":
        if leaves:
            staying = fire.after_withdrawal(terms.rules, at.defender, terms.orders["defender"])
            gone = plus(at.withdrawn, minus(at.defender, staying))
            at = at._replace(defender=staying, withdrawn=gone)
        if not can_go_on(terms, at.attacker, at.defender):
            return at._replace(stage="over")
        if terms.allows_retreat:
            return at._replace(stage="retreat")
    elif leaves:
        return at._replace(stage="over")
    return at._replace(stage="attack", round=at.round + 1)


def result_of(attacker: Force, defender: Force) -> str:
    if any(attacker):
        return "stalemate" if any(defender) else "attacker_wins"
    return "defender_wins" if any(defender) else "both_destroyed"


def captures(terms: Terms, attacker: Force, defender: Force) -> bool:
    """It takes a land unit (B9)."""
    return not any(defender) and fire.land_units(terms.rules, attacker) > 0
