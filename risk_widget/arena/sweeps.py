"""One tournament for each setting of some parameters."""

import inspect
import math
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from functools import partial
from itertools import islice, product
from typing import Any

import pandas as pd

from ..bots.base import Bot
from ..engine.rules import Rules
from ..engine.seeds import short_seed
from ..inputs import flag, named, shown, whole
from .errors import BotError
from .planning.settings import named_bots, planned
from .results import Results
from .running.runner import progress_bar
from .tournaments import tournament

MAX_SETTINGS = 10_000
_RULES = tuple(field.name for field in fields(Rules))
_OPTIONS = ("seats", "rules", "board", "max_rounds")


def sweep(
    bots: Mapping[str, Bot | Callable[..., Any]],
    over: Mapping[str, Iterable[Any]],
    games: int = 1000,
    seats: int | None = None,
    seed: int | None = None,
    n_jobs: int | None = None,
    progress: bool = True,
    *,
    measure: Callable[[Results], pd.DataFrame] = lambda results: results.standings,
    **options: Any,
) -> pd.DataFrame:
    """Play a tournament for each combination of the values in `over`, all on the same deals.

    bots: by name. A class, or a function that makes a bot, is called with the parameters that it
        takes. A function of the view is given them after the view.
    over: values by name: a bot's parameter, a field of `Rules`, "rules", "seats" or "board".
    measure: the table to keep of each tournament. The result stacks them, after the settings.

    The other arguments are those of `tournament`.
    """
    if not isinstance(bots, Mapping):
        raise ValueError(f'bots must be by name, like {{"mine": Mine}}, not {shown(bots)}')
    if "checkpoint" in options:
        raise ValueError("A checkpoint holds one tournament, so a sweep cannot have one")
    settings, seed = _settings(over, bots), short_seed(seed)
    calls = [_arguments(bots, each, {"seats": seats, "seed": seed, **options}) for each in settings]
    tables: list[pd.DataFrame] = []
    try:
        with progress_bar(flag(progress, "progress"), len(calls), unit=" settings") as bar:
            for setting, call in zip(settings, calls, strict=True):
                results = tournament(games=games, n_jobs=n_jobs, progress=progress, **call)
                tables.append(_labeled(measure(results), setting))
                bar.update()
                if results.interrupted:
                    raise KeyboardInterrupt
    except KeyboardInterrupt:
        reached = f"{len(tables)} of {len(calls)} settings"
        warnings.warn(
            f"Interrupted: the table has {reached}, the last perhaps in part", stacklevel=2
        )
    except Exception as error:
        if tables or isinstance(error, BotError):
            vars(error)["table"] = _stacked(tables)
            error.add_note(f"The sweep was at {setting}. This error's .table has those before it.")
        raise
    return _stacked(tables)


def _stacked(tables: list[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()


def _labeled(table: "pd.DataFrame | pd.Series[Any]", setting: dict[str, Any]) -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame | pd.Series):
        raise ValueError(f"measure must return a DataFrame, not {shown(table)}")
    rows = pd.DataFrame(table).reset_index(drop=table.index.names == [None])
    labels = pd.DataFrame([setting] * len(rows))
    clashes = {name: f"{name}_setting" for name in setting if name in rows}
    return pd.concat([labels.rename(columns=clashes), rows], axis=1)


def _parameters(bot: object) -> list[str]:
    return [] if isinstance(bot, Bot) or not callable(bot) else [*inspect.signature(bot).parameters]


def _settings(over: object, bots: Mapping[str, object]) -> list[dict[str, Any]]:
    if not isinstance(over, Mapping) or not over:
        raise ValueError(
            f'over must be like {{"cards": ["fixed", "incremental"]}}, not {shown(over)}'
        )
    known = [*(name for bot in bots.values() for name in _parameters(bot)), *_RULES, *_OPTIONS]
    grid = {}
    for name, values in over.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise ValueError(f"{name} needs a list of values, not {shown(values)}")
        try:
            grid[name if name in known else named(name, known, "parameter")] = list(
                islice(values, MAX_SETTINGS + 1)
            )
        except ValueError as error:
            raise ValueError(
                f"{error} A bot's own can be swept if it is given as its class, not an instance"
            ) from None
    whole(math.prod(map(len, grid.values())), "The number of settings", 1, MAX_SETTINGS)
    return [dict(zip(grid, values, strict=True)) for values in product(*grid.values())]


def _arguments(
    bots: Mapping[str, Any], setting: dict[str, Any], options: dict[str, Any]
) -> dict[str, Any]:
    """One tournament's, checked so that a bad last setting does not waste the others' games."""
    call = {**options, **{name: setting[name] for name in _OPTIONS if name in setting}}
    call["bots"] = named_bots({name: _made(bot, setting) for name, bot in bots.items()})
    checked = {name: call.get(name) for name in ("seats", "rules", "board", "lineup")}
    rules = Rules() if checked["rules"] is None else checked["rules"]
    changes = {name: setting[name] for name in _RULES if name in setting}
    call["rules"] = checked["rules"] = (
        replace(rules, **changes) if isinstance(rules, Rules) else rules
    )
    planned(call["bots"], seed=0, max_rounds=call.get("max_rounds", 1), **checked)
    return call


def _made(bot: Any, setting: dict[str, Any]) -> Any:
    parameters = _parameters(bot)
    given = {name: setting[name] for name in parameters if name in setting}
    if isinstance(bot, Bot) or not callable(bot):
        return bot
    try:
        inspect.signature(bot).bind(**given)
    except TypeError as error:
        if isinstance(bot, type):
            raise ValueError(f"{bot.__name__} cannot be made: {error}") from None
        return partial(bot, **given)  # it still needs a view
    return bot(**given)
