"""Bots in Python files, as a class hands them in. Loading a file runs it."""

import inspect
import io
import sys
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager, redirect_stdout
from pathlib import Path
from types import FunctionType, ModuleType
from typing import NamedTuple

from ...bots.base import Bot, checked_bot
from ...bots.kinds import BASELINES, BUILT_IN_KINDS, Entrant, built_in_bot, is_built_in
from ...inputs import MAX_NAME_LENGTH, folded, named, one_line
from ..planning.settings import MAX_BOTS, distinct
from ..running.pickling import shipped
from ..running.seeding import seed_shared_generators, shared_generators
from ..running.signature import names_in
from ..running.tracebacks import described
from ..running.watchdog import Watchdog

_MODULE = "bot_file"
_SECONDS_TO_LOAD = 30
_NOT_SCRIPTS = {
    ".ipynb": "A notebook is not read: save the bot's cell as a .py file",
    ".zip": "An archive is not read: unpack it",
}


class Entries(NamedTuple):
    bots: dict[str, Bot]
    left_out: dict[Path, str]  # files in folders that gave no bot, and why


def entries(sources: Sequence[str], for_workers: bool = False) -> Entries:
    """From folders, files, `file.py:Name` and the names of built-in bots."""
    found: list[tuple[str, Bot]] = []
    left_out: dict[Path, str] = {}
    for source in sources:
        path, (file, _, chosen) = Path(source).expanduser(), source.rpartition(":")
        if path.is_dir():
            found += _folder(path, left_out, for_workers)
        elif path.is_file():
            found.append((path.stem, _named_file(path, None, for_workers)))
        elif Path(file).expanduser().is_file():
            found.append((chosen, _named_file(Path(file).expanduser(), chosen, for_workers)))
        elif folded(source) in (*BUILT_IN_KINDS, *BASELINES):
            found.append((folded(source), built_in_bot(folded(source))))
        else:
            kinds = ", ".join([*BUILT_IN_KINDS, *BASELINES])
            raise ValueError(f"{source!r} is no file or folder, nor a built-in bot ({kinds})")
    taken = [name for name, bot in found if is_built_in(bot)]
    wanted = [f"{n} (file)" if n in taken and not is_built_in(bot) else n for n, bot in found]
    names = distinct([one_line(name)[:MAX_NAME_LENGTH] or "bot" for name in wanted])
    return Entries(dict(zip(names, (bot for _, bot in found), strict=True)), left_out)


def _named_file(path: Path, chosen: str | None, for_workers: bool) -> Bot:
    try:
        return _load(path, chosen, set(), for_workers)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _visible(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir(), key=lambda path: folded(path.name))
    shown = [path for path in paths if not path.name.startswith((".", "__"))]
    return [path for path in shown if not (path / "pyvenv.cfg").exists()]


def _files_in(folder: Path) -> Iterator[Path]:
    for path in _visible(folder):
        if path.is_dir() and not path.is_symlink():
            yield from _files_in(path)
        elif path.suffix.lower() in (".py", *_NOT_SCRIPTS):
            yield path


def _folder(folder: Path, left_out: dict[Path, str], for_workers: bool) -> list[tuple[str, Bot]]:
    files, bots, helpers = list(_files_in(folder)), dict[Path, Bot](), set[Path]()
    if len(files) > MAX_BOTS:
        raise ValueError(f"{folder} has {len(files):,} files, and the limit is {MAX_BOTS:,}")
    failed = {}
    for path in files:
        try:
            bots[path.relative_to(folder)] = _load(path, None, helpers, for_workers)
        except ValueError as error:
            failed[path] = str(error)
    left_out |= {path: cause for path, cause in failed.items() if path.absolute() not in helpers}
    tried = {path.relative_to(folder).parts[0] for path in files}
    for path in _visible(folder):
        if path.name not in tried:
            left_out[path] = "It has no .py file" if path.is_dir() else "It is not a .py file"
    tops = [path.parts[0] for path in bots]

    def name(path: Path) -> str:
        """A subfolder with one bot gives it its name."""
        has_own_folder = len(path.parts) > 1 and tops.count(path.parts[0]) == 1
        return path.parts[0] if has_own_folder else path.with_suffix("").as_posix()

    return [(name(path), bot) for path, bot in bots.items()]


