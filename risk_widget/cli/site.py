"""`risk-widget site`."""

from importlib import util
from pathlib import Path
from typing import Annotated

import typer

from .examples import LESSONS, example


def site(
    folder: Annotated[Path, typer.Argument(help="A new folder, or that of an earlier site.")],
    add: Annotated[
        list[Path] | None,
        typer.Option(help="A notebook, other file or folder of your own. It can be repeated."),
    ] = None,
    pyodide: Annotated[
        Path | None,
        typer.Option(help="An unpacked Pyodide to carry, so that visitors need no other host."),
    ] = None,
) -> None:
    """Build a JupyterLite site, on which the course and the table run without an install."""
    if not all(map(util.find_spec, ["jupyterlite_pyodide_kernel", "jupyter_server"])):
        advice = 'In the folder of risk-widget\'s source, run: pip install ".[lite]"'
        typer.echo(f"JupyterLite is not installed. {advice}", err=True)
        raise typer.Exit(1)
    from ..lite.building import build

    folder, added = folder.expanduser(), [path.expanduser() for path in add or []]
    try:
        build(folder, [example(name) for name in LESSONS], added, pyodide and pyodide.expanduser())
    except (ValueError, OSError) as error:
        typer.echo(f"Cannot build the site in {folder}: {error}", err=True)
        raise typer.Exit(1) from None
    typer.echo(f"The site is in {folder.absolute()}. Copy it to any static host.")
    typer.echo(f'To try it first, run: python -m http.server -b 127.0.0.1 -d "{folder}"')
