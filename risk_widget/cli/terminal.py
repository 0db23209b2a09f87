"""Printing for the commands."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import typer

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def tell(text: object, err: bool = False) -> None:
    """Escapes what the terminal's encoding lacks, and what a hand-in could steer it with."""
    encoding = (sys.stderr if err else sys.stdout).encoding or "utf-8"
    plain = _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], str(text))
    typer.echo(plain.encode(encoding, "backslashreplace").decode(encoding), err=err)


@contextmanager
def explained_errors() -> Iterator[None]:
    """Bad input ends the command with its message, and without a traceback."""
    try:
        yield
    except (ValueError, OSError) as error:
        tell(error, err=True)
        raise typer.Exit(1) from None
