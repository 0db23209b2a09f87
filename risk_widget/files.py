"""Files that are written whole or not at all."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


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
