"""Running a hand-in's code in the bot's process, without the tests that were left in it."""

import ast
import codeop
import dis
import linecache
import runpy
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, FileFinder
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from ..running.tracebacks import described
from .programs import Program, assigns_bot, may_be_a_bot

# What plays whole games or shows a widget.
_EXPERIMENTS = (
    *("check_bot", "compare", "play", "review", "sweep", "tournament"),
    *("BattleBoard", "DiceLab", "MapEditor", "Puzzles", "Replay", "RiskTable", "join"),
)


class _Skipped(BaseException):
    """`except Exception` in the hand-in does not catch it."""


class _Statement(NamedTuple):
    place: str
    code: CodeType
    reads: set[str]
    writes: set[str]
    is_bot: bool


class Failure(NamedTuple):
    place: str
    error: BaseException


class Executor:
    """Runs a statement at a time. One that the bot does not need may fail, and plays no games."""

    def __init__(self, folder: Path, is_own_folder: bool) -> None:
        self.failures: list[Failure] = []
        self._may_experiment = True
        self._folder = folder
        # Among the others' files it is last, so that one called random.py hides nothing.
        sys.path.insert(0 if is_own_folder else len(sys.path), str(folder))
        sys.path_hooks.insert(0, self._finder)
        sys.path_importer_cache.pop(str(folder), None)
        package = import_module(__name__.partition(".")[0])
        for name in _EXPERIMENTS:
            setattr(package, name, self._guarded(package, name))

    def _guarded(self, package: ModuleType, name: str) -> Callable[..., Any]:
        real = vars(package).get(name)

        def experiment(*arguments: Any, **options: Any) -> Any:
            if not self._may_experiment:
                raise _Skipped
            return (real or package.__getattr__(name))(*arguments, **options)

        return experiment

    def _finder(self, folder: str) -> FileFinder:
        """The files beside a hand-in are read and run as it is."""
        if not Path(folder).is_relative_to(self._folder) or "site-packages" in folder:
            raise ImportError
        executor = self

        class Helper(Loader):
            def __init__(self, _name: str, path: str) -> None:
                self._path = Path(path)

            def exec_module(self, module: ModuleType) -> None:
                executor.run(Program.read(self._path), module)

        return FileFinder(folder, (ExtensionFileLoader, EXTENSION_SUFFIXES), (Helper, [".py"]))

    def run(self, program: Program, module: ModuleType, wanted: str | None = None) -> None:
        """Raises the error of any statement whose names the bot needs and still lacks."""
        names = vars(module)
        if program.is_notebook:
            names.update(get_ipython=lambda: _Shell(names), display=print)
            sys.modules.update({cell.module: module for cell in program.cells if cell.module})
        statements = list(self._statements(program))
        needed = _needed_names(statements, wanted)
        lacking: dict[str, BaseException] = {}
        outer = self._may_experiment
        for statement in statements:
            self._may_experiment = not needed.isdisjoint(statement.writes)
            try:
                exec(statement.code, names)
            except BaseException as error:
                is_a_consequence = isinstance(error, NameError) and error.name in lacking
                lacking |= dict.fromkeys(statement.writes - lacking.keys(), error)
                if not is_a_consequence and not isinstance(error, _Skipped):
                    self.failures.append(Failure(statement.place, error))
        self._may_experiment = outer
        for name, cause in lacking.items():
            if name in needed and name not in names:
                raise cause

    def _statements(self, program: Program) -> Iterator[_Statement]:
        """A cell that does not parse is passed over, as in Jupyter, but such a script is not."""
        compiled = codeop.Compile()  # which remembers an import from __future__
        for cell in program.cells:
            suffix = f", cell {cell.number}" if program.is_notebook else ""
            file, lines = f"{program.path}{suffix}", cell.source.splitlines(True)
            linecache.cache[file] = len(cell.source), None, lines, file
            try:
                for node in ast.parse(cell.source, file).body:
                    code = compiled(ast.Module([node], []), file, "exec")  # type: ignore[arg-type]
                    place = f"{program.path.name}{suffix}, line {node.lineno}"
                    reads = _names(code, "LOAD_NAME", "LOAD_GLOBAL")
                    writes = {
                        s.argval for s in dis.get_instructions(code) if s.opname == "STORE_NAME"
                    }
                    yield _Statement(
                        place, code, reads, writes, may_be_a_bot(node) or assigns_bot(node)
                    )
            except SyntaxError as error:
                if not program.is_notebook:
                    raise error.with_traceback(None) from None
                self.failures.append(
                    Failure(f"{program.path.name}{suffix}", error.with_traceback(None))
                )

    def warnings(self) -> list[str]:
        return [
            f"{each.place} was passed over: {described(each.error)[0]}" for each in self.failures
        ]


def _names(code: CodeType, *operations: str) -> set[str]:
    own = {step.argval for step in dis.get_instructions(code) if step.opname in operations}
    inner = (_names(each, *operations) for each in code.co_consts if isinstance(each, CodeType))
    return own.union(*inner)


def _needed_names(statements: list[_Statement], wanted: str | None) -> set[str]:
    """Those of the bots, those that their statements read, and so on."""
    needed = {name for each in statements if each.is_bot for name in each.writes} | {wanted or ""}
    while more := {n for each in statements if each.writes & needed for n in each.reads} - needed:
        needed |= more
    return needed


class _Shell:
    """What a notebook's magics call on. `%run` works, and the rest, like `!pip`, do nothing."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def run_line_magic(self, magic: str, line: str) -> None:
        if magic == "run" and (file := line.strip()).endswith(".py"):
            defined = runpy.run_path(file)
            self._names.update({name: defined[name] for name in defined if name[:2] != "__"})

    def __getattr__(self, _name: str) -> Callable[..., None]:
        return lambda *_, **__: None
