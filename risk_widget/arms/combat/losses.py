"""Checks the losses that a player has chosen."""

from ...inputs import count
from ..units import IllegalOrder, UnitsLike, counted, in_words
from .fire import Force, Hits, force_of, land_and_air, units_of, ways_to_share
from .stages import Position, exposed, victim
from .terms import Terms


def checked_losses(terms: Terms, at: Position, hits: Hits, units: UnitsLike) -> Force:
    rules, side = terms.rules, victim(at)
    chosen, able = counted(rules, units, "The losses"), units_of(rules, exposed(at))
    if missing := {name: n for name, n in chosen.items() if n > able.get(name, 0)}:
        is_remote = side == "attacker" and any(terms.remote) and "artillery" in missing
        reason = f"The {side} can lose {in_words(able)}, not {in_words(missing)}"
        raise IllegalOrder("C1" if is_remote else "B2", reason)
    losses, allowed = force_of(rules, chosen), ways_to_share(rules, exposed(at), hits)
    land, air = land_and_air(rules, losses)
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
