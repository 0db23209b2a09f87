"""From the arguments of a command to the bots that enter a competition."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...bots.base import Bot
from ...bots.kinds import BASELINES, BUILT_IN_KINDS, built_in_bot
from ...hand_ins.archives import is_archive
from ...hand_ins.gathering import Gatherer, HandIn
from ...hand_ins.text import natural_order
from ...inputs import MAX_NAME_LENGTH, folded, one_line, some
from ..planning.settings import distinct
from ..running.isolation.isolated_bot import IsolatedBot
from ..running.isolation.pool import BotProcesses
from ..running.tracebacks import BotFailed
from .loading import Facts, NoBot, load
from .programs import NO_BOT, SUFFIXES, Program

_MOST_PROGRAMS = 50  # of one hand-in
_LIKELY_NAME = re.compile(r"(my_?)?bot|main|.*(final|submission).*", re.IGNORECASE)
_UNLIKELY_NAME = re.compile(r"(?<![a-z])(tests?|old|backup|copy|draft|untitled)(?![a-z])")


@dataclass
class Entry:
    name: str
    bot: Bot
    hand_in: HandIn | None = None  # None for a built-in bot
    plays: str = ""  # which bot of which file
    classes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    oversights: list[tuple[str, str]] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)


class LeftOut(NamedTuple):
    hand_in: HandIn
    cause: str


class Field(NamedTuple):
    entries: list[Entry]
    left_out: list[LeftOut]


def entered(
    sources: Sequence[str], gatherer: Gatherer, processes: BotProcesses, are_single: bool
) -> Field:
    """From folders, zips, files, `file.py:Name` and the names of built-in bots.

    A folder or a zip is a whole class's, unless they `are_single` hand-ins.
    """
    entries, left_out = found = Field([], [])
    for source in sources:
        path, (file, _, chosen) = Path(source).expanduser(), source.rpartition(":")
        if path.is_dir() or is_archive(path):
            hand_ins = [gatherer.hand_in(path)] if are_single else gatherer.hand_ins(path)
            _enter_all(hand_ins, processes, found)
        elif path.is_file():
            entries.append(_of_file(gatherer.hand_ins(path)[0], None, processes))
        elif (path := Path(file).expanduser()).is_file():
            entries.append(_of_file(HandIn(chosen, path, [path], True), chosen, processes))
        elif folded(source) in (*BUILT_IN_KINDS, *BASELINES):
            entries.append(Entry(folded(source), built_in_bot(folded(source))))
        else:
            kinds = ", ".join([*BUILT_IN_KINDS, *BASELINES])
            raise ValueError(f"{source!r} is no file or folder, nor a built-in bot ({kinds})")
    taken = [each.name for each in entries if not each.hand_in]
    wanted = [f"{e.name} (file)" if e.hand_in and e.name in taken else e.name for e in entries]
    names = distinct([one_line(name)[:MAX_NAME_LENGTH] or "bot" for name in wanted])
    for entry, name in zip(entries, names, strict=True):
        entry.name = name
    return Field(entries, left_out)


def _of_file(hand_in: HandIn, chosen: str | None, processes: BotProcesses) -> Entry:
    try:
        return _loaded(hand_in, Program.read(hand_in.files[0]), chosen, processes)
    except ValueError as error:
        raise ValueError(f"{hand_in.source}: {error}") from None


def _enter_all(hand_ins: list[HandIn], processes: BotProcesses, found: Field) -> None:
    """A loose file that a bot imports or opens is not missed as a hand-in."""
    failed, loose = [], list[Program]()
    for hand_in in hand_ins:
        programs, causes = _programs(hand_in)
        try:
            found.entries.append(_best_of(hand_in, programs, causes, processes))
            loose += programs if hand_in.is_loose else []
        except ValueError as error:
            failed.append(LeftOut(hand_in, str(error)))
    imported = {name for each in loose for name in each.imported_names()} - sys.stdlib_module_names
    for hand_in, cause in failed:
        name = hand_in.source.name
        is_data = not name.lower().endswith(SUFFIXES) and hand_in.files
        is_opened = is_data and any(program.mentions(name) for program in loose)
        if hand_in.platform_id or not (is_opened or hand_in.source.stem in imported):
            found.left_out.append(LeftOut(hand_in, cause))


def _programs(hand_in: HandIn) -> tuple[list[Program], dict[Path, str]]:
    """With the cause for each that cannot be read."""
    programs, causes = [], {}
    for path in (file for file in hand_in.files if file.suffix.lower() in SUFFIXES):
        try:
            programs.append(Program.read(path))
        except ValueError as error:
            causes[path] = str(error)
    return programs, causes


def _best_of(
    hand_in: HandIn, programs: list[Program], causes: dict[Path, str], processes: BotProcesses
) -> Entry:
    """One entry, however many of its files have a bot. Raises ValueError if none has."""
    imported = {name for program in programs for name in program.imported_names()}

    def likelihood(program: Program) -> tuple[object, ...]:
        stem = program.path.stem
        by_name = not _UNLIKELY_NAME.search(stem.lower()), bool(_LIKELY_NAME.fullmatch(stem))
        return *by_name, stem not in imported, not program.is_notebook, natural_order(stem)

    hopeful = sorted(filter(Program.may_have_a_bot, programs), key=likelihood, reverse=True)
    loaded: list[tuple[Program, Entry]] = []
    for program in hopeful[:_MOST_PROGRAMS]:
        try:
            loaded.append((program, _loaded(hand_in, program, None, processes)))
        except ValueError as error:
            causes |= {} if str(error) == NO_BOT else {program.path: str(error)}
    if not loaded:
        told = [c if len(hand_in.files) == 1 else f"{p.name}: {c}" for p, c in causes.items()]
        only = f", only {some([file.name for file in hand_in.files])}" if hand_in.files else ""
        usual = NO_BOT if programs else f"It has no .py file and no notebook{only}"
        raise ValueError("\n".join([*hand_in.warnings, *(told or [usual])]))
    (program, entry), *others = loaded

    def is_a_helper(other: Program, its: Entry) -> bool:
        is_a_part = not its.classes or its.classes[0] in entry.classes
        return is_a_part and other.path.stem in imported

    if rivals := [other.path.name for other, its in others if not is_a_helper(other, its)]:
        choice = f"It enters once, as {program.path.name}"
        entry.warnings.append(f"{choice}. There is a bot in {some(rivals)} too")
    for path, cause in causes.items():
        entry.warnings.append(f"{path.name} did not load: {cause.splitlines()[-1]}")
    return entry


def _loaded(
    hand_in: HandIn, program: Program, chosen: str | None, processes: BotProcesses
) -> Entry:
    recipe = partial(load, program, chosen, not hand_in.is_loose)
    try:
        facts = Facts(*processes.load(trial := IsolatedBot(recipe)))
    except BotFailed as error:
        raise ValueError(error.traceback.strip().removeprefix(f"{NoBot.__name__}: ")) from None
    processes.drop(trial)
    bot = IsolatedBot(recipe, facts.overridden, [chosen, *(each.source for each in program.cells)])
    warnings = [*hand_in.warnings, *["It was handed in late"] * hand_in.is_late, *facts.warnings]
    plays = f"{facts.name} in {program.path.name}"
    return Entry(hand_in.name, bot, hand_in, plays, facts.classes, warnings, facts.oversights)
