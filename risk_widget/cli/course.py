"""`risk-widget course`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from .examples import LESSONS, hand_out


def course(
    folder: Annotated[Path, typer.Argument(help="Where the notebooks go.")] = Path("risk-course"),
) -> None:
    """Copy the probability course's notebooks to a folder. None is ever overwritten."""
    kept = [name for name in LESSONS if os.path.lexists(folder.expanduser() / name)]
    first, *_ = hand_out(LESSONS, folder)
    if kept:
        typer.echo(f"Already there, and left as they are: {', '.join(kept)}")
    typer.echo(f"The course is in {first.parent}. Open {first.name} in JupyterLab to begin.")
