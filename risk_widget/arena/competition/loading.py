"""Getting the bot out of a hand-in. This runs in the bot's own process."""

import ast
import inspect
import os
import sys
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

from ...bots.base import Bot, checked_bot
from ...bots.kinds import Entrant
from ...inputs import named
from ..checking.oversights import oversights
from ..running.isolation.isolated_bot import overridden_methods
from ..running.signature import names_in
from .executing import Executor
from .programs import NO_BOT, Program, assigns_bot

_MODULE = "bot_file"


class Facts(NamedTuple):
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
    executor.run(program, module, chosen)
    names = _candidates(module, program, chosen)
    if not names:
        raise executor.failures[0].error if executor.failures else NoBot(NO_BOT)
    warnings = executor.warnings()
    if len(names) > 1:
        choice = f"It has {', '.join(names)}: choose one with a line `bot = {names[-1]}`"
        if not program.is_notebook:
            raise NoBot(choice)
        warnings.append(f"{choice}. Until then the last of them plays")
    found = vars(module)[names[-1]]
    bot = checked_bot(found() if isinstance(found, type) else found)
    Entrant(bot).copied()  # so that it is left out, and does not forfeit every game
    return bot, Facts(overridden_methods(bot), list(oversights(bot)), warnings)


def _candidates(module: ModuleType, program: Program, chosen: str | None) -> list[str]:
    """The name that was chosen, or `bot`, or else the classes or the functions of a view."""
    defined = vars(module)
    if chosen is not None:
        return [chosen if chosen in defined else named(chosen, defined, "class or function")]
    own = {value: name for name, value in defined.items() if _is_defined_in(module, value)}
    classes = [value for value in own if isinstance(value, type) and issubclass(value, Bot)]
    finest = [each for each in classes if not any(each in other.__mro__[1:] for other in classes)]
    functions = [value for value in own if inspect.isfunction(value) and _takes_a_view(value)]
    called = {name for function in functions for name in names_in(function.__code__)}
    names = [own[each] for each in finest] or [own[f] for f in functions if own[f] not in called]
    bot = defined.get("bot")
    is_assigned = any(assigns_bot(node) for each in program.statements() for node in ast.walk(each))
    is_an_opponent = names and type(bot).__module__.startswith(Bot.__module__.rpartition(".")[0])
    if is_assigned and (isinstance(bot, Bot) or callable(bot)) and not is_an_opponent:
        return ["bot"]
    return names


def _is_defined_in(module: ModuleType, value: Any) -> bool:
    is_code = isinstance(value, type) or inspect.isfunction(value)
    return is_code and value.__module__ == module.__name__


def _takes_a_view(function: FunctionType) -> bool:
    needed = function.__code__.co_argcount - len(function.__defaults__ or ())
    return needed == 1 and function.__code__.co_varnames[0] in ("view", "v")
