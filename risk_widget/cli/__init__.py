"""The `risk-widget` command."""

import io
import os
import sys
from collections.abc import Callable
from functools import partial
from importlib import util
from pathlib import Path
from typing import Annotated

import typer

from .check import check
from .course import course, mark
from .examples import EXAMPLES, LESSONS, NOTEBOOK, copy_example, example, hand_out
from .serve import serve
from .site import site
from .tournament import tournament

__all__ = ["EXAMPLES", "LESSONS", "NOTEBOOK", "app", "copy_example", "example"]

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
app.command()(course)
app.command()(mark)
app.command()(check)
app.command()(tournament)
app.command()(serve)
app.command()(site)


@app.command("compile")
def compile_all(
    large_maps: Annotated[bool, typer.Option(help="Also for maps of over 64 territories.")] = False,
) -> None:
    """Compile the rules and the bots now, so that no game has to wait for them."""
    from ..arena.running.worker import compile_tournaments
    from ..bots.compiling import cache_folder, compilations, example_board, load_bots_tools

    if not (folder := cache_folder()):
        typer.echo("No folder can take the compiled code. Name one in NUMBA_CACHE_DIR", err=True)
        raise typer.Exit(1)
    for is_wide in [False, True] if large_maps else [False]:
        parts = compilations(board := example_board(is_wide))
        loads: dict[str, Callable[[], None]] = {
            "the rules": parts.rules.load,
            "Greedy and Random": parts.simple_bots.load,
            "the levels up to medium": parts.rollout_policy.load,
            "the search": parts.search.load,
            "tournaments": partial(compile_tournaments, board),
            "rollouts and encodings": partial(load_bots_tools, board),
        }
        for what, load in loads.items():
            typer.echo(f"Compiling {what}{' for large maps' * is_wide}")
            load()
    typer.echo(f"The compiled code is in {folder}")


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    folder: Annotated[
        Path, typer.Option(help="Where your notebook and saved games are kept.")
    ] = Path("risk-games"),
    browser: Annotated[bool, typer.Option(help="Open a browser, or only print the link.")] = True,
    port: Annotated[int | None, typer.Option(min=0, max=65535, help="JupyterLab's port.")] = None,
) -> None:
    """Open JupyterLab on your own copy of the play notebook."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a folder's name may not fit the terminal's code
        sys.stdout.reconfigure(errors="backslashreplace")
    if context.invoked_subcommand:
        return
    if not util.find_spec("jupyterlab"):
        typer.echo('JupyterLab is not installed. Add it with: pip install "jupyterlab"', err=True)
        raise typer.Exit(1)
    notebook, *_ = hand_out(EXAMPLES, folder)
    hand_out(LESSONS, folder / "course")
    typer.echo(f"Your notebook is {notebook}")

    from jupyterlab.labapp import LabApp

    from ..bots.compiling import RULES, SEARCH

    for part in RULES, SEARCH:  # while JupyterLab opens
        part.start_process()
    os.chdir(notebook.parent)
    # A default URL, unlike a file argument, is also in the link that the server prints.
    options = [f"--LabApp.default_url=/lab/tree/{NOTEBOOK}", "--allow-root"]  # root: containers
    options += [] if browser else ["--no-browser"]
    options += [] if port is None else [f"--port={port}"]
    LabApp.launch_instance(options)
