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
from numbers import Number
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from ...bots.base import Bot
from ...inputs import some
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
    chooses: bool  # whether it sets `bot`

    @classmethod
    def of(cls, node: ast.stmt, code: CodeType, place: str) -> "_Statement":
        reads = _names(code, "LOAD_NAME", "LOAD_GLOBAL")
        writes = {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_NAME"}
        chooses = "bot" in writes and any(map(assigns_bot, ast.walk(node)))
        return cls(place, code, reads, writes, may_be_a_bot(node) or assigns_bot(node), chooses)


class Executor:
    """Runs a statement at a time. One that the bot does not need may fail, and plays no games."""

    def __init__(self, folder: Path, is_own_folder: bool) -> None:
        self.errors: list[BaseException] = []
        self.warnings: list[str] = []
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

    def run(
        self, program: Program, module: ModuleType, wanted: str | None = None
    ) -> dict[str, Any]:
        """Returns the module's names as they stood when `bot` was last set, if it ever was.

        Raises the error of any statement whose names the bot needs and still lacks.
        """
        names, when_chosen = vars(module), dict[str, Any]()
        if program.is_notebook:
            names.update(get_ipython=lambda: _Shell(names), display=print)
            sys.modules.update({cell.module: module for cell in program.cells if cell.module})
        statements = list(self._statements(program))
        of_bots = {name for each in statements if each.is_bot for name in each.writes}
        needed = _reached(statements, of_bots | {wanted or ""})
        lacking: dict[str, BaseException] = {}
        outer = self._may_experiment
        for statement in statements:
            self._may_experiment = not needed.isdisjoint(statement.writes)
            try:
                exec(statement.code, names)
                when_chosen = names.copy() if statement.chooses else when_chosen
            except BaseException as error:
                if isinstance(error, _Skipped):
                    touched = _reached([s for s in statements if not s.is_bot], statement.reads)
                    self._note_skip(
                        statement, [n for n in touched & needed if _is_mutable(names.get(n))]
                    )
                elif not (isinstance(error, NameError) and error.name in lacking):
                    self._note_error(statement.place, error)
                lacking |= dict.fromkeys(statement.writes - lacking.keys(), error)
        self._may_experiment = outer
        for name, cause in lacking.items():
            if name in needed and name not in names:
                raise cause
        return when_chosen

    def _note_error(self, place: str, error: BaseException) -> None:
        self.errors.append(error)
        self.warnings.append(f"{place} was passed over: {described(error)[0]}")

    def _note_skip(self, statement: _Statement, at_stake: list[str]) -> None:
        if at_stake:
            doubt = f"It might have changed {some(sorted(at_stake))}, which the bot uses"
            self.warnings.append(f"{statement.place} plays games, and was skipped. {doubt}")

    def _statements(self, program: Program) -> Iterator[_Statement]:
        """A cell that does not parse is passed over, as in Jupyter, but such a script is not."""
        compiled: Any = codeop.Compile()  # which remembers an import from __future__
        for cell in program.cells:
            suffix = f", cell {cell.number}" if program.is_notebook else ""
            file, place = f"{program.path}{suffix}", f"{program.path.name}{suffix}"
            linecache.cache[file] = len(cell.source), None, cell.source.splitlines(True), file
            try:
                for node in ast.parse(cell.source, file).body:
                    code = compiled(ast.Module([node], []), file, "exec")
                    yield _Statement.of(node, code, f"{place}, line {node.lineno}")
            except SyntaxError as error:
                if not program.is_notebook:
                    raise error.with_traceback(None) from None
                self._note_error(place, error.with_traceback(None))


def _is_mutable(value: object) -> bool:
    """Such as a table of weights. A bot itself is given to every test, so it does not count."""
    return not isinstance(
        value, ModuleType | FunctionType | type | Bot | Number | str | tuple | None
    )


def _names(code: CodeType, *operations: str) -> set[str]:
    own = {step.argval for step in dis.get_instructions(code) if step.opname in operations}
    inner = (_names(each, *operations) for each in code.co_consts if isinstance(each, CodeType))
    return own.union(*inner)


def _reached(statements: list[_Statement], names: set[str]) -> set[str]:
    """These names, those that their statements read, and so on."""
    while more := {n for each in statements if each.writes & names for n in each.reads} - names:
        names = names | more
    return names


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
