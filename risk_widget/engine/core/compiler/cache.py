"""Keeping compiled code on disk. The cache is only a speed-up, so no trouble with it is fatal."""

import hashlib
import os
import pickle
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching, serialize
from numba.core.registry import cpu_target

from ....files import PACKAGE
from .sources import SOURCE_HASH

_LONGEST_WAIT = 300  # seconds for another process that is compiling the same function


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


FINGERPRINT = _digest(f"{sys.version} {numba.__version__} {SOURCE_HASH}".encode())
SHARED_FOLDER = Path(numba.config.CACHE_DIR or PACKAGE / "__pycache__").absolute()


@cache
def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def writable_folder() -> Path | None:
    """Where new code goes: the shared folder or, if that is read-only, the user's own."""
    return next(filter(_is_writable, _folders()), None)


def _folders() -> Iterator[Path]:
    yield SHARED_FOLDER
    if not _is_writable(SHARED_FOLDER):
        yield Path(platformdirs.user_cache_dir("risk-widget", appauthor=False))


class Cache(caching.NullCache):  # type: ignore[misc]
    """One entry point's code, in Numba's own files.

    Numba's cache watches only the function's own file, and refuses a folder that is read-only.
    Here a file's name holds a hash of all the sources, and one of the processor.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    @cached_property
    def _name(self) -> str:
        processor = repr(cpu_target.target_context.codegen().magic_tuple()).encode()
        return f"{self._function.__name__}-{FINGERPRINT}-{_digest(processor)}"

    def _files(self, folder: Path) -> Any:
        return caching.IndexDataCacheFile(os.fspath(folder), self._name, FINGERPRINT)

    def path(self, suffix: str) -> Path | None:
        """For a file that goes with this entry point's code."""
        folder = writable_folder()
        return folder and folder / f"{self._name}{suffix}"

    def _stored(self) -> Iterator[tuple[Any, bytes]]:
        """Each signature's code, if zlib's checksum finds it whole. Damaged code would crash."""
        for files in map(self._files, _folders()):
            with suppress(Exception):  # a damaged pickle can raise anything
                for signature in files._load_index():
                    with suppress(Exception):
                        yield signature, zlib.decompress(files.load(signature))

    def signatures(self) -> Iterator[Any]:
        return (signature for signature, _ in self._stored())

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        with suppress(Exception):
            code = pickle.loads(dict(self._stored())[signature])
            return numba.core.compiler.CompileResult._rebuild(context, *code)
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if not (folder := writable_folder()) or result.library.has_dynamic_globals:
            return
        files = self._files(folder)
        with suppress(Exception):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                files._load_index()
            except Exception:
                files.flush()
            files.save(signature, zlib.compress(serialize.dumps(result._reduce()), level=1))

    @contextmanager
    def locked(self, signature: Any) -> Iterator[None]:
        """Of the processes that need the same code, one compiles it and the others load it."""
        with ExitStack() as stack:
            if signature not in dict(self._stored()) and (path := self.path(".lock")):
                from filelock import FileLock  # which takes a while to import

                with suppress(OSError, NotImplementedError):  # some file systems have no locks
                    stack.enter_context(FileLock(path, timeout=_LONGEST_WAIT))
            yield
