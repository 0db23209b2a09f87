"""Mistakes that raise nothing, because the default plays in place of the author's code."""

import difflib
import dis
import inspect
from collections.abc import Iterator
from itertools import pairwise
from types import CodeType

from ...bots.base import PHASE_METHODS, Bot, overrides
from ..running.signature import names_in

_HOOKS = [method for methods in PHASE_METHODS.values() for method in methods]
_MAKES_AN_ACTION = {"Place", "Trade", "Attack", "Blitz", "Defend", "Occupy", "Fortify", "blitz"}
_MAKES_AN_ACTION |= {"PickCapital"}


def oversights(bot: Bot) -> Iterator[tuple[str, str]]:
    """Each as what is wrong and what to do."""
    if overrides(bot, "act"):
        return
    methods = dict(inspect.getmembers(type(bot), inspect.isfunction))
    called = {name for method in methods.values() for name in names_in(method.__code__)}
    unused = [hook for hook in ("start", "act", *_HOOKS) if not overrides(bot, hook)]
    for name in sorted(methods.keys() - called - set(dir(Bot))):
        takes_a_view = methods[name].__code__.co_varnames[1:2] == ("view",)
        meant = difflib.get_close_matches(name.lower(), unused, 1, cutoff=0.75)
        if not name.startswith("_") and (meant or takes_a_view):
            choices = f"A bot's methods are act, or {', '.join(_HOOKS)}."
            yield (
                f"Its method {name} is never called.",
                f"Did you mean {meant[0]}?" if meant else choices,
            )
    for name in _HOOKS:
        if name in methods and overrides(bot, name) and _forgets_to_return(methods[name].__code__):
            yield f"Its method {name} makes an action, but returns nothing.", "Add a return."


def _forgets_to_return(code: CodeType) -> bool:
    def returns_something(before: dis.Instruction, step: dis.Instruction) -> bool:
        is_none = before.opname == "LOAD_CONST" and before.argval is None
        return step.opname == "RETURN_VALUE" and (step.is_jump_target or not is_none)

    steps = pairwise(dis.get_instructions(code))
    makes_one = not _MAKES_AN_ACTION.isdisjoint(code.co_names)
    return makes_one and not any(returns_something(*pair) for pair in steps)
