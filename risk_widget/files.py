"""Where the package is, and files that are written whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PACKAGE = Path(__file__).parent


@contextmanager
def replacing(path: Path, *, keep_mode: bool = True) -> Iterator[Path]:
    """Where to write a draft, which takes the place of `path` only if the block succeeds."""
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        yield draft
        if keep_mode and path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    target = Path(path).expanduser().resolve()
    try:
        with replacing(target) as draft, draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise type(error)(error.errno, error.strerror or str(error), str(target)) from None
