"""The course of a battle: its stages, what is rolled in each, and what follows it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...inputs import count
from ..units import IllegalOrder, UnitsLike, counted, in_words
from . import fire, order
from .fire import Force, Hits, Shots, Side, aircraft, having, minus, nobody, plus, shots
from .order import Stage
from .terms import Terms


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
    evaded: Force  # attacking submarines that have withdrawn


def first_position(terms: Terms) -> Position:
    ours, theirs, none = terms.attacker, terms.defender, nobody(terms.attacker)
    start = Position("bombard", 1, ours, none, theirs, none, none, terms.targets, 0, none)
    return start if terms.setup.battleships and any(theirs) else _to_the_landing(terms, start)


def actor(at: Position) -> Side:
    return "defender" if at.stage in order.DEFENDERS else "attacker"


def victim(at: Position) -> Side:
    return "attacker" if actor(at) == "defender" else "defender"


def exposed(at: Position) -> Force:
    """The force that is fired at."""
    return at.attacker if victim(at) == "attacker" else at.defender


def round_shots(terms: Terms, stage: Stage, firing: Force) -> list[Shots]:
    """What a force rolls at one of a round's stages."""
    if stage == "defend":
        return shots(terms.rules, firing, "defender")
    submarines = having(terms.rules, firing, "gun") if terms.is_at_sea else nobody(firing)
    force = submarines if stage == "strike" else plus(minus(firing, submarines), terms.remote)
    return shots(terms.rules, force, "attacker")


def attack_shots(terms: Terms, firing: Force) -> list[Shots]:
    """All that the attacker rolls in a round."""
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
        case "strike" | "attack":
            return round_shots(terms, at.stage, minus(at.attacker, at.silent))
        case "defend":
            return round_shots(terms, at.stage, plus(at.defender, at.marked))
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
        kind = "ship" if terms.is_at_sea else "land unit"
        least = count(min(allowed)[0], kind, f"{kind}s")
        rule = "G15" if terms.is_at_sea else "C5" if at.stage == "bombard" else "18"
        raise IllegalOrder(
            rule, f"Not all of these hits can fall on aircraft: lose {least} or more"
        )
    wanted = " or ".join(map(str, sorted(set(map(sum, allowed)))))
    raise IllegalOrder("B2", f"The number of units to lose is {wanted}, not {land + air}")


def after_losses(terms: Terms, at: Position, losses: Force) -> Position:
    if victim(at) == "attacker":
        at = at._replace(attacker=fire.afloat(terms.rules, minus(at.attacker, losses)))
    else:
        marked = plus(at.marked, losses) if order.marks(at.stage) else at.marked
        at = at._replace(defender=minus(at.defender, losses), marked=marked)
    if at.stage == "bombard":
        return _to_the_landing(terms, at)
    if at.stage == "flak":
        return _to_the_first_round(terms, at)
    if at.stage == "defend":
        at = at._replace(marked=nobody(losses), silent=nobody(losses))
    return _to_the_next_of(terms, at, order.stages_after(at.stage))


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
    return _to_the_first_round(terms, at)


def _to_the_first_round(terms: Terms, at: Position) -> Position:
    if any(at.attacker) and any(at.defender + at.marked):
        return _to_the_next_of(terms, at, order.stages_of_round())
    return at._replace(stage="over", marked=nobody(at.marked))  # their loss stands (C5)


def can_go_on(terms: Terms, attacker: Force, defender: Force) -> bool:
    """Not without a side, nor with unit types of the user's that cannot harm each other."""
    rules = terms.rules
    return (any(attacker) and any(defender)) and (
        fire.can_hurt(rules, attack_shots(terms, attacker), defender)
        or fire.can_hurt(rules, shots(rules, defender, "defender"), attacker)
    )


def _is_due(terms: Terms, stage: Stage, at: Position) -> bool:
    match stage:
        case "strike":
            return terms.is_at_sea and bool(round_shots(terms, stage, at.attacker))
        case "evade":
            return terms.is_at_sea and any(at.defender) and terms.may_withdraw(at.attacker) > 0
        case "withdraw":
            is_allowed = terms.allows_withdrawal and any(at.attacker)
            return is_allowed and terms.may_withdraw(at.defender) > 0
        case "retreat":
            return terms.allows_retreat and can_go_on(terms, at.attacker, at.defender)
    return any(at.defender + at.marked)


def _to_the_next_of(terms: Terms, at: Position, stages: Sequence[Stage]) -> Position:
    """The first of these stages that is due, or else the next round."""
    for stage in stages:
        if _is_due(terms, stage, at):
            return at._replace(stage=stage)
    if can_go_on(terms, at.attacker, at.defender):
        return _to_the_next_of(terms, at._replace(round=at.round + 1), order.stages_of_round())
    return at._replace(stage="over")


def after_choice(terms: Terms, at: Position, leaves: int) -> Position:
    """`leaves` is the number of units that withdraw, or whether the attacker retreats."""
    if leaves and at.stage == "retreat":
        return at._replace(stage="over")
    if leaves and at.stage == "withdraw":
        staying = fire.after_withdrawal(terms.rules, at.defender, terms.orders["defender"], leaves)
        gone = plus(at.withdrawn, minus(at.defender, staying))
        at = at._replace(defender=staying, withdrawn=gone)
    elif leaves:
        staying = fire.after_withdrawal(terms.rules, at.attacker, terms.orders["attacker"], leaves)
        at = at._replace(attacker=staying, evaded=plus(at.evaded, minus(at.attacker, staying)))
    return _to_the_next_of(terms, at, order.stages_after(at.stage))


def result_of(attacker: Force, defender: Force) -> str:
    if any(attacker):
        return "stalemate" if any(defender) else "attacker_wins"
    return "defender_wins" if any(defender) else "both_destroyed"


def captures(terms: Terms, attacker: Force, defender: Force) -> bool:
    """It takes a land unit (B9)."""
    is_cleared = not any(defender) and not terms.is_at_sea
    return is_cleared and fire.land_units(terms.rules, attacker) > 0