def _load(path: Path, chosen: str | None, helpers: set[Path], for_workers: bool) -> Bot:
    """The bot called `chosen` or `bot`, or else the only one. Raises ValueError with the cause.

    The neighboring files that it imports are added to `helpers`.
    """
    if reason := _NOT_SCRIPTS.get(path.suffix.lower()):
        raise ValueError(reason)
    module, bots, path = ModuleType(_MODULE), list[Bot](), path.absolute()
    module.__file__ = str(path)

    def load() -> None:
        seed_shared_generators(0)
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
        bot = vars(module)[_bots_name(module, chosen)]
        bots.append(checked_bot(bot() if isinstance(bot, type) else bot))
        shipped(Entrant(bots[0]).copied(), "The bot")  # so that it cannot stop the others later

    watchdog = Watchdog(_SECONDS_TO_LOAD)
    try:
        with (
            _apart(module, path.parent, helpers),
            chdir(path.parent),
            shared_generators(),
            redirect_stdout(io.StringIO()),
        ):
            watchdog.run(watchdog.guarded(load))
    except _NoBot:
        raise
    except (Exception, SystemExit) as error:
        raise ValueError(described(error)[1].strip()) from None
    if for_workers:  # now that its module is forgotten, the file's globals travel with it
        shipped(bots[0], "The bot")
    return bots[0]


@contextmanager
def _apart(module: ModuleType, folder: Path, helpers: set[Path]) -> Iterator[None]:
    """Lets a file import its neighbors, and then forgets them.

    So two students can each have a helpers.py, and workers are sent the code and not its name.
    """
    known, stdin = set(sys.modules), sys.stdin
    sys.modules[_MODULE], sys.stdin = module, io.StringIO()
    sys.path.append(str(folder))  # last, so that a file called random.py hides nothing
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.stdin = stdin
        del sys.modules[_MODULE]
        for name in set(sys.modules) - known:
            file = Path(getattr(sys.modules[name], "__file__", None) or "built in")
            if file.with_suffix("").is_relative_to(folder / name.partition(".")[0]):
                helpers.add(file)
                del sys.modules[name]


class _NoBot(ValueError):
    """A file that runs, but does not have exactly one bot."""


def _bots_name(module: ModuleType, chosen: str | None) -> str:
    defined = vars(module)
    if chosen is not None:
        return chosen if chosen in defined else named(chosen, defined, "class or function")
    if isinstance(defined.get("bot"), Bot) or callable(defined.get("bot")):
        return "bot"
    own = {value: name for name, value in defined.items() if _is_defined_in(module, value)}
    classes = [value for value in own if isinstance(value, type) and issubclass(value, Bot)]
    finest = [each for each in classes if not any(each in other.__mro__[1:] for other in classes)]
    functions = [value for value in own if inspect.isfunction(value) and _takes_a_view(value)]
    called = {name for function in functions for name in names_in(function.__code__)}
    names = [own[each] for each in finest] or [own[f] for f in functions if own[f] not in called]
    if not names:
        raise _NoBot("It has no subclass of Bot, and no function of a `view`")
    if len(names) > 1:
        raise _NoBot(f"It has {', '.join(names)}: choose one with a line `bot = {names[-1]}`")
    return names[0]


def _is_defined_in(module: ModuleType, value: object) -> bool:
    is_code = isinstance(value, type) or inspect.isfunction(value)
    return is_code and value.__module__ == module.__name__


def _takes_a_view(function: FunctionType) -> bool:
    needed = function.__code__.co_argcount - len(function.__defaults__ or ())
    return needed == 1 and function.__code__.co_varnames[0] in ("view", "v")
