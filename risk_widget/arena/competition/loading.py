"""Getting the bot out of a hand-in. This runs in the bot's own process."""

import inspect
import os
import sys
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from ...bots.base import Bot, FunctionBot, checked_bot, name_of
from ...bots.kinds import Entrant
from ...inputs import named
from ..checking.oversights import oversights
from ..running.isolation.isolated_bot import overridden_methods
from ..running.signature import names_in
from .executing import Executor
from .programs import NO_BOT, Program

_MODULE = "bot_file"
_OUR_BOTS = Bot.__module__.rpartition(".")[0]


class Facts(NamedTuple):
    name: str
    classes: list[str]  # its own and those that it inherits from. A function has none.
    overridden: list[str]
    oversights: list[tuple[str, str]]
    warnings: list[str]


class NoBot(ValueError):
    """A program that runs, but does not have exactly one bot."""


def load(program: Program, chosen: str | None, is_own_folder: bool) -> tuple[Bot, Facts]:
    """The process stays in the program's folder, so the bot can open its files at any time."""
    module = ModuleType(_MODULE)
    module.__file__ = str(program.path)
    # A pickle that a notebook made looks for its classes in __main__.
    sys.modules[_MODULE] = sys.modules["__main__"] = module
    sys.argv[:] = [module.__file__]
    os.chdir(program.path.parent)
    executor = Executor(program.path.parent, is_own_folder)
    when_chosen, warnings = executor.run(program, module, chosen), executor.warnings
    if chosen is None:
        found = _found(_candidates(module), when_chosen, program.is_notebook, warnings)
    else:
        defined = vars(module)
        found = defined[
            chosen if chosen in defined else named(chosen, defined, "class or function")
        ]
    if found is None:
        raise executor.errors[0] if executor.errors else NoBot(NO_BOT)
    bot = checked_bot(found() if isinstance(found, type) else found)
    Entrant(bot).copied()  # so that it is left out, and does not forfeit every game
    classes = [] if isinstance(bot, FunctionBot) else [each.__name__ for each in type(bot).__mro__]
    return bot, Facts(name_of(bot), classes, overridden_methods(bot), [*oversights(bot)], warnings)


def _found(
    candidates: dict[str, Any], when_chosen: dict[str, Any], is_notebook: bool, warnings: list[str]
) -> Any:
    """What `bot` was set to, unless that was only for a test, or else the one candidate."""
    bot = when_chosen.get("bot")
    is_an_opponent = candidates and type(bot).__module__.startswith(_OUR_BOTS)
    if (isinstance(bot, Bot) or callable(bot)) and not is_an_opponent:
        known = set(map(id, when_chosen.values()))
        if not (later := [name for name, each in candidates.items() if id(each) not in known]):
            return bot
        verdict = "that line is taken for a test" if is_notebook else "it does not play"
        warnings.append(f"{later[-1]} comes after the line that sets `bot`, so {verdict}")
        if not is_notebook:
            return bot
    last = next(reversed(candidates), "")
    if len(candidates) > 1:
        choice = f"It has {', '.join(candidates)}: choose one with a line `bot = {last}`"
        if not is_notebook:
            raise NoBot(choice)
        warnings.append(f"{choice}. Until then the last of them plays")
    return candidates.get(last)


def _candidates(module: ModuleType) -> dict[str, Any]:
    """The classes from which no other inherits, or else the functions of a view that none calls."""
    own = {value: name for name, value in vars(module).items() if _is_defined_in(module, value)}
    classes = [value for value in own if isinstance(value, type) and issubclass(value, Bot)]
    finest = [each for each in classes if not any(each in other.__mro__[1:] for other in classes)]
    functions = [value for value in own if inspect.isfunction(value) and _takes_a_view(value)]
    called = {name for function in functions for name in names_in(function.__code__)}
    found: list[Any] = finest or [each for each in functions if own[each] not in called]
    return {each.__name__ if own[each] == "bot" else own[each]: each for each in found}


def _is_defined_in(module: ModuleType, value: Any) -> bool:
    is_code = isinstance(value, type) or inspect.isfunction(value)
    return is_code and value.__module__ == module.__name__


def _takes_a_view(function: FunctionType) -> bool:
    needed = function.__code__.co_argcount - len(function.__defaults__ or ())
    return needed == 1 and function.__code__.co_varnames[0] in ("view", "v")
